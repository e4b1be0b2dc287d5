// Standard algebraic notation, extended to every variant's steps: N@g1,g4, R@a1=NF, e4!, +2.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "engine/rules/position.h"

namespace tabiya {

// `position` is changed on the way and restored.
std::string FormatSan(Position& position, Step step);

// The steps of a line from `position`, with move numbers: "12... Nf6 13. e5".
std::string FormatSanLine(Position position, std::span<const Step> steps);

// The move number that is due before the next step: "12.", "12..." or nothing. Black's is written
// when `resuming` a line, or if White's turn had several steps.
std::string MoveNumberBefore(const Position& position, bool resuming);

// Reads a step as people write it: SAN with or without marks, long algebraic, figurines, zeros for
// castling, or coordinates.
absl::StatusOr<Step> ParseStep(const Position& position, absl::string_view text);

struct MarkedStep {
  Step step;
  std::string marks;  // What follows it in its word, such as "+!?".
};
absl::StatusOr<MarkedStep> ParseMarkedStep(const Position& position, absl::string_view text);

// A turn that is passed, as analysts write it.
bool IsNullMove(absl::string_view text);

// Whether it is a move in another language than English, such as Sf3 or e8D.
bool HasForeignPieceLetter(absl::string_view text);

// Word processors and web pages turn hyphens into dashes.
std::string WithPlainDashes(absl::string_view text);

}  // namespace tabiya
