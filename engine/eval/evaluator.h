// The static evaluation: a net, with the classical terms for what it has not learnt; or those
// alone.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/eval/endgame.h"
#include "engine/eval/pieces.h"
#include "engine/eval/score.h"
#include "engine/eval/variants.h"
#include "engine/net/accumulator.h"
#include "engine/net/variant_inputs.h"
#include "engine/rules/game.h"

namespace tabiya {

// The pieces and pawns beyond what games have, up to kMaxExcessMaterial. Nets learn from games,
// where nobody has a dozen pawns or five knights, so this share of the evaluation is left to the
// classical terms.
inline constexpr int kMaxExcessMaterial = 3;
int ExcessMaterial(const Board& board);

// Whether one side has a bare king and the other the pieces to mate it, which is left to the mop-up
// evaluation.
bool IsMopUp(const Board& board);

// Tapered evaluation: the terms, blended between middlegame and endgame by the game phase.
Score Taper(const Board& board, const VariantTerms& extra);

// For one thread. Mirrored positions get the same value.
class Evaluator {
 public:
  // With no net, the evaluation is the classical one. Both arguments must outlive it.
  Evaluator(const Weights& weights, const Net* net) : weights_(weights) {
    if (net != nullptr) net_.emplace(*net);
  }

  // For White.
  template <Game G>
  Score operator()(const G& game, const typename G::State& state) {
    return AdjustForVariant(game, state, net_ ? ByNet(game, state) : Classical(game, state),
                            weights_);
  }

 private:
  // Added to a mop-up position, so that it ranks above the positions that lead to it.
  static constexpr Score kKnownWin = 1500;

  template <Game G>
  Score ByNet(const G& game, const typename G::State& state) {
    const Board& board = state.board;
    if (IsMopUp(board))
      return Classical(game, state) + (MoreThanOne(board.Men(kWhite)) ? kKnownWin : -kKnownWin);
    const VariantTerms extra = VariantTermsWithNet(game, state, weights_);
    const int excess = ExcessMaterial(board);
    const Score classical = excess == 0 ? 0 : Classical(game, state) * extra.percent / 100;
    if (excess == kMaxExcessMaterial) return classical;
    const std::optional<VariantInputs> own = InputsOf(game, state);
    const Score score =
        FinishNet(board, (*net_)(board, own ? &*own : nullptr) * SignOf(board.side), extra);
    return score + (classical - score) * excess / kMaxExcessMaterial;
  }

  template <Game G>
  [[gnu::noinline]] Score Classical(const G& game, const typename G::State& state) {
    const Board& board = state.board;
    if (!pawns_) pawns_.emplace(weights_);
    const Tapered terms = game.WithArmy(state, [&](const auto& army) {
      return EvaluatePieces(board, army, pawns_->Get(board), weights_);
    });
    VariantTerms extra = VariantTermsOf(game, state, weights_);
    const Tapered tempo = weights_.tempo[0] + weights_.second_move[0] * game.MayMoveTwice(state);
    extra.terms += terms + tempo * SignOf(board.side);
    return FinishClassical(board, extra);
  }

  static Score FinishNet(const Board& board, Score score, const VariantTerms& extra);
  static Score FinishClassical(const Board& board, const VariantTerms& extra);

  const Weights& weights_;
  std::optional<Accumulator> net_;
  std::optional<PawnHashTable> pawns_;  // A net seldom needs it.
};

// An evaluation for `side`, moved towards the result that the fifty-move rule would give. The clock
// is not part of a state's key, so this is applied after the transposition table.
template <Game G>
Score DampByFiftyMoveClock(const G& game, const typename G::State& state, Color side, Score score) {
  const Score drawn = ScoreOfPoints(game.Drawn(state, Reason::kFiftyMoves).PointsOf(side), 0);
  if (IsDecisive(drawn)) return score;
  return drawn + (score - drawn) * (256 - std::min<int>(state.board.clock, kFiftyMoveClock)) / 256;
}

}  // namespace tabiya
