#include "coordinator/campaigns/proposals/judge.h"

#include "coordinator/campaigns/games.h"
#include "coordinator/campaigns/inquiries.h"
#include "coordinator/campaigns/proposals/judging.h"
#include "coordinator/campaigns/proposals/play.h"
#include "coordinator/input_positions.h"
#include "coordinator/proposals.h"
#include "coordinator/stats/messages.h"
#include "engine/proposals/policy.h"
#include "engine/proposals/proposal.h"
#include "engine/status.h"
#include "proto/enums.h"
#include "proto/jobs.h"
#include "proto/proposals.h"

namespace tabiya {
namespace {

absl::StatusOr<v1::ExportResponse> RecordOf(db::Connection& connection, int64_t run,
                                            int64_t ordinal) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows,
                          db::ReadPositions(connection, run, ordinal, ordinal + 1));
  v1::ExportResponse record;
  *record.add_judged()->mutable_position() = ToMessage(rows.at(0));
  return record;
}

class Judge : public InquiriesCampaign {
 public:
  const char* kind() const override { return "judge"; }

  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override {
    TABIYA_RETURN_IF_ERROR(CheckOwnEngine(spec));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_judge(), Completed(spec.judge()));
    const uint64_t nodes = spec.judge().settings().nodes();
    return GameTemplate(spec.engine(), SettingsForGames(nodes, nodes), RuleSet());
  }

  absl::Status Admit(const v1::RunSpec& spec, const Position& position) const override {
    TABIYA_ASSIGN_OR_RETURN(const Policy policy, Policy::Parse(spec.judge().policy()));
    return policy.Admit(position).status();
  }

  absl::Status Size(const v1::RunSpec& /*spec*/, int64_t positions, db::Run& run) const override {
    return SizeByPositions(positions, run);
  }

  absl::Status Rewind(db::Connection& connection, const db::Run& run,
                      int64_t first) const override {
    TABIYA_ASSIGN_OR_RETURN(const auto twins, db::TwinsJudged(connection, run.id, first));
    TABIYA_RETURN_IF_ERROR(InquiriesCampaign::Rewind(connection, run, first));
    return Relist(connection, ListsOf(run), twins);
  }

 private:
  Answerer MakeAnswerer(db::Connection& connection, const db::Run& run,
                        Inquiry& inquiry) const override {
    return [&, spec = SpecOf(run)](int64_t ordinal) -> absl::StatusOr<db::Answer> {
      TABIYA_ASSIGN_OR_RETURN(v1::ExportResponse answer, RecordOf(connection, run.id, ordinal));
      v1::JudgedRecord& record = *answer.mutable_judged(0);
      if (!record.position().error().empty())
        return db::Answer{.message = {answer.SerializeAsString()}, .counts = 0};
      TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(record.position()));
      TABIYA_ASSIGN_OR_RETURN(const Position proposal, ProposalOf(given));
      TABIYA_ASSIGN_OR_RETURN(*record.mutable_judgement(),
                              JudgeProposal(inquiry, proposal, spec.judge().settings()));
      record.mutable_judgement()->set_engine(spec.engine());
      if (spec.judge().settings().brief())
        return db::Answer{.message = {answer.SerializeAsString()}};
      for (const std::string& list : ListsOf(run))
        TABIYA_RETURN_IF_ERROR(
            ListProposal(connection, list, {run.id, ordinal, spec.judge(), record}));
      return db::Answer{.message = {answer.SerializeAsString()},
                        .twin_fen = record.judgement().twin_fen()};
    };
  }

  absl::StatusOr<v1::ExportResponse> Failure(db::Connection& connection, const db::Run& run,
                                             int64_t ordinal,
                                             const std::string& error) const override {
    TABIYA_ASSIGN_OR_RETURN(v1::ExportResponse answer, RecordOf(connection, run.id, ordinal));
    answer.mutable_judged(0)->mutable_position()->set_error(error);
    return answer;
  }
};

}  // namespace

const Campaign& JudgeCampaign() {
  static const Judge kCampaign;
  return kCampaign;
}

}  // namespace tabiya
