// What the search may assume in a state. Each game says it for itself, and what it leaves out is
// not assumed.
#pragma once

#include "engine/board/board.h"

namespace tabiya {

struct Tactics {
  // A capture happens at once and the opponent may answer it, so an exchange on one square says
  // what it wins.
  bool exchanges = false;
  // The opponent acts next after a quiet move, so such a move can be judged by itself.
  bool single_moves = false;
  // Losing the whole turn is worse than the best step, and leaves a state that the rules allow.
  bool passing_is_worse = false;
  // The pieces and pawns, of both sides, that are free to capture.
  Bitboard capturers = 0;

  // The piece that moves now may move again, and so take whatever it comes to attack.
  bool strikes = false;
  // The opponent can capture and retreat in one turn, so it is no use to defend a piece.
  bool hit_and_run = false;
  // There is no check: a king that is attacked is not made to move, and can be taken.
  bool king_capture = false;
  // A quiet step that changes the material on the board, and so belongs in quiescence.
  Step forcing = Step::None();
};

// For the games, and the parts of games, that play like chess.
inline Tactics ChessTactics(const Board& board) {
  // With only king and pawns, zugzwang is too common.
  const bool has_pieces = (board.Men(board.side) & ~board.Men(kPawn) & ~board.Men(kKing)) != 0;
  return {.exchanges = true,
          .single_moves = true,
          .passing_is_worse = has_pieces,
          .capturers = kEverySquare};
}

}  // namespace tabiya
