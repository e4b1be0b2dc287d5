// What the evaluation knows of each variant beyond the men on the board. A variant that has no
// overload here is valued as chess with pieces in hand.
#pragma once

#include <array>

#include "engine/eval/score.h"
#include "engine/eval/weights.h"
#include "engine/rules/registry.h"

namespace tabiya {

// How much each type adds to the middlegame.
inline constexpr std::array<int, kTypeCount> kPhaseOf = {0, 1, 1, 2, 4, 0};

struct Outlook {
  Tapered terms;  // For White.
  int phase_in_hand = 0;
  int percent = 100;          // How much of the sum counts, beside a net.
  bool chess_endings = true;  // Whether material that draws in chess draws here.
};

Outlook OutlookOfHands(const Board& board, const Weights& weights);

inline Outlook OutlookOf(const OrthodoxRules& /*game*/, const BoardState& state,
                         const Weights& weights) {
  return state.board.HasHands() ? OutlookOfHands(state.board, weights) : Outlook();
}
inline Outlook OutlookOf(const Balanced& /*game*/, const Balanced::State& /*state*/,
                         const Weights& /*weights*/) {
  return {.chess_endings = false};
}
Outlook OutlookOf(const ChessPlus& game, const ChessPlus::State& state, const Weights& weights);
Outlook OutlookOf(const AntiPreChess& game, const AntiPreChess::State& state,
                  const Weights& weights);
Outlook OutlookOf(const Delay& game, const Delay::State& state, const Weights& weights);

// What is left for the terms to add to a net's judgement.
inline Outlook OutlookBesideNet(const OrthodoxRules& /*game*/, const BoardState& state,
                                const Weights& /*weights*/) {
  return {.chess_endings = !state.board.HasHands()};
}
inline Outlook OutlookBesideNet(const Balanced& game, const Balanced::State& state,
                                const Weights& weights) {
  return OutlookOf(game, state, weights);
}
Outlook OutlookBesideNet(const AntiPreChess& game, const AntiPreChess::State& state,
                         const Weights& weights);
Outlook OutlookBesideNet(const Delay& game, const Delay::State& state, const Weights& weights);

// White's `score`, kept among the results that the game can still have.
inline Score Graded(const OrthodoxRules& /*game*/, const BoardState& /*state*/, Score score,
                    const Weights& /*weights*/) {
  return score;
}
Score Graded(const Balanced& game, const Balanced::State& state, Score score,
             const Weights& weights);
Score Graded(const Delay& game, const Delay::State& state, Score score, const Weights& weights);

}  // namespace tabiya
