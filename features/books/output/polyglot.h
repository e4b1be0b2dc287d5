// Fabien Letouzey's Polyglot book format, which chess programs share.
#pragma once

#include "engine/book/graph.h"

namespace tabiya::book {

// `skipped` is the square that a pawn has just passed, if any. Polyglot counts it whenever a pawn
// stands ready to take, even one that may not, so the board's own square will not do.
uint64_t PolyglotKey(const Board& board, Bitboard skipped);
uint16_t PolyglotMove(Step step);

// Of a whole book of chess. The best step has a weight of 100, and the others one that falls to
// nothing at 25 centipawns worse.
absl::StatusOr<std::string> FormatPolyglot(const Graph& book);

}  // namespace tabiya::book
