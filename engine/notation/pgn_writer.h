// Games as PGN, in the standard's export format.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/notation/pgn_token.h"
#include "engine/rules/position.h"

namespace tabiya {

struct PgnLine {
  // What follows a step.
  struct Note {
    std::vector<int> glyphs;  // Numeric annotation glyphs, such as 2 for a mistake.
    std::string comment;
    std::vector<PgnToken> kept;       // From a game that was read.
    std::vector<PgnLine> variations;  // In place of the step.
  };

  std::string opening_comment;
  std::vector<Step> steps;
  std::vector<Note> notes;     // May be fewer than the steps.
  std::vector<PgnToken> kept;  // Before the first step.
};

struct PgnRecord {
  // The seven required tags are filled in where missing. Variant, SetUp and FEN are added.
  PgnTags tags;
  std::string result = "*";
  PgnLine line;
  // From a game that was read. All are written, in place of those of their names.
  PgnTags kept_tags;
};

// PGN knows no graded results, so any share above a half is a win.
std::string PgnResult(int white_points);

std::string FormatPgn(Position start, const PgnRecord& record);

}  // namespace tabiya
