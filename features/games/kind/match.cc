#include "base/status.h"
#include "features/games/kind/games.h"
#include "features/games/plan/standing.h"
#include "features/games/store.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr double kLargestElo = 1000;

absl::Status Complete(v1::Sprt& test) {
  if (test.alpha() == 0) test.set_alpha(kDefaultRisk);
  if (test.beta() == 0) test.set_beta(kDefaultRisk);
  if (test.round_pairs() == 0) test.set_round_pairs(kDefaultRoundPairs);
  if (!(-kLargestElo <= test.elo0() && test.elo0() < test.elo1() && test.elo1() <= kLargestElo))
    return Invalid("a sequential test needs a lower and then a higher Elo, within ", kLargestElo,
                   " of zero");
  if (!(test.alpha() > 0 && test.alpha() < 0.5 && test.beta() > 0 && test.beta() < 0.5))
    return Invalid("a sequential test's alpha and beta are between 0 and 0.5");
  return CheckLimit("a round's pairs", test.round_pairs(), kMaxRoundPairs);
}

class MatchRuns : public GamesKind {
 public:
  MatchRuns() : GamesKind(/*games_per_start=*/2) {}
  const char* name() const override { return "match"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const override {
    v1::Match& match = *spec.mutable_match();
    if (match.games() % 2 != 0)
      return Invalid("a match is of pairs, so it needs an even number of games");
    if (match.has_sprt()) TABIYA_RETURN_IF_ERROR(Complete(*match.mutable_sprt()));
    return GamesKind::Prepare(run, spec);
  }

  int64_t FixedRound(const db::Run& run) const override {
    return std::max<int64_t>(int64_t{2} * SpecOf(run).match().sprt().round_pairs(), 1);
  }

  // A round is planned on the verdict of all but the one before it, which keeps the workers busy.
  absl::StatusOr<Round> NextRound(db::Connection& connection, const db::Run& run) const override {
    const v1::Match match = SpecOf(run).match();
    if (!match.has_sprt()) return GamesKind::NextRound(connection, run);
    if (run.failed > 0) return Round::None();
    const int64_t size = FixedRound(run);
    const int64_t judged = run.planned - size;
    TABIYA_ASSIGN_OR_RETURN(const bool waiting, db::HasJobsBefore(connection, run.id, judged));
    if (waiting) return Round::NotYet();
    TABIYA_ASSIGN_OR_RETURN(const auto results, db::ReadGameEnds(connection, run.id, judged));
    const v1::MatchSummary standing = StandingOf(match, results);
    if (standing.verdict() != v1::MatchSummary::VERDICT_OPEN || standing.exhausted())
      return Round::None();
    return Round{size};
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    TABIYA_ASSIGN_OR_RETURN(v1::Summary summary, GamesKind::Summarize(connection, run));
    TABIYA_ASSIGN_OR_RETURN(const auto results, db::ReadGameEnds(connection, run.id, run.planned));
    *summary.mutable_match() = StandingOf(SpecOf(run).match(), results);
    return summary;
  }
};

}  // namespace

const RunKind& MatchKind() {
  static const MatchRuns kKind;
  return kKind;
}

}  // namespace tabiya
