// The classical evaluation: weighted terms, blended between middlegame and endgame by material.
#pragma once

#include <algorithm>

#include "engine/eval/endgame.h"
#include "engine/eval/men.h"
#include "engine/eval/score.h"
#include "engine/eval/variants.h"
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
    Outlook outlook = OutlookOf(game, state, weights_);
    const Tapered tempo = weights_.tempo[0] + weights_.second_move[0] * game.MayMoveTwice(state);
    outlook.terms += terms + tempo * SignOf(board.side);
    return Graded(game, state, Blend(board, outlook), weights_);
  }

 private:
  static Score Blend(const Board& board, const Outlook& outlook);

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
