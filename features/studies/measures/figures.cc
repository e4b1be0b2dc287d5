#include "features/studies/measures/figures.h"

#include <algorithm>
#include <map>

#include "engine/play/game.h"
#include "features/studies/measures/names.h"
#include "features/studies/measures/piece_values.h"
#include "proto/estimates.h"
#include "stats/averages.h"
#include "stats/diversity.h"
#include "stats/intervals.h"

namespace tabiya::study {
namespace {

using Block = v1::StudyBlock;
using Game = v1::StudyGame;
using Games = std::vector<const Game*>;

int WhitePoints(const Game& game) { return static_cast<int>(game.result().white_points()); }
int BlackPoints(const Game& game) { return kFullPoints - WhitePoints(game); }
int FirstPoints(const Game& game) { return game.swapped() ? BlackPoints(game) : WhitePoints(game); }
uint32_t TurnsOf(const Game& game) { return game.result().turns(); }
double WhiteScore(const Game& game) { return WhitePoints(game) / double{kFullPoints}; }
bool IsCutShort(const Game& game) { return game.result().reason() == kLengthLimit; }
bool IsDecisive(const Game& game) { return WhitePoints(game) != kDrawPoints; }
bool IsDraw(const Game& game) { return !IsDecisive(game) && !IsCutShort(game); }

template <typename Predicate>
Games Where(Games games, Predicate holds) {
  std::erase_if(games, [&](const Game* game) { return !std::invoke(holds, *game); });
  return games;
}

template <typename Function>
std::vector<double> Column(const Games& games, Function value_of) {
  std::vector<double> values;
  for (const Game* game : games) values.push_back(std::invoke(value_of, *game));
  return values;
}

// How often each value occurs.
template <typename Function>
std::vector<int64_t> Tally(const Games& games, Function key_of) {
  std::map<uint64_t, int64_t> by_key;
  for (const Game* game : games) ++by_key[std::invoke(key_of, *game)];
  std::vector<int64_t> counts;
  for (const auto& [key, count] : by_key) counts.push_back(count);
  return counts;
}

ScoreEstimate ScoreOf(const Games& games, int (*points_of)(const Game&) = WhitePoints) {
  ResultCounts counts{};
  for (const Game* game : games) ++counts.at(points_of(*game));
  return EstimateScore(counts);
}

template <typename Predicate>
ScoreEstimate ShareOf(const Games& games, Predicate holds) {
  const int64_t count = std::ssize(Where(games, holds));
  return EstimateScore(std::array{std::ssize(games) - count, count});
}

// The two games of a pair share a seed, so the pair is the sample. `place_of` is from 0 to `top`.
template <typename Function>
ScoreEstimate OverPairs(const Games& games, int top, Function place_of) {
  std::vector<int64_t> counts(top + 1);
  for (size_t i = 0; i + 1 < games.size(); i += 2) ++counts.at(place_of(*games[i], *games[i + 1]));
  return EstimateScore(counts);
}

int PairPoints(const Game& one, const Game& other) { return FirstPoints(one) + FirstPoints(other); }

ScoreEstimate InElo(const ScoreEstimate& score) {
  return {EloOf(score.mean), EloOf(score.low), EloOf(score.high)};
}

class Measurer {
 public:
  explicit Measurer(std::span<const Block> blocks) : blocks_(blocks) {
    for (const Block& block : blocks) {
      for (const Game& game : block.games()) games_[block.series()].push_back(&game);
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
    cell_.set_cut_short(std::ssize(Where(games, IsCutShort)));
    std::vector<double> turns = Column(games, TurnsOf);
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
    const ScoreEstimate score = ScoreOf(games);
    Add("white_score", score);
    Add("white_elo", InElo(score));
    Add("imbalance", Imbalance(score));
    Add("draw_rate", ShareOf(games, IsDraw));
    Endings(games);
    Add("turns", MeanOf(Column(games, TurnsOf)));
    Add("steps", MeanOf(Column(games, &Game::steps)));
    Add("branching", RatioOfSums(Column(games, &Game::choices), Column(games, &Game::decisions)));
    Openings(games);
    Add("lead_changes", MeanOf(Column(games, &Game::lead_changes)));
    FirstChecks(games);
    Add("unplaced_king", ShareOf(games, &Game::unplaced_king));
    const Games weighed = Where(games, &Game::has_luck);
    Add("luck", RSquared(Column(weighed, &Game::luck), Column(weighed, WhiteScore)),
        weighed.size());
    PieceValues(games);
    const Games& skill = games_[Block::SERIES_SKILL];
    Add("elo_per_doubling", InElo(OverPairs(skill, 2 * kFullPoints, PairPoints)), skill.size());
    const Games& halved = games_[Block::SERIES_HALVED];
    Add("halved_white_score", Difference(ScoreOf(halved), score), halved.size());
    Add("halved_draw_rate", Difference(ShareOf(halved, IsDraw), ShareOf(games, IsDraw)),
        halved.size());
  }

  void Endings(const Games& games) {
    const Games wins = Where(games, IsDecisive);
    for (const std::string& reason : EndingReasons()) {
      const auto ended_so = [&](const Game& game) { return game.result().reason() == reason; };
      Add("ending." + reason, ShareOf(games, ended_so));
      if (!wins.empty()) Add("wins." + reason, ShareOf(wins, ended_so));
    }
    if (!wins.empty()) Add("comebacks", ShareOf(wins, &Game::comeback));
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
    const Games white = Where(games, by(v1::COLOUR_WHITE));
    const Games black = Where(games, by(v1::COLOUR_BLACK));
    if (white.empty() || black.empty()) return;
    Add("first_check_white", EstimateScore(std::array{std::ssize(black), std::ssize(white)}));
    Add("first_check_gap", Difference(ScoreOf(white), ScoreOf(black, BlackPoints)));
  }

  // Pieces in hand are fitted too, so that they are not taken for lost, but are not reported.
  void PieceValues(const Games& games) {
    PieceFit fit;
    for (const Game* game : games) {
      std::vector<std::string> kinds = {PieceFit::kPawnName};
      kinds.insert(kinds.end(), game->officers().begin(), game->officers().end());
      kinds.insert(kinds.end(), {"@P", "@N", "@B", "@R", "@Q"});
      fit.AddGame(kinds, std::span(game->material().data(), game->material().size()),
                  WhiteScore(*game));
    }
    for (const auto& [kind, value] : fit.Values()) {
      if (!kind.starts_with('@')) Add("value." + kind, value);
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
            Where(games_.at(series), [&](const Game& game) { return game.fen() == fen; });
        *offer.add_scores() = ToMessage(scores.emplace_back(ScoreOf(games)), std::ssize(games));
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
    Add("king_placement", ScoreOf(king), king.size());
    Add("other_placement", ScoreOf(other), other.size());
    Add("king_gain", Difference(ScoreOf(other), ScoreOf(king)), king.size());
  }

  void Duel(const Games& games) {
    Add("score", OverPairs(games, 2 * kFullPoints, PairPoints));
    Add("loss_rate", OverPairs(games, 2, [](const Game& one, const Game& other) {
          return int{FirstPoints(one) < kDrawPoints} + int{FirstPoints(other) < kDrawPoints};
        }));
  }

  void Proposals(const Games& games) {
    Add("score", OverPairs(games, 2, [](const Game& one, const Game& other) {
          return 1 + std::clamp(PairPoints(one, other) - kFullPoints, -1, 1);
        }));
    Add("first_board", OverPairs(games, kFullPoints,
                                 [](const Game& one, const Game&) { return FirstPoints(one); }));
    Add("second_board", OverPairs(games, kFullPoints, [](const Game&, const Game& other) {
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
