// Fabien Letouzey's Polyglot book format, which chess programs share.
#pragma once

#include <string>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya::book {

// A file is these, big-endian and in the order of their keys.
struct PolyglotEntry {
  static constexpr size_t kBytes = 16;

  uint64_t key = 0;
  uint16_t move = 0;
  uint16_t weight = 0;

  static PolyglotEntry Parse(absl::string_view bytes);
  std::string Bytes() const;
};

// `skipped` is the square that a pawn has just passed, if any. Polyglot counts it whenever a pawn
// stands ready to take, even one that may not, so the board's own square will not do.
uint64_t PolyglotKey(const Board& board, Bitboard skipped);
uint64_t PolyglotKeyAfter(const Board& board, Step step);
// Every key that a position can have when the step that led to it is unknown.
std::vector<uint64_t> PolyglotKeysOf(const Board& board);

uint16_t PolyglotMove(Step step);

}  // namespace tabiya::book
