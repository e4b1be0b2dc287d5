// How the two sides of a Chess+ game entered their pieces.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya::theory {

// A piece that is in hand when this turn begins counts as kept there.
inline constexpr int kLateTurn = 15;
inline constexpr int kPawnTakes = 3;

struct Entry {
  PieceType type = kKing;
  int file = 0;  // Mirrored if need be, so that the side's king enters on the e to h files.
  int turn = 0;  // The side's own, from 1.
  int push = 0;  // 0, 1, 2 or kPawnTakes.
};

// A move of a piece or pawn on the board, as White would write it with the king on the e to h
// files.
struct EarlyMove {
  PieceType type = kPawn;
  int from_file = 0;  // Of a pawn that takes.
  int file = 0;
  int rank = 0;
  bool takes = false;

  auto operator<=>(const EarlyMove&) const = default;
};

struct Entering {
  std::vector<Entry> entries;
  std::vector<EarlyMove> moves;  // Before kLateTurn.
  bool mirrored = false;
  int turns = 0;          // How many it played.
  bool stranded = false;  // It ended with a piece in hand and no pawn left to enter behind.

  // Null if there is none.
  const Entry* First(PieceType type) const;
  int Count(PieceType type) const;
  // Nothing if the game was over by kLateTurn.
  std::optional<bool> KeptAPiece() const;
  // The file of the first pawn that goes two squares as a piece other than the king enters, in the
  // first four turns. It decides where the side will play.
  std::optional<int> Lever() const;
  // The pieces and their true files, if all eight entered.
  std::optional<std::string> SetUp() const;
};

struct Game {
  std::array<Entering, 2> sides;
  int white_points = 0;
  bool lost_kingless = false;
  uint64_t digest = 0;  // Of the steps.
};

inline RuleSet ChessPlus() { return RuleSet::Parse("chessplus").value(); }

// Fails unless it is a game of Chess+ from the start.
absl::Status CheckIsWholeGame(const Position& end);
Game GameOf(const Position& end, int white_points);

}  // namespace tabiya::theory
