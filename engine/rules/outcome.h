// Who acts, and how games end.
#pragma once

#include <array>
#include <cstdint>

#include "engine/board/types.h"

namespace tabiya {

enum class Actor : uint8_t { kWhite, kBlack, kChance };

constexpr Actor ActorOf(Color color) { return static_cast<Actor>(color); }
constexpr const char* NameOf(Actor actor) {
  return std::array{"white", "black", "chance"}[static_cast<int>(actor)];
}

enum class Reason : uint8_t {
  kCheckmate,
  kStalemate,
  kNoKing,
  kDeadPosition,
  kFiftyMoves,
  kRepetition,
  kBareKing,
  kKingCaptured,
};

constexpr const char* NameOf(Reason reason) {
  return std::array{
      "checkmate",   "stalemate",  "no_king",   "dead_position",
      "fifty_moves", "repetition", "bare_king", "king_captured"}[static_cast<int>(reason)];
}

// A game is worth ten points, so that graded results are whole numbers.
inline constexpr int kFullPoints = 10;
inline constexpr int kDrawPoints = 5;

struct Outcome {
  Reason reason;
  int white_points;

  static constexpr Outcome Draw(Reason reason) { return {reason, kDrawPoints}; }
  static constexpr Outcome Win(Color winner, Reason reason, int points = kFullPoints) {
    return {reason, winner == kWhite ? points : kFullPoints - points};
  }

  constexpr int PointsOf(Color color) const {
    return color == kWhite ? white_points : kFullPoints - white_points;
  }
  constexpr double WhiteScore() const { return white_points / double{kFullPoints}; }
  bool operator==(const Outcome&) const = default;
};

}  // namespace tabiya
