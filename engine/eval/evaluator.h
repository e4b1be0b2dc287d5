// The classical evaluation: weighted terms, blended between middlegame and endgame by material.
#pragma once

#include <algorithm>

#include "engine/eval/endgame.h"
#include "engine/eval/men.h"
#include "engine/eval/score.h"
#include "engine/rules/game.h"

namespace tabiya {

// For one thread. Twins under symmetry get the same value.
class Evaluator {
 public:
  explicit Evaluator(const Weights& weights) : weights_(weights), pawns_(weights) {}

  // For White.
  template <Game G>
  Score operator()(const G& game, const typename G::State& state) {
    const Board& board = state.board;
    const Tapered terms = game.WithArmy(state, [&](const auto& army) {
      return EvaluateMen(board, army, pawns_.Get(board), weights_);
    });
    return Blend(board, terms + weights_.tempo[0] * (board.side == kWhite ? 1 : -1));
  }

 private:
  static Score Blend(const Board& board, Tapered terms);

  const Weights& weights_;
  PawnCache pawns_;
};

// An evaluation for `side`, moved towards the result that the fifty-move rule would give. The clock
// is not part of a state's key, so this is applied after the table.
template <Game G>
Score FadeWithClock(const G& game, const typename G::State& state, Color side, Score score) {
  const Score drawn = ScoreOfPoints(game.Drawn(state, Reason::kFiftyMoves).PointsOf(side), 0);
  if (IsDecisive(drawn)) return score;
  return drawn + (score - drawn) * (256 - std::min<int>(state.board.clock, kFiftyMoveClock)) / 256;
}

}  // namespace tabiya
