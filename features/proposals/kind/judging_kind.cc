#include "features/proposals/kind/judging_kind.h"

#include "features/proposals/plan/judging.h"
#include "features/proposals/rules/policy.h"
#include "features/proposals/rules/proposal.h"
#include "features/proposals/service/listing.h"
#include "features/proposals/store.h"

namespace tabiya {

absl::Status JudgingKind::Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                                 v1::Withdrawal& withdrawal) const {
  TABIYA_RETURN_IF_ERROR(UnlistJudgements(connection, run, first));
  return InquiryKind::Rewind(connection, run, first, withdrawal);
}

absl::Status JudgingKind::Publish(db::Connection& connection, const db::Run& run) const {
  return RelistInPublic(connection, run);
}

absl::Status JudgingKind::PlanDeletion(db::Connection& connection, const db::Run& run,
                                       v1::Deletion& deletion) const {
  TABIYA_ASSIGN_OR_RETURN(const auto canonical_fens, db::PositionsListedBy(connection, run.id, 0));
  deletion.set_proposals(std::ssize(canonical_fens));
  return absl::OkStatus();
}

absl::Status JudgingKind::Delete(db::Connection& connection, const db::Run& run) const {
  return UnlistJudgements(connection, run, 0);
}

absl::StatusOr<v1::Job> JudgingKind::TemplateOf(const v1::RunSpec& spec, const v1::Judge& judge) {
  TABIYA_RETURN_IF_ERROR(CheckOwnEngine(spec));
  const uint64_t nodes = judge.settings().nodes();
  return GameTemplate(spec.engine(), SettingsForGames(nodes, nodes), RuleSet());
}

Eventual<InquiryKind::Answer> JudgingKind::JudgeRecord(db::Connection& connection,
                                                       const db::Run& run, Inquiry& inquiry,
                                                       int64_t ordinal,
                                                       const v1::InputPosition& input,
                                                       const v1::JudgeSettings& settings) {
  TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(input));
  TABIYA_ASSIGN_OR_RETURN(const Position proposal, ProposalOf(given));
  Answer answer;
  v1::JudgedRecord& record = *answer.record.add_judged();
  *record.mutable_position() = input;
  TABIYA_ASSIGN_OR_AWAIT(*record.mutable_judgement(), JudgeProposal(inquiry, proposal, settings));
  if (!settings.brief()) TABIYA_RETURN_IF_ERROR(ListJudgement(connection, run, ordinal, record));
  return answer;
}

absl::StatusOr<Intake> IntakeUnder(const std::string& policy) {
  TABIYA_ASSIGN_OR_RETURN(Policy parsed, Policy::Parse(policy));
  return Intake{[parsed = std::move(parsed)](const v1::InputPosition&, const Position& position) {
    return parsed.Admit(position).status();
  }};
}

}  // namespace tabiya
