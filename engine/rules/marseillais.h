// Marseillais chess: two moves a turn, unless the first gives check.
#pragma once

#include "engine/rules/two_moves.h"

namespace tabiya {

class Marseillais : public TwoMoveRules {
 public:
  using State = TwoMoveState;

  static Variant Describe();
  static absl::StatusOr<Marseillais> Create(const Options& options);
  absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) const;

  // With no legal second move the game is a stalemate, which the orthodox rule finds by itself.
  void Play(State& state, Step step) const;
  uint64_t Key(const State& state) const {
    return state.board.Key(TurnBits(state, MayMoveTwice(state)));
  }

  bool MayMoveTwice(const State& state) const { return !state.second && !HasOneMove(state.board); }
  // Games are short, and the search for a first move has all but chosen the second.
  static int TimePercent(const State& state) { return state.second ? 25 : 150; }
  Tactics TacticsOf(const State& state) const {
    Tactics tactics = ChessTactics(state.board);
    tactics.strikes = MayMoveTwice(state);
    tactics.exchanges = tactics.single_moves = !tactics.strikes;
    tactics.hit_and_run = true;
    return tactics;
  }

  bool HasSymmetry(const State& state, Symmetry symmetry) const {
    return OrthodoxRules::HasSymmetry(state, symmetry) &&
           !(symmetry.flip && HasOneMove(state.board));
  }
  int LeastMoveNumber(const State& state) const { return HasOneMove(state.board) ? 1 : 2; }

 private:
  bool HasOneMove(const Board& board) const { return short_opening_ && IsFirstTurn(board); }

  bool short_opening_ = true;
};

}  // namespace tabiya
