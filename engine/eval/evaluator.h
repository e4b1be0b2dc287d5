// The static evaluation: a net, with the classical terms for what it has not learnt; or those
// alone.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/eval/endgame.h"
#include "engine/eval/men.h"
#include "engine/eval/score.h"
#include "engine/eval/variants.h"
#include "engine/net/accumulator.h"
#include "engine/net/variant_inputs.h"
#include "engine/rules/game.h"

namespace tabiya {

// How much of the judgement of a board is left to the classical terms, out of kWhollyStrange. Nets
// learn from games, where nobody has a dozen pawns or five knights.
inline constexpr int kWhollyStrange = 3;
int Strangeness(const Board& board);

// Whether one side has a bare king and the other the pieces to mate it, which is a matter of
// technique and not of judgement.
bool IsKingHunt(const Board& board);

// The terms, blended between middlegame and endgame by material.
Score Taper(const Board& board, const Outlook& outlook);

// For one thread. Twins under symmetry get the same value.
class Evaluator {
 public:
  // With no net, the evaluation is the classical one. Both arguments must outlive it.
  Evaluator(const Weights& weights, const Net* net) : weights_(weights) {
    if (net != nullptr) net_.emplace(*net);
  }

  // For White.
  template <Game G>
  Score operator()(const G& game, const typename G::State& state) {
    return Graded(game, state, net_ ? ByNet(game, state) : Classical(game, state), weights_);
  }

 private:
  // Added to a king hunt, so that it ranks above the positions that lead to it.
  static constexpr Score kKnownWin = 1500;

  template <Game G>
  Score ByNet(const G& game, const typename G::State& state) {
    const Board& board = state.board;
    if (IsKingHunt(board))
      return Classical(game, state) + (Several(board.Men(kWhite)) ? kKnownWin : -kKnownWin);
    const Outlook outlook = OutlookBesideNet(game, state, weights_);
    const int strange = Strangeness(board);
    const Score classical = strange == 0 ? 0 : Classical(game, state) * outlook.percent / 100;
    if (strange == kWhollyStrange) return classical;
    const std::optional<OwnInputs> own = InputsOf(game, state);
    const Score score =
        FinishNet(board, (*net_)(board, own ? &*own : nullptr) * SignOf(board.side), outlook);
    return score + (classical - score) * strange / kWhollyStrange;
  }

  template <Game G>
  [[gnu::noinline]] Score Classical(const G& game, const typename G::State& state) {
    const Board& board = state.board;
    if (!pawns_) pawns_.emplace(weights_);
    const Tapered terms = game.WithArmy(state, [&](const auto& army) {
      return EvaluateMen(board, army, pawns_->Get(board), weights_);
    });
    Outlook outlook = OutlookOf(game, state, weights_);
    const Tapered tempo = weights_.tempo[0] + weights_.second_move[0] * game.MayMoveTwice(state);
    outlook.terms += terms + tempo * SignOf(board.side);
    return FinishClassical(board, outlook);
  }

  static Score FinishNet(const Board& board, Score score, const Outlook& outlook);
  static Score FinishClassical(const Board& board, const Outlook& outlook);

  const Weights& weights_;
  std::optional<Accumulator> net_;
  std::optional<PawnCache> pawns_;  // A net seldom needs it.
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
