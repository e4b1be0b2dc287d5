// Chess+: pieces enter the game behind their own pawns, which may move in the same step.
#pragma once

#include <limits>

#include "engine/rules/orthodox.h"
#include "engine/rules/placement.h"

namespace tabiya {

class ChessPlus : public OrthodoxRules {
 public:
  static constexpr CastlingStyle kCastling = CastlingStyle::kNone;

  static Variant Describe();
  static absl::StatusOr<ChessPlus> Create(const Options& options);
  static std::string StartFen() { return kPawnsOnlyFen; }
  static absl::StatusOr<State> Read(Fen& fen, Warnings& warnings);

  // The vacant first-rank squares behind a side's own pawns.
  static Bitboard EntrySquares(const Board& board, Color color) {
    return Ahead(~color, board.Men(color, kPawn) & RankSquares(color, 1)) & ~board.Occupied();
  }

  void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const {
    const Board& board = state.board;
    if (board.HasKing(board.side)) AddLegalMoves(board, gen_type, origins, list);
    if (board.HasHand(board.side)) AddEntries(board, gen_type, origins, list);
  }
  static void Play(State& state, Step step);

  // With no pawns nothing can enter, so the hands do not count.
  static bool IsDead(const State& state) { return LacksMatingMaterial(state.board); }
  static bool IsKnownTerminal(const State& state) {
    return !state.board.HasKing(state.board.side) &&
           EntrySquares(state.board, state.board.side) == 0;
  }
  // A side whose king has not entered can only enter, so only the pawns of its entries capture.
  static Tactics TacticsOf(const State& state) {
    const Board& board = state.board;
    Tactics tactics = ChessTactics(board);
    for (Color color : kColors) {
      if (board.HasKing(color)) continue;
      tactics.capturers &= ~board.Men(color) | Ahead(color, EntrySquares(board, color));
      if (color == board.side) tactics.passing_is_worse = false;
    }
    return tactics;
  }

  bool HasSymmetry(const State& state, Symmetry symmetry) const {
    return !symmetry.flip ||
           (!DeadlineMatters(state.board) && !DeadlineMatters(state.board.Transformed(symmetry)));
  }
  int LeastMoveNumber(const State& state) const {
    return DeadlineMatters(state.board) ? std::min(state.board.move_number, king_by_) : 1;
  }

 private:
  void AddEntries(const Board& board, GenType gen_type, Bitboard origins, StepList& list) const;
  // Whether a side could otherwise still be entering other pieces when its king is due.
  bool DeadlineMatters(const Board& board) const;

  int king_by_ = std::numeric_limits<int>::max();
  bool opposite_bishops_ = false;
};

}  // namespace tabiya
