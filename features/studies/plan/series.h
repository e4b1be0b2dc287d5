// A study as a list of series of games. Its run's records are their blocks, in that order.
#pragma once

#include <vector>

#include "coordinator/planning/inquiry.h"
#include "features/studies/plan/openings.h"

namespace tabiya::study {

inline constexpr int64_t kBlockGames = 64;
// Four steps, and the position after each that the deeper search would not have played.
inline constexpr double kSearchesToCheckAGame = 5.5;

struct Series {
  v1::StudyBlock heading;  // With no games.
  int64_t games = 0;       // At most.
  double width = 0;
  int64_t luck_games = 0;
  int64_t blunder_games = 0;
  uint64_t blunder_nodes = 0;
  Openings openings;

  int table = 0;  // Which of the study's pies or proposals it belongs to.
  int place = 0;  // Which of that pie's positions it starts from.
  int64_t first_block = 0;

  int64_t EndBlock() const { return first_block + (games + kBlockGames - 1) / kBlockGames; }
  int64_t FirstGameOf(int64_t block) const { return (block - first_block) * kBlockGames; }
  int64_t EndGameOf(int64_t block) const { return std::min(FirstGameOf(block + 1), games); }
  // Otherwise its starts follow from other jobs.
  bool HasKnownStarts() const;
};

// Of a completed study. The series of a cell stand together.
std::vector<Series> PlanOf(const v1::Study& study);
const Series& SeriesAt(const std::vector<Series>& plan, int64_t block);

// How many positions the chooser has in each offer.
inline int PositionsInOffer(const v1::Study::Pie& pie) {
  return pie.rule() == v1::Study::Pie::RULE_EXTENDED ? 2 : 1;
}

// Roughly, with its share of the checks for blunders.
double NodesOfAGame(const Series& series);

bool IsPaired(const v1::StudyBlock& heading);

// Games that share their settings, and their places among those that were asked for.
struct Batch {
  GameSeries games;
  std::vector<size_t> places;
};

// The games from `first` up to `end`, in a batch for each listed opening. With none listed there is
// one batch, whose self-play games are those of a selfplay run with the same seed. A `fen` replaces
// the series' start.
std::vector<Batch> GamesOf(const Series& series, uint64_t seed, int64_t first, int64_t end,
                           const std::string& fen = "");

// Of all the batches.
Eventual<std::vector<db::GameOutline>> Outline(const std::vector<Batch>& batches, Inquiry& inquiry);

}  // namespace tabiya::study
