// Adds remarks to a game as its owner wrote it, and takes nothing away but old evaluations.
#pragma once

#include <optional>
#include <span>

#include "engine/notation/pgn_parser.h"
#include "engine/notation/pgn_writer.h"

namespace tabiya {

// On one step.
struct Remarks {
  std::string eval;  // A whole [%eval] command, or empty.
  int glyph = 0;
  std::vector<std::string> sentences;
  std::optional<PgnLine> better;
};

// `written` may have fewer steps than the game. `annotator` joins any that it names.
PgnRecord Annotated(const Position& game, const PgnGame& written, std::span<const Remarks> remarks,
                    const std::string& annotator);

}  // namespace tabiya
