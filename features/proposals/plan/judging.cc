#include "features/proposals/plan/judging.h"

#include <numeric>
#include <set>

#include "base/status.h"
#include "engine/eval/evaluator.h"
#include "features/proposals/plan/measures.h"
#include "features/proposals/plan/preference.h"
#include "features/proposals/rules/proposal.h"
#include "proto/enums.h"
#include "proto/estimates.h"
#include "proto/jobs.h"
#include "stats/balance.h"
#include "tabiya/v1/checkpoints.pb.h"

namespace tabiya {
namespace {

using v1::Judgement;

constexpr uint64_t kBudgetGrowth = 4;
// How far from 0.5 a search's forecast must be to stand without games. In strong play that is
// little more than a pawn, and a search can be wrong by less.
constexpr double kLopsided = 0.45;
// For the merit and the colour to choose, the deep search counts as this many games.
constexpr double kSearchAsGames = 24;

Judgement::Verdict VerdictOf(Balance balance) {
  return std::array{Judgement::VERDICT_UNDECIDED, Judgement::VERDICT_BALANCED,
                    Judgement::VERDICT_FAVOURS_WHITE, Judgement::VERDICT_FAVOURS_BLACK}
      .at(static_cast<size_t>(balance));
}

bool FavoursOne(Judgement::Verdict verdict) {
  return verdict == Judgement::VERDICT_FAVOURS_WHITE || verdict == Judgement::VERDICT_FAVOURS_BLACK;
}

// Searches at budgets from the chooser's quick search up to the deep one.
Eventual<> SearchAtRisingBudgets(Inquiry& inquiry, const Position& canonical,
                                 Judgement& judgement) {
  const v1::JudgeSettings& settings = judgement.settings();
  std::vector<std::pair<uint64_t, Eventual<v1::SearchResult>>> searches;
  for (uint64_t nodes = settings.nodes(); searches.empty() || nodes < settings.search_nodes();
       nodes *= kBudgetGrowth)
    searches.emplace_back(nodes, inquiry.Search(canonical, nodes));
  searches.emplace_back(settings.search_nodes(),
                        inquiry.Search(canonical, settings.search_nodes(), kLinesToPrepare));
  for (const auto& [nodes, result] : searches) TABIYA_AWAIT(result);

  *judgement.mutable_lines() = searches.back().second->lines();
  *judgement.mutable_look() = searches.front().second->lines(0);
  judgement.set_look_prefers(ToMessage(PreferredBy(judgement.look(), canonical)));
  if (!IsMisjudged(judgement.look(), judgement.lines(0), settings.margin())) return Done();
  const Color truth = PreferredBy(judgement.lines(0), canonical);
  for (auto search = searches.rbegin();
       search != searches.rend() && PreferredBy(search->second->lines(0), canonical) == truth;
       ++search)
    judgement.set_flips_at_nodes(search->first);
  return Done();
}

// A large score is not trusted with excess material, in endings, or where the best line has no
// capture or pawn move. Nets go wrong there, and the position may be a fortress.
absl::StatusOr<bool> IsLopsided(const Position& canonical, const v1::Line& best, double margin) {
  if (best.has_mate()) return true;
  if (LeadOf(best) < std::max(margin, kLopsided) || ExcessMaterial(canonical.board()) > 0 ||
      MaterialOf(canonical.board()) < kFullMaterial / 2)
    return false;
  TABIYA_ASSIGN_OR_RETURN(const Position end,
                          Position::FromSteps(RuleSet(), canonical.Fen(), best.steps()));
  return end.board().clock < std::ssize(end.history());
}

Eventual<> JudgeByGames(Inquiry& inquiry, const Position& canonical, const BalanceTest& test,
                        v1::JudgingState& state, Judgement& judgement) {
  const v1::JudgeSettings& settings = judgement.settings();
  const v1::GameSettings players = SettingsForGames(settings.nodes(), settings.nodes());
  ResultCounts counts{};
  std::ranges::copy(state.results(), counts.begin());
  std::set<int64_t> digests(state.digests().begin(), state.digests().end());
  int64_t games = std::reduce(counts.begin(), counts.end());
  Balance verdict = games == 0 ? Balance::kUndecided : test.Verdict(counts);
  while (verdict == Balance::kUndecided && games < test.max_games) {
    const int64_t end = test.NextInterimAnalysis(games);
    TABIYA_ASSIGN_OR_AWAIT(const auto round, inquiry.Outline(SeriesOf(
                                                 players, canonical, settings.seed(), games, end)));
    for (const db::GameOutline& game : round) {
      ++counts.at(game.white_points);
      if (digests.insert(game.digest).second) state.add_digests(game.digest);
      state.set_steps(state.steps() + game.steps);
    }
    state.mutable_results()->Assign(counts.begin(), counts.end());
    inquiry.Checkpoint(state);
    games = end;
    verdict = test.Verdict(counts);
  }
  judgement.set_evidence(Judgement::EVIDENCE_GAMES);
  judgement.set_verdict(VerdictOf(verdict));
  *judgement.mutable_games_score() = ToMessage(test.Estimate(counts), games);
  judgement.set_white_score(judgement.games_score().value());
  judgement.set_distinct_games(std::ssize(digests));
  const std::array drawn = {games - counts[kDrawPoints], counts[kDrawPoints]};
  *judgement.mutable_draw_rate() = ToMessage(ConfidenceSequence(drawn), games);
  if (verdict != Balance::kUndecided) return Done();
  judgement.set_leaning(VerdictOf(test.Leaning(judgement.white_score())));
  if (const std::optional<int64_t> needed = test.MedianGamesToVerdict(counts)) {
    judgement.set_games_to_settle(*needed - games);
    judgement.set_nodes_to_settle((*needed - games) * state.steps() / games * settings.nodes());
  }
  return Done();
}

void SetMeritAndChoice(Judgement& judgement) {
  const auto games = static_cast<double>(judgement.games_score().samples());
  const auto blend = [&](double searched, double played) {
    return (kSearchAsGames * searched + games * played) / (kSearchAsGames + games);
  };
  const v1::Line& deep = judgement.lines(0);
  const double margin = judgement.settings().margin();
  judgement.set_disputed(games > 0 &&
                         (deep.white_score() < judgement.games_score().low() - margin ||
                          deep.white_score() > judgement.games_score().high() + margin));
  const double score = blend(deep.white_score(), judgement.games_score().value());
  const double draws = blend(deep.chances().draw(), judgement.draw_rate().value());
  judgement.set_merit(MeritOf(score, draws));
  const double surest = FavoursOne(judgement.verdict()) ? judgement.white_score() : score;
  judgement.set_choose(surest >= 0.5 ? v1::COLOUR_WHITE : v1::COLOUR_BLACK);
}

Eventual<> JudgeCanonical(Inquiry& inquiry, const Position& canonical, Judgement& judgement) {
  const v1::JudgeSettings settings = judgement.settings();
  if (canonical.Ending()) {
    judgement.set_evidence(Judgement::EVIDENCE_RULES);
    judgement.set_verdict(Judgement::VERDICT_BALANCED);
    judgement.set_white_score(0.5);
    *judgement.mutable_games_score() = ToMessage({0.5, 0.5, 0.5}, 0);
    *judgement.mutable_draw_rate() = ToMessage({1, 1, 1}, 0);
    return Done();
  }
  const BalanceTest test{settings.margin(), settings.round_games(),
                         static_cast<int64_t>(settings.max_games())};
  TABIYA_ASSIGN_OR_RETURN(auto state, inquiry.Resume<v1::JudgingState>());
  if (!state.has_judgement()) {
    TABIYA_AWAIT(SearchAtRisingBudgets(inquiry, canonical, *state.mutable_judgement() = judgement));
    inquiry.Checkpoint(state);
  }
  judgement = state.judgement();
  TABIYA_ASSIGN_OR_RETURN(const bool lopsided,
                          IsLopsided(canonical, judgement.lines(0), test.margin));
  if (lopsided && !settings.always_play()) {
    judgement.set_evidence(Judgement::EVIDENCE_SEARCH);
    judgement.set_white_score(judgement.lines(0).white_score());
    judgement.set_verdict(VerdictOf(test.Leaning(judgement.white_score())));
  } else {
    TABIYA_AWAIT(JudgeByGames(inquiry, canonical, test, state, judgement));
  }
  SetMeritAndChoice(judgement);
  // Nobody would propose a lopsided position, unless its chooser may take the wrong side.
  if (settings.brief() || (FavoursOne(judgement.verdict()) && judgement.flips_at_nodes() == 0))
    return Done();
  Eventual<> all = FindReplies(inquiry, canonical, judgement);
  all.Join(MeasureSharpness(inquiry, canonical, judgement));
  all.Join(MeasurePreparation(inquiry, canonical, judgement));
  return all;
}

void ExchangeColours(Judgement& judgement) {
  const auto other_verdict = [](Judgement::Verdict verdict) {
    if (!FavoursOne(verdict)) return verdict;
    return verdict == Judgement::VERDICT_FAVOURS_WHITE ? Judgement::VERDICT_FAVOURS_BLACK
                                                       : Judgement::VERDICT_FAVOURS_WHITE;
  };
  const auto other_colour = [](v1::Colour colour) {
    if (colour == v1::COLOUR_UNSPECIFIED) return colour;
    return colour == v1::COLOUR_WHITE ? v1::COLOUR_BLACK : v1::COLOUR_WHITE;
  };
  judgement.set_verdict(other_verdict(judgement.verdict()));
  judgement.set_leaning(other_verdict(judgement.leaning()));
  judgement.set_choose(other_colour(judgement.choose()));
  judgement.set_look_prefers(other_colour(judgement.look_prefers()));
  judgement.set_white_score(1 - judgement.white_score());
  if (!judgement.has_games_score()) return;
  const v1::Estimate score = judgement.games_score();
  *judgement.mutable_games_score() =
      ToMessage({1 - score.value(), 1 - score.high(), 1 - score.low()}, score.samples());
}

}  // namespace

Eventual<Judgement> JudgeProposal(Inquiry& inquiry, const Position& proposal,
                                  const v1::JudgeSettings& settings) {
  const auto [canonical, symmetry] = proposal.Canonical();
  Judgement judgement;
  judgement.set_fen(proposal.Fen());
  judgement.set_engine(inquiry.engine());
  judgement.set_twin_fen(canonical.Fen());
  *judgement.mutable_settings() = settings;
  TABIYA_AWAIT(JudgeCanonical(inquiry, canonical, judgement));
  if (symmetry.flip) ExchangeColours(judgement);
  if (judgement.has_look()) Unmirror(symmetry, *judgement.mutable_look());
  Unmirror(symmetry, *judgement.mutable_lines());
  Unmirror(symmetry, *judgement.mutable_replies());
  return judgement;
}

}  // namespace tabiya
