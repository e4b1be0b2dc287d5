// What the evaluation knows of each variant beyond the pieces on the board. A variant that has no
// overload here is valued as chess with pieces in hand.
#pragma once

#include <array>

#include "engine/eval/score.h"
#include "engine/eval/weights.h"
#include "engine/rules/registry.h"

namespace tabiya {

// How much each type adds to the middlegame.
inline constexpr std::array<int, kTypeCount> kPhaseOf = {0, 1, 1, 2, 4, 0};

// What a variant adds to the evaluation, and how it scales it.
struct VariantTerms {
  Tapered terms;  // For White.
  int phase_in_hand = 0;
  int percent = 100;          // How much of the sum counts, beside a net.
  bool chess_endings = true;  // Whether material that draws in chess draws here.
};

VariantTerms VariantTermsOfHands(const Board& board, const Weights& weights);

inline VariantTerms VariantTermsOf(const OrthodoxRules& /*game*/, const BoardState& state,
                                   const Weights& weights) {
  return state.board.HasHands() ? VariantTermsOfHands(state.board, weights) : VariantTerms();
}
inline VariantTerms VariantTermsOf(const Chess& game, const BoardState& /*state*/,
                                   const Weights& /*weights*/) {
  return {.chess_endings = !game.stalemate_wins()};
}
inline VariantTerms VariantTermsOf(const Balanced& /*game*/, const Balanced::State& /*state*/,
                                   const Weights& /*weights*/) {
  return {.chess_endings = false};
}
VariantTerms VariantTermsOf(const ChessPlus& game, const ChessPlus::State& state,
                            const Weights& weights);
VariantTerms VariantTermsOf(const AntiPreChess& game, const AntiPreChess::State& state,
                            const Weights& weights);
VariantTerms VariantTermsOf(const Delay& game, const Delay::State& state, const Weights& weights);

// What is left for the terms to add to a net's evaluation.
inline VariantTerms VariantTermsWithNet(const OrthodoxRules& /*game*/, const BoardState& state,
                                        const Weights& /*weights*/) {
  return {.chess_endings = !state.board.HasHands()};
}
inline VariantTerms VariantTermsWithNet(const Chess& game, const BoardState& state,
                                        const Weights& weights) {
  return VariantTermsOf(game, state, weights);
}
inline VariantTerms VariantTermsWithNet(const Balanced& game, const Balanced::State& state,
                                        const Weights& weights) {
  return VariantTermsOf(game, state, weights);
}
VariantTerms VariantTermsWithNet(const AntiPreChess& game, const AntiPreChess::State& state,
                                 const Weights& weights);
VariantTerms VariantTermsWithNet(const Delay& game, const Delay::State& state,
                                 const Weights& weights);

// White's `score`, kept among the results that the game can still have.
inline Score AdjustForVariant(const OrthodoxRules& /*game*/, const BoardState& /*state*/,
                              Score score, const Weights& /*weights*/) {
  return score;
}
Score AdjustForVariant(const Balanced& game, const Balanced::State& state, Score score,
                       const Weights& weights);
Score AdjustForVariant(const Delay& game, const Delay::State& state, Score score,
                       const Weights& weights);

}  // namespace tabiya
