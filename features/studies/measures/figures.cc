#include "features/studies/measures/figures.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/book/canonical_form.h"
#include "engine/play/game.h"
#include "features/studies/measures/names.h"
#include "features/studies/measures/piece_values.h"
#include "features/studies/measures/sample.h"
#include "proto/estimates.h"
#include "stats/averages.h"
#include "stats/diversity.h"
#include "stats/intervals.h"

namespace tabiya::study {
namespace {

using Block = v1::StudyBlock;
using Game = v1::StudyGame;
using Games = GameSample;

int BlackPoints(const Game& game) { return kFullPoints - WhitePoints(game); }
int FirstPoints(const Game& game) { return game.swapped() ? BlackPoints(game) : WhitePoints(game); }
uint32_t TurnsOf(const Game& game) { return game.result().turns(); }
double WhiteScore(const Game& game) { return WhitePoints(game) / double{kFullPoints}; }
bool IsCutShort(const Game& game) { return game.result().reason() == kLengthLimit; }
bool IsDecisive(const Game& game) { return WhitePoints(game) != kDrawPoints; }
bool IsDraw(const Game& game) { return !IsDecisive(game) && !IsCutShort(game); }

// How often each value occurs.
template <typename Function>
std::vector<int64_t> Tally(const Games& games, Function key_of) {
  std::map<uint64_t, int64_t> by_key;
  for (const Game* game : games.games()) ++by_key[std::invoke(key_of, *game)];
  std::vector<int64_t> counts;
  for (const auto& [key, count] : by_key) counts.push_back(count);
  return counts;
}

template <typename Function>
std::optional<ScoreEstimate> Allowing(const Games& games, Function value_of,
                                      const std::optional<ScoreEstimate>& independent) {
  return independent ? std::optional(Widened(*independent, games.Weight(value_of))) : std::nullopt;
}

template <typename Function>
std::optional<ScoreEstimate> AverageOf(const Games& games, Function value_of) {
  return Allowing(games, value_of, MeanOf(games.Column(value_of)));
}

int PairPoints(const Game& one, const Game& other) { return FirstPoints(one) + FirstPoints(other); }

ScoreEstimate InElo(const ScoreEstimate& score) {
  return {EloOf(score.mean), EloOf(score.low), EloOf(score.high)};
}

class Measurer {
 public:
  explicit Measurer(std::span<const Block> blocks) : blocks_(blocks) {
    for (const Block& block : blocks) {
      if (!block.games().empty()) games_[block.series()].Add(block);
    }
  }

  v1::StudyCell Run() {
    const Block& heading = blocks_.front();
    cell_.set_subject(heading.subject());
    cell_.set_rule_set(heading.rule_set());
    cell_.set_nodes(heading.nodes());
    if (games_.contains(Block::SERIES_SELFPLAY)) {
      SelfPlay(Count(Block::SERIES_SELFPLAY));
    } else if (games_.contains(Block::SERIES_PIE_BEST)) {
      Count(Block::SERIES_PIE_BEST);
      Pie();
    } else if (games_.contains(Block::SERIES_DUEL)) {
      Duel(Count(Block::SERIES_DUEL));
    } else if (games_.contains(Block::SERIES_PROPOSALS)) {
      Proposals(Count(Block::SERIES_PROPOSALS));
    }
    return std::move(cell_);
  }

 private:
  const Games& Count(Block::Series series) {
    const Games& games = games_.at(series);
    cell_.set_series(series);
    cell_.set_games(std::ssize(games));
    cell_.set_distinct_games(std::ssize(Tally(games, &Game::digest)));
    cell_.set_effective_games(games.Weight(WhitePoints) * static_cast<double>(games.size()));
    cell_.set_cut_short(std::ssize(games.Where(IsCutShort)));
    std::vector<double> turns = games.Column(TurnsOf);
    std::ranges::sort(turns);
    for (size_t percent : {5, 25, 50, 75, 95})
      cell_.add_turn_percentiles(static_cast<uint32_t>(turns[percent * turns.size() / 100]));
    return games;
  }

  // The samples are those of which more would have to be played.
  void Add(const std::string& measure, const std::optional<ScoreEstimate>& estimate,
           size_t samples) {
    if (!estimate || !std::isfinite(estimate->mean) || samples == 0) return;
    v1::StudyCell::Figure& figure = *cell_.add_figures();
    figure.set_measure(measure);
    *figure.mutable_estimate() = ToMessage(*estimate, static_cast<int64_t>(samples));
  }
  void Add(const std::string& measure, const std::optional<ScoreEstimate>& estimate) {
    Add(measure, estimate, cell_.games());
  }

  void SelfPlay(const Games& games) {
    const ScoreEstimate score = games.Score();
    Add("white_score", score);
    Add("white_elo", InElo(score));
    Add("imbalance", Imbalance(score));
    const Games strong = games.Where(&Game::strong);
    Add("strong_white_score", strong.Score(), strong.size());
    Add("strong_imbalance", Imbalance(strong.Score()), strong.size());
    Add("draw_rate", games.Share(IsDraw));
    Blunders(games.Where(&Game::checked_steps));
    ScoresByOpening(games);
    Endings(games);
    Add("turns", AverageOf(games, TurnsOf));
    Add("steps", AverageOf(games, &Game::steps));
    const auto branching = [](const Game& game) {
      return game.choices() / std::max(1.0, 1.0 * game.decisions());
    };
    Add("branching",
        Allowing(games, branching,
                 RatioOfSums(games.Column(&Game::choices), games.Column(&Game::decisions))));
    Openings(games);
    Add("lead_changes", AverageOf(games, &Game::lead_changes));
    FirstChecks(games);
    Add("unplaced_king", games.Share(&Game::unplaced_king));
    const Games weighed = games.Where(&Game::has_luck);
    std::optional<ScoreEstimate> luck = Allowing(
        weighed, WhiteScore, RSquared(weighed.Column(&Game::luck), weighed.Column(WhiteScore)));
    if (luck) luck->high = std::min(luck->high, 1.0);
    Add("luck", luck, weighed.size());
    PieceValues(games);
    const Games& skill = games_[Block::SERIES_SKILL];
    Add("elo_per_doubling", InElo(skill.OverPairs(2 * kFullPoints, PairPoints)), skill.size());
    const Games& halved = games_[Block::SERIES_HALVED];
    Add("halved_white_score", Difference(halved.Score(), score), halved.size());
    Add("halved_draw_rate", Difference(halved.Share(IsDraw), games.Share(IsDraw)), halved.size());
  }

  // The steps of one game are a cluster too.
  void Blunders(const Games& games) {
    std::array<int64_t, 2> counts{};
    ClusteredSample steps;
    for (const Game* game : games.games()) {
      for (uint32_t i = 0; i < game->checked_steps(); ++i) {
        const int blundered = i < game->blunders() ? 1 : 0;
        ++counts.at(blundered);
        steps.Add(game->digest(), Combine(game->seed(), i), blundered);
      }
    }
    Add("blunder_rate", EstimateScore(counts, steps.Weight()), games.size());
  }

  // First turns are one opening if they reach one position, or its mirror image.
  std::string KindOfOpening(const Game& game) const {
    const Block& heading = blocks_.front();
    if (heading.has_listed_openings()) return game.opening();
    const absl::StatusOr<RuleSet> rule_set = RuleSet::Parse(heading.rule_set());
    if (!rule_set.ok()) return game.opening();
    const auto reached = Position::FromSteps(*rule_set, game.fen(), game.opening());
    return reached.ok() ? book::CanonicalFormOf(*reached).fen : game.opening();
  }

  void ScoresByOpening(const Games& games) {
    std::map<std::string, std::string> kinds;
    for (const Game* game : games.games()) {
      if (!kinds.contains(game->opening())) kinds[game->opening()] = KindOfOpening(*game);
    }
    std::set<std::string> seen;
    std::vector<v1::StudyCell::Opening> openings;
    for (const Game* game : games.games()) {
      const std::string& kind = kinds.at(game->opening());
      if (game->opening().empty() || !seen.insert(kind).second) continue;
      const Games own =
          games.Where([&](const Game& each) { return kinds.at(each.opening()) == kind; });
      v1::StudyCell::Opening& opening = openings.emplace_back();
      opening.set_steps(game->opening());
      opening.set_san(game->opening_san());
      *opening.mutable_white_score() = ToMessage(own.Score(), std::ssize(own));
      opening.set_strong_games(std::ssize(own.Where(&Game::strong)));
    }
    if (!blocks_.front().has_listed_openings()) {
      std::ranges::stable_sort(openings, std::greater(),
                               [](const auto& opening) { return opening.white_score().samples(); });
    }
    cell_.mutable_openings()->Assign(openings.begin(), openings.end());
  }

  void Endings(const Games& games) {
    const Games wins = games.Where(IsDecisive);
    for (const std::string& reason : EndingReasons()) {
      const auto ended_so = [&](const Game& game) { return game.result().reason() == reason; };
      Add("ending." + reason, games.Share(ended_so));
      if (!wins.empty()) Add("wins." + reason, wins.Share(ended_so));
    }
    if (!wins.empty()) Add("comebacks", wins.Share(&Game::comeback));
  }

  void Openings(const Games& games) {
    if (games.size() < 2) return;
    for (int i = 0; i < std::ssize(kOpeningTurns); ++i) {
      const std::vector<int64_t> counts =
          Tally(games, [&](const Game& game) { return game.openings(i); });
      Add(absl::StrCat("entropy.", kOpeningTurns[i]), CollisionEntropy(counts));
      Add(absl::StrCat("distinct.", kOpeningTurns[i]), ExpectedRichness(counts));
    }
    Add("setup_entropy", CollisionEntropy(Tally(games, &Game::setup)));
  }

  void FirstChecks(const Games& games) {
    const auto by = [](v1::Colour colour) {
      return [colour](const Game& game) { return game.first_check() == colour; };
    };
    const Games white = games.Where(by(v1::COLOUR_WHITE));
    const Games black = games.Where(by(v1::COLOUR_BLACK));
    if (white.empty() || black.empty()) return;
    Add("first_check_white",
        games.Where(std::not_fn(by(v1::COLOUR_UNSPECIFIED))).Share(by(v1::COLOUR_WHITE)));
    Add("first_check_gap", Difference(white.Score(), black.Mean(kFullPoints, BlackPoints)));
  }

  // Pieces in hand are fitted too, so that they are not taken for lost, but are not reported.
  void PieceValues(const Games& games) {
    PieceFit fit;
    for (const Game* game : games.games()) {
      std::vector<std::string> kinds = {PieceFit::kPawnName};
      kinds.insert(kinds.end(), game->officers().begin(), game->officers().end());
      kinds.insert(kinds.end(), {"@P", "@N", "@B", "@R", "@Q"});
      fit.AddGame(kinds, std::span(game->material().data(), game->material().size()),
                  WhiteScore(*game));
    }
    for (const auto& [kind, value] : fit.Values()) {
      if (!kind.starts_with('@')) Add("value." + kind, Allowing(games, WhiteScore, value));
    }
  }

  std::vector<v1::StudyCell::Offer> Offers(Block::Series series) const {
    std::vector<v1::StudyCell::Offer> offers;
    for (const Block& block : blocks_) {
      if (block.series() != series || block.games().empty()) continue;
      if (offers.empty() || offers.back().offer() != block.offer())
        offers.emplace_back().set_offer(block.offer());
      v1::StudyCell::Offer& offer = offers.back();
      if (!offer.fens().empty() && *offer.fens().rbegin() == block.games(0).fen()) continue;
      offer.add_fens(block.games(0).fen());
      offer.add_forecasts(block.forecast());
    }
    for (v1::StudyCell::Offer& offer : offers) {
      std::vector<ScoreEstimate> scores;
      for (const std::string& fen : offer.fens()) {
        const Games games =
            games_.at(series).Where([&](const Game& game) { return game.fen() == fen; });
        *offer.add_scores() = ToMessage(scores.emplace_back(games.Score()), std::ssize(games));
      }
      *offer.mutable_chooser_edge() =
          ToMessage(LargestImbalance(scores), offer.scores(0).samples());
    }
    return offers;
  }

  void Pie() {
    const v1::StudyCell::Offer best = Offers(Block::SERIES_PIE_BEST).front();
    std::vector<v1::StudyCell::Offer> race = Offers(Block::SERIES_PIE_RACE);
    std::ranges::stable_sort(race, {},
                             [](const auto& offer) { return offer.chooser_edge().value(); });
    cell_.mutable_offers()->Assign(race.begin(), race.end());
    *cell_.mutable_best_offer() = best;
    Add("chooser_edge", FromMessage(best.chooser_edge()), best.chooser_edge().samples());
    const Games& king = games_[Block::SERIES_PIE_KING];
    const Games& other = games_[Block::SERIES_PIE_OTHER];
    if (king.empty() || other.empty()) return;
    cell_.set_best_king_offer(Offers(Block::SERIES_PIE_KING).front().offer());
    cell_.set_best_other_offer(Offers(Block::SERIES_PIE_OTHER).front().offer());
    Add("king_placement", king.Score(), king.size());
    Add("other_placement", other.Score(), other.size());
    Add("king_gain", Difference(other.Score(), king.Score()), king.size());
    const Games& pawn = games_[Block::SERIES_PIE_PAWN];
    const Games& piece = games_[Block::SERIES_PIE_PIECE];
    if (pawn.empty() || piece.empty()) return;
    cell_.set_best_pawn_offer(Offers(Block::SERIES_PIE_PAWN).front().offer());
    cell_.set_best_piece_offer(Offers(Block::SERIES_PIE_PIECE).front().offer());
    Add("pawn_placement", pawn.Score(), pawn.size());
    Add("pawn_placement_losses",
        pawn.Share([](const Game& game) { return WhitePoints(game) < kDrawPoints; }), pawn.size());
    Add("piece_placement", piece.Score(), piece.size());
    Add("king_gain_over_piece", Difference(piece.Score(), king.Score()), piece.size());
  }

  void Duel(const Games& games) {
    Add("score", games.OverPairs(2 * kFullPoints, PairPoints));
    Add("loss_rate", games.OverPairs(2, [](const Game& one, const Game& other) {
      return int{FirstPoints(one) < kDrawPoints} + int{FirstPoints(other) < kDrawPoints};
    }));
  }

  void Proposals(const Games& games) {
    Add("score", games.OverPairs(2, [](const Game& one, const Game& other) {
      return 1 + std::clamp(PairPoints(one, other) - kFullPoints, -1, 1);
    }));
    Add("first_board", games.OverPairs(kFullPoints, [](const Game& one, const Game&) {
      return FirstPoints(one);
    }));
    Add("second_board", games.OverPairs(kFullPoints, [](const Game&, const Game& other) {
      return kFullPoints - FirstPoints(other);
    }));
  }

  const std::span<const Block> blocks_;
  std::map<Block::Series, Games> games_;
  v1::StudyCell cell_;
};

}  // namespace

v1::StudyCell MeasureCell(std::span<const v1::StudyBlock> blocks) { return Measurer(blocks).Run(); }

}  // namespace tabiya::study
