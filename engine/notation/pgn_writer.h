// Games as PGN, in the standard's export format.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/rules/position.h"

namespace tabiya {

struct PgnRecord {
  // The seven required tags are filled in where missing. Variant, SetUp and FEN are added.
  std::vector<std::pair<std::string, std::string>> tags;
  std::string result = "*";
  std::string opening_comment;
  std::vector<Step> steps;
  std::vector<std::string> comments;  // After each step; may be shorter than the steps.
};

// PGN knows no graded results, so any share above a half is a win.
std::string PgnResult(int white_points);

std::string FormatPgn(Position start, const PgnRecord& record);

}  // namespace tabiya
