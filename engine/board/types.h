// Colours, pieces and squares.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace tabiya {

enum Color : uint8_t { kWhite, kBlack };
inline constexpr std::array<Color, 2> kColors = {kWhite, kBlack};

constexpr Color operator~(Color color) { return static_cast<Color>(color ^ 1); }
constexpr int SignOf(Color color) { return color == kWhite ? 1 : -1; }
constexpr const char* NameOf(Color color) { return color == kWhite ? "White" : "Black"; }

enum PieceType : uint8_t { kPawn, kKnight, kBishop, kRook, kQueen, kKing, kNoType };
inline constexpr int kTypeCount = 6;
inline constexpr std::array<PieceType, 6> kTypesByRank = {kKing,   kQueen,  kRook,
                                                          kBishop, kKnight, kPawn};
inline constexpr std::array<PieceType, 4> kMinorsAndMajors = {kKnight, kBishop, kRook, kQueen};

constexpr char LetterOf(PieceType type) { return "PNBRQK"[type]; }
// kNoType unless `letter` is a piece's capital.
constexpr PieceType TypeOfLetter(char letter) {
  for (PieceType type : kTypesByRank) {
    if (LetterOf(type) == letter) return type;
  }
  return kNoType;
}

enum Piece : uint8_t { kNoPiece = kNoType };

constexpr Piece MakePiece(Color color, PieceType type) {
  return static_cast<Piece>(color << 3 | type);
}
constexpr PieceType TypeOf(Piece piece) { return static_cast<PieceType>(piece & 7); }
constexpr Color ColorOf(Piece piece) { return static_cast<Color>(piece >> 3); }
constexpr char LetterOf(Piece piece) { return "PNBRQK..pnbrqk"[piece]; }

// a1 is 0, b1 is 1, h8 is 63.
enum Square : uint8_t {};

inline constexpr int kFileA = 0;
inline constexpr int kFileC = 2;
inline constexpr int kFileD = 3;
inline constexpr int kFileE = 4;
inline constexpr int kFileF = 5;
inline constexpr int kFileG = 6;
inline constexpr int kFileH = 7;

constexpr Square MakeSquare(int file, int rank) { return static_cast<Square>(rank * 8 + file); }
constexpr int FileOf(Square square) { return square & 7; }
constexpr int RankOf(Square square) { return square >> 3; }
constexpr Square Offset(Square square, int offset) { return static_cast<Square>(square + offset); }

// Ranks counted from a side's own back rank, which is 0.
constexpr int RelativeRank(Color color, int rank) { return rank ^ (color * 7); }
constexpr Square RelativeSquare(Color color, int file, int rank) {
  return MakeSquare(file, RelativeRank(color, rank));
}
constexpr int Forward(Color color) { return color == kWhite ? 8 : -8; }

constexpr char FileLetter(int file) { return static_cast<char>('a' + file); }
constexpr char RankDigit(int rank) { return static_cast<char>('1' + rank); }
inline std::string NameOf(Square square) {
  return {FileLetter(FileOf(square)), RankDigit(RankOf(square))};
}
constexpr std::optional<Square> ParseSquare(absl::string_view text) {
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8') {
    return std::nullopt;
  }
  return MakeSquare(text[0] - 'a', text[1] - '1');
}

// A way to mirror a position: by colour, by wing, or both. Each is its own inverse.
struct Symmetry {
  bool flip = false;    // Exchange the colours and the ranks.
  bool mirror = false;  // Exchange the wings.

  constexpr Square operator()(Square square) const {
    return static_cast<Square>(square ^ (flip ? 56 : 0) ^ (mirror ? 7 : 0));
  }
  constexpr Color operator()(Color color) const { return flip ? ~color : color; }
  bool operator==(const Symmetry&) const = default;
};

}  // namespace tabiya
