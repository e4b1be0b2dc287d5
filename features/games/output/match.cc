#include "features/games/output/match.h"

#include <cmath>
#include <numeric>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "proto/games.h"
#include "report/rows.h"
#include "report/searches.h"
#include "report/text.h"
#include "stats/score_interval.h"

namespace tabiya {
namespace {

// Null where the score is 0 or 1.
Object EloObject(double score) {
  const double elo = EloOf(score);
  return std::isfinite(elo) ? Object(std::round(elo * 10) / 10) : Object();
}

const char* VerdictOf(const v1::MatchSummary& standing) {
  if (standing.verdict() == v1::MatchSummary::VERDICT_OPEN) return "open";
  return standing.verdict() == v1::MatchSummary::VERDICT_PASSED ? "passed" : "failed";
}

// Pairs that gave 0, 0.5, 1, 1.5 and 2. Nothing if graded results gave others.
std::vector<int64_t> Pentanomial(const v1::MatchSummary& standing) {
  std::vector<int64_t> counts;
  for (int points = 0; points < standing.pairs_by_points_size(); points += kDrawPoints)
    counts.push_back(standing.pairs_by_points(points));
  return 2 * std::reduce(counts.begin(), counts.end()) == standing.games() ? counts
                                                                           : std::vector<int64_t>();
}

}  // namespace

Object MatchObject(const v1::Run& run, const v1::Summary& summary) {
  const v1::Match& spec = run.spec().match();
  const v1::MatchSummary& standing = summary.match();
  const v1::GameSettings& players = spec.settings();
  const std::vector<int64_t> pentanomial = Pentanomial(standing);
  return {{"run", run.run()},
          {"rule_set", spec.rule_set()},
          {"games", standing.games()},
          {"score", Rounded(standing.score())},
          {"elo", EloObject(standing.score())},
          {"interval", Object::array({EloObject(standing.interval_low()),
                                      EloObject(standing.interval_high())})},
          {"score_interval", {Rounded(standing.interval_low()), Rounded(standing.interval_high())}},
          {"wins", standing.wins()},
          {"draws", standing.draws()},
          {"losses", standing.losses()},
          {"pentanomial", pentanomial.empty() ? Object() : Object(pentanomial)},
          {"verdict", If(spec.has_sprt(), VerdictOf(standing))},
          {"llr", If(spec.has_sprt(), Rounded(standing.llr()))},
          {"played", summary.games()},
          {"distinct_games", summary.distinct_games()},
          {"effective_games", std::llround(standing.effective_games())},
          {"cut_short", summary.cut_short()},
          {"first_engine", EngineOf(players.white(), run.spec().engine())},
          {"first_budget", BudgetOf(players.white())},
          {"first_forfeits", standing.first_forfeits()},
          {"second_engine", EngineOf(players.black(), run.spec().engine())},
          {"second_budget", BudgetOf(players.black())},
          {"second_forfeits", standing.second_forfeits()},
          {"reproducible", IsReproducible(players, run.spec().engine())},
          {"seed", spec.seed()}};
}

std::string EloText(const v1::MatchSummary& standing) {
  return absl::StrFormat("%+.0f Elo (95%% interval %+.0f to %+.0f)", EloOf(standing.score()),
                         EloOf(standing.interval_low()), EloOf(standing.interval_high()));
}

void PrintMatchTable(const v1::Run& run, const v1::Summary& summary) {
  const v1::Match& spec = run.spec().match();
  const v1::MatchSummary& standing = summary.match();

  const auto describe = [&](const v1::Player& player, int64_t forfeits) {
    return absl::StrCat(EngineOf(player, run.spec().engine()), " at ", BudgetOf(player),
                        forfeits == 0 ? "" : absl::StrCat("; lost ", forfeits, " on time"));
  };
  PrintLabelled("First", describe(spec.settings().white(), standing.first_forfeits()));
  PrintLabelled("Second", describe(spec.settings().black(), standing.second_forfeits()));
  PrintLabelled(
      "Games", absl::StrFormat("%s of %s: the first won %s, drew %s and lost %s",
                               Grouped(standing.games()), spec.rule_set(), Grouped(standing.wins()),
                               Grouped(standing.draws()), Grouped(standing.losses())));
  if (const std::vector<int64_t> counts = Pentanomial(standing); !counts.empty())
    PrintLabelled("Pairs", absl::StrJoin(counts, ", ") + " gave it 0, 0.5, 1, 1.5, 2");
  if (const int64_t worth = std::llround(standing.effective_games()); worth < standing.games())
    PrintLabelled("Worth", Grouped(worth) + " games from independent starts");
  PrintLabelled("Score",
                absl::StrFormat("%.1f%% (95%% interval %.1f%% to %.1f%%)", 100 * standing.score(),
                                100 * standing.interval_low(), 100 * standing.interval_high()));
  PrintLabelled("Lead", EloText(standing));
  if (!spec.has_sprt()) return;
  PrintLabelled(
      "SPRT",
      absl::StrFormat("%s, for %g against %g logistic Elo: LLR %.2f, with bounds %.2f and %.2f",
                      VerdictOf(standing), spec.sprt().elo1(), spec.sprt().elo0(), standing.llr(),
                      standing.llr_low(), standing.llr_high()));
  if (standing.exhausted())
    PrintLabelled("Stopped", "since the pairs only repeat; give more openings");
}

}  // namespace tabiya
