// What FIDE chess says. A variant derives from OrthodoxRules and hides the members that differ;
// nothing is virtual. rules/game.h gives each member's contract.
#pragma once

#include <string>
#include <vector>

#include "engine/rules/game.h"
#include "engine/rules/setup.h"

namespace tabiya {

struct BoardState {
  Board board;
};

// Ends the turn, leaving open those of the `skipped` squares that the other side can use.
template <typename Army = OrthodoxArmy>
void PassTurn(Board& board, Bitboard skipped, const Army& army = {}) {
  board.EndTurn();
  board.checkers = CheckersOf(board, board.side, army);
  if (skipped != 0) board.en_passant = UsableEnPassant(board, skipped, army);
}

// Besides the kings there is nothing, one knight, or only bishops on one colour.
inline bool LacksMatingMaterial(const Board& board) {
  const Bitboard others = board.Occupied() ^ board.Men(kKing);
  if ((board.Men(kPawn) | board.StraightSliders()) != 0 || !MoreThanOne(board.Men(kKing)))
    return false;
  if (board.Men(kKnight) != 0) return !MoreThanOne(others);
  return OnOneColour(others);
}

// No series of moves lets `color` mate: it has a bare king; or a knight, and the other king has
// nothing but queens to hem it in; or bishops of one colour, and nothing can stand on the other.
inline bool CannotMate(const Board& board, Color color) {
  const Bitboard own = board.Men(color) & ~board.Men(kKing);
  if (own == 0) return true;
  if (own == board.Men(color, kKnight))
    return !MoreThanOne(own) && (board.Men(~color) & ~board.Men(kKing) & ~board.Men(kQueen)) == 0;
  return own == board.Men(color, kBishop) && OnOneColour(board.Men(kBishop)) &&
         (board.Men(kPawn) | board.Men(kKnight)) == 0;
}

class OrthodoxRules {
 public:
  using State = BoardState;
  static constexpr CastlingStyle kCastling = CastlingStyle::kCorners;

  static std::string StartFen() {
    return "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
  }

  static Actor ToAct(const BoardState& state) { return ActorOf(state.board.side); }
  static Stage StageOf(const BoardState& /*state*/) { return Stage::kTurnStart; }
  static void AddSteps(const BoardState& state, GenType gen_type, Bitboard origins,
                       StepList& list) {
    AddLegalMoves(state.board, gen_type, origins, list);
  }
  static void Play(BoardState& state, Step step) {
    ++state.board.clock;
    PassTurn(state.board, state.board.Move(step));
  }
  static int Odds(Step /*step*/) { return 1; }
  static uint64_t Key(const BoardState& state) { return state.board.Key(); }

  static Outcome WithoutSteps(const BoardState& state) {
    const Board& board = state.board;
    if (!board.HasKing(board.side)) return Outcome::Win(~board.side, Reason::kNoKing);
    if (board.checkers != 0) return Outcome::Win(~board.side, Reason::kCheckmate);
    return Outcome::Draw(Reason::kStalemate);
  }
  static int WinPoints() { return kFullPoints; }
  static bool IsDead(const BoardState& state) {
    return LacksMatingMaterial(state.board) && !state.board.HasHands();
  }
  static bool LacksWinningMaterial(const BoardState& state, Color color) {
    return !state.board.HasHands() && CannotMate(state.board, color);
  }
  static Outcome Drawn(const BoardState& /*state*/, Reason reason) { return Outcome::Draw(reason); }

  static bool IsKnownTerminal(const BoardState& /*state*/) { return false; }
  static bool MayMoveTwice(const BoardState& /*state*/) { return false; }
  static int TimePercent(const BoardState& /*state*/) { return 100; }
  static void PlayNullMove(BoardState& state) { state.board.EndTurn(); }
  template <typename Function>
  static auto WithArmy(const BoardState& /*state*/, Function function) {
    return function(OrthodoxArmy{});
  }

  template <std::derived_from<BoardState> S>
  static S Transformed(S state, Symmetry symmetry) {
    state.board = state.board.Transformed(symmetry);
    return state;
  }
  static bool HasSymmetry(const BoardState& state, Symmetry symmetry) {
    return !symmetry.mirror || state.board.castling_rooks == 0;
  }
  static int LeastMoveNumber(const BoardState& /*state*/) { return 1; }

  static std::string OwnFields(const BoardState& /*state*/) { return ""; }
  static std::string Suffix(Step /*step*/) { return ""; }
  static std::vector<std::string> Remarks(const BoardState& /*state*/) { return {}; }
};

}  // namespace tabiya
