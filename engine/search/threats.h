// Threats: where the side to move can lose a piece, and where it can threaten to win one.
#pragma once

#include <array>

#include "engine/board/army.h"
#include "engine/rules/game.h"

namespace tabiya {

// A set of squares for each type of piece. That of kNoType is empty.
using SquaresByType = std::array<Bitboard, kNoType + 1>;

struct Threats {
  Bitboard attacked = 0;  // By the opponent.
  // Where a piece is lost even if it is defended: in chess, where a lesser one attacks it.
  SquaresByType losing{};
};

template <typename Army>
Bitboard AttacksOfAll(const Board& board, const Army& army, PieceType type, Bitboard origins) {
  Bitboard attacks = 0;
  for (Square from : SquaresOf(origins)) attacks |= army.Attacks(type, from, board.Occupied());
  return attacks;
}

template <Game G>
Threats ThreatsOf(const G& game, const typename G::State& state) {
  const Board& board = state.board;
  const Tactics tactics = game.TacticsOf(state);
  const Bitboard enemies = board.Men(~board.side) & tactics.capturers;
  Threats threats;
  SquaresByType& losing = threats.losing;
  game.WithArmy(state, [&](const auto& army) {
    const auto by = [&](PieceType type) {
      return AttacksOfAll(board, army, type, enemies & board.Men(type));
    };
    losing[kKnight] = losing[kBishop] = PawnAttacks(~board.side, enemies & board.Men(kPawn));
    losing[kRook] = losing[kKnight] | by(kKnight) | by(kBishop);
    losing[kQueen] = losing[kRook] | by(kRook);
    threats.attacked = losing[kQueen] | by(kQueen);
  });
  if (board.HasKing(~board.side)) threats.attacked |= KingAttacks(board.King(~board.side));
  if (tactics.hit_and_run) std::fill_n(losing.begin(), kKing, threats.attacked);
  if (tactics.king_capture) losing[kKing] = threats.attacked;
  return threats;
}

// Where a knight, bishop, rook or queen of the side to move would give a direct check.
template <Game G>
SquaresByType CheckSquaresOf(const G& game, const typename G::State& state) {
  const Board& board = state.board;
  SquaresByType squares{};
  game.WithArmy(state, [&](const auto& army) {
    for (PieceType type : kMinorsAndMajors)
      squares[type] = AttacksOfAll(board, army, type, board.Men(~board.side, kKing));
  });
  return squares;
}

// Where a pawn or piece of the side to move would attack a more valuable one.
inline SquaresByType StrikeSquaresOf(const Board& board) {
  const Color them = ~board.side;
  const Bitboard queens = board.Men(them, kQueen);
  const Bitboard majors = queens | board.Men(them, kRook);
  const OrthodoxArmy army;
  SquaresByType squares{};
  squares[kPawn] = PawnAttacks(them, majors | board.Men(them, kKnight) | board.Men(them, kBishop));
  squares[kKnight] = AttacksOfAll(board, army, kKnight, majors);
  squares[kBishop] = AttacksOfAll(board, army, kBishop, majors);
  squares[kRook] = AttacksOfAll(board, army, kRook, queens);
  return squares;
}

// Whether a step is a move to one of the squares of its piece's type.
inline bool MovesTo(const SquaresByType& squares, const Board& board, Step step) {
  return step.IsMove() && Has(squares[TypeOf(board.At(step.from()))], step.to());
}

// Whether a step moves the king off a square on which it could be taken.
inline bool IsKingsFlight(const Threats& threats, const Board& board, Step step) {
  return step.IsMove() && Has(threats.losing[kKing] & board.Men(kKing), step.from());
}

}  // namespace tabiya
