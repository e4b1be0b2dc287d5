// Games as PGN, in the standard's export format.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

struct PgnLine {
  // What follows a step.
  struct Note {
    int glyph = 0;  // A numeric annotation glyph, such as 2 for a mistake.
    std::string comment;
    std::vector<PgnLine> variations;  // In place of the step.
  };

  std::string opening_comment;
  std::vector<Step> steps;
  std::vector<Note> notes;  // May be fewer than the steps.
};

struct PgnRecord {
  // The seven required tags are filled in where missing. Variant, SetUp and FEN are added.
  std::vector<std::pair<std::string, std::string>> tags;
  std::string result = "*";
  PgnLine line;
};

// PGN knows no graded results, so any share above a half is a win.
std::string PgnResult(int white_points);

std::string FormatPgn(Position start, const PgnRecord& record);

}  // namespace tabiya
