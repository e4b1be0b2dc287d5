// The six standard fields of FEN, with hands in brackets after the board.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/board/board.h"

namespace tabiya {

// What was odd about an input that could still be read.
using Warnings = std::vector<std::string>;

enum class CastlingStyle : uint8_t {
  kNone,
  kCorners,   // From the e-file, with a rook in the corner.
  kAnyFiles,  // Chess960, in X-FEN or Shredder-FEN.
};

// A FEN that is well formed, but that no variant has judged yet.
struct Fen {
  // Castling rights are those that the board backs. En-passant squares are as written.
  Board board;
  // What follows the counters, as name=value pairs: a variant's own state.
  std::vector<std::pair<std::string, std::string>> own_fields;

  // Removes an own field and returns its value; empty if it is not there.
  std::string Take(absl::string_view name);
  // The same for a field that can only be `word`: whether it was there.
  absl::StatusOr<bool> TakeWord(absl::string_view name, absl::string_view word);
};

// Fields may be left off from the castling rights on.
absl::StatusOr<Fen> ParseFen(absl::string_view text, CastlingStyle style, Warnings& warnings);

// Castling rights are written in X-FEN: KQkq, or the rook's file if it is not the outermost.
std::string FormatFen(const Board& board);

// Squares in a row, such as "a3e3", or "-" for none.
absl::StatusOr<Bitboard> ParseSquares(absl::string_view text);
std::string FormatSquares(Bitboard squares);

// One side's hand as FEN letters, king first.
std::string FormatHand(const Board& board, Color color);

}  // namespace tabiya
