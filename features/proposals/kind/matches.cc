#include "features/proposals/kind/matches.h"

#include <memory>

#include "base/status.h"
#include "coordinator/input_positions.h"
#include "coordinator/planning/inquiry_kind.h"
#include "features/proposals/kind/judging_kind.h"
#include "features/proposals/plan/arbiter.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/rules/policy.h"
#include "features/proposals/rules/proposal.h"
#include "proto/enums.h"
#include "proto/estimates.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr int64_t kSummedAtOnce = 2048;

absl::StatusOr<Arbiter> ArbiterOf(db::Connection& connection, const db::Run& run,
                                  Inquiry& inquiry) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows,
                          db::ReadPositions(connection, run.id, 0, kMaxMatchCandidates));
  std::vector<Position> candidates;
  std::vector<std::string> names;
  for (const db::RunPosition& row : rows) {
    TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(ToMessage(row)));
    TABIYA_ASSIGN_OR_RETURN(Position proposal, ProposalOf(given));
    candidates.push_back(std::move(proposal));
    names.push_back(row.label);
  }
  return Arbiter(SpecOf(run).proposal_matches(), std::move(candidates), std::move(names), inquiry,
                 /*first_record=*/0);
}

class ProposalMatchRuns : public InquiryKind {
 public:
  const char* name() const override { return "proposal_matches"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& /*run*/, v1::RunSpec& spec) const override {
    TABIYA_RETURN_IF_ERROR(CheckOwnEngine(spec));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_proposal_matches(), Completed(spec.proposal_matches()));
    const v1::ProposalMatches& matches = spec.proposal_matches();
    v1::Job job = GameTemplate(spec.engine(),
                               SettingsForGames(matches.first().nodes(), matches.second().nodes()),
                               RuleSet());
    if (matches.first().has_clock() || matches.second().has_clock()) job.set_nonce(FreshNonce());
    return job;
  }

  absl::StatusOr<Intake> IntakeFor(const v1::RunSpec& spec) const override {
    TABIYA_ASSIGN_OR_RETURN(Intake intake, IntakeUnder(spec.proposal_matches().policy()));
    intake.keeps_refused = false;
    return intake;
  }

  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions == run.refused)
      return Invalid("the players have no position that they may propose");
    run.ordinals = run.total = static_cast<int64_t>(spec.proposal_matches().matches());
    return CheckLimit("the candidates", positions - run.refused, kMaxMatchCandidates);
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    std::array<int64_t, 3> results{};  // The first player's losses, ties and wins.
    std::array<ResultCounts, 2> proposed{};
    std::array<int64_t, 2> unanswered{};
    for (int64_t first = 0; first < run.planned; first += kSummedAtOnce) {
      TABIYA_ASSIGN_OR_RETURN(const auto records,
                              Export(connection, run, first, first + kSummedAtOnce));
      for (const v1::ExportResponse& record : records) {
        if (record.proposal_matches().empty()) continue;
        const v1::ProposalMatch& match = record.proposal_matches(0);
        ++results.at(static_cast<size_t>(2 * match.first_score()));
        for (int seat = 0; seat < 2; ++seat) {
          ++proposed[seat].at(match.boards(seat).proposer_points());
          unanswered[seat] += match.boards(seat).has_game() ? 0 : 1;
        }
      }
    }
    const int64_t matches = results[0] + results[1] + results[2];
    v1::Summary summary;
    v1::ProposalMatchSummary& standing = *summary.mutable_proposal_matches();
    *standing.mutable_score() = ToMessage(EstimateScore(results), matches);
    standing.set_losses(results[0]);
    standing.set_ties(results[1]);
    standing.set_wins(results[2]);
    *standing.mutable_first_board() = ToMessage(EstimateScore(proposed[0]), matches);
    *standing.mutable_second_board() = ToMessage(EstimateScore(proposed[1]), matches);
    standing.set_first_forfeits(unanswered[1]);
    standing.set_second_forfeits(unanswered[0]);
    return summary;
  }

 private:
  absl::StatusOr<Planner> MakePlanner(db::Connection& connection, const db::Run& run,
                                      Inquiry& inquiry) const override {
    TABIYA_ASSIGN_OR_RETURN(Arbiter arbiter, ArbiterOf(connection, run, inquiry));
    return [arbiter = std::move(arbiter)](int64_t ordinal) mutable -> Eventual<Answer> {
      Answer answer;
      TABIYA_ASSIGN_OR_AWAIT(*answer.record.add_proposal_matches(), arbiter.Play(ordinal));
      return answer;
    };
  }
};

}  // namespace

const RunKind& ProposalMatchesKind() {
  static const ProposalMatchRuns kKind;
  return kKind;
}

}  // namespace tabiya
