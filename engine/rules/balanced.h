// Balanced Chess: two restricted moves a turn until the first check, and three ways to win.
#pragma once

#include <optional>

#include "engine/rules/two_moves.h"

namespace tabiya {

class Balanced : public TwoMoveRules {
 public:
  struct State : TwoMoveState {
    bool double_phase = true;  // Nobody has given check.
    Bitboard moved = 0;        // The pieces that may not make the second move.
  };

  static Variant Describe();
  static absl::StatusOr<Balanced> Create(const Options& options);
  absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) const;

  void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const {
    if (state.second) {
      AddSecondMoves(state, gen_type, origins, list);
    } else if (!IsKnownTerminal(state)) {
      AddLegalMoves(state.board, gen_type, origins, list);
    }
  }
  void Play(State& state, Step step) const;
  static uint64_t Key(const State& state) {
    return state.board.Key(TurnBits(state, MayMoveTwice(state)) << 1 |
                           (state.double_phase ? 1 : 0)) ^
           state.moved * kGoldenGamma;
  }

  // The side that has bared the other's king. Of two bare kings, the side to move did so first.
  static std::optional<Color> Barer(const Board& board) {
    for (Color color : {board.side, ~board.side}) {
      if (!MoreThanOne(board.Men(~color))) return color;
    }
    return std::nullopt;
  }
  // The winner's points for checkmate, stalemate or a bare king.
  int PointsFor(Reason reason) const {
    return points_[reason == Reason::kCheckmate ? 0 : reason == Reason::kStalemate ? 1 : 2];
  }
  int WinPoints() const { return PointsFor(Reason::kCheckmate); }
  Outcome WithoutSteps(const State& state) const;
  static bool IsDead(const State& state) {
    return state.board.Occupied() == state.board.Men(kKing);
  }
  // A king alone can give stalemate.
  static bool LacksWinningMaterial(const State& /*state*/, Color /*color*/) { return false; }
  Outcome Drawn(const State& state, Reason reason) const {
    const std::optional<Color> barer = Barer(state.board);
    return barer ? Win(*barer, Reason::kBareKing) : Outcome::Draw(reason);
  }

  bool IsKnownTerminal(const State& state) const {
    return bare_king_ends_ && !state.second && Barer(state.board);
  }
  static bool MayMoveTwice(const State& state) {
    return state.double_phase && !state.second && !IsFirstTurn(state.board);
  }
  static int TimePercent(const State& state) {
    return MayMoveTwice(state) || state.second ? 50 : 100;
  }
  // A capture ends the turn, so it is answered as in chess.
  Tactics TacticsOf(const State& state) const {
    Tactics tactics = ChessTactics(state.board);
    tactics.single_moves = !MayMoveTwice(state);
    tactics.strikes = MayMoveTwice(state) && !different_men_;
    return tactics;
  }

  static State Transformed(State state, Symmetry symmetry) {
    state.moved = tabiya::Transformed(state.moved, symmetry);
    return TwoMoveRules::Transformed(state, symmetry);
  }
  static bool HasSymmetry(const State& state, Symmetry symmetry) {
    return OrthodoxRules::HasSymmetry(state, symmetry) &&
           !(symmetry.flip && LeastMoveNumber(state) == 1);
  }
  static int LeastMoveNumber(const State& state) {
    return state.double_phase && IsFirstTurn(state.board) ? 1 : 2;
  }

  static std::string OwnFields(const State& state);
  static std::vector<std::string> Remarks(const State& state);

 private:
  static void AddSecondMoves(const State& state, GenType gen_type, Bitboard origins,
                             StepList& list);
  static bool HasSecondMove(const State& state);
  Outcome Win(Color winner, Reason reason) const {
    return Outcome::Win(winner, reason, PointsFor(reason));
  }

  std::array<int, 3> points_{};
  bool bare_king_ends_ = false;
  bool different_men_ = true;
};

}  // namespace tabiya
