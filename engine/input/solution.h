// What a test suite expects of a search, by the EPD operations bm, am and dm.
#pragma once

#include <optional>
#include <vector>

#include "engine/notation/epd.h"
#include "engine/rules/position.h"

namespace tabiya {

class Solution {
 public:
  // Each operand that cannot be read gets a warning.
  Solution(const Position& position, const std::vector<Operation>& operations, Warnings& warnings);

  // `mate` is for the side to move. Nothing if the record expects nothing, or if the answer depends
  // on an operand that cannot be read.
  std::optional<bool> IsMetBy(std::optional<Step> best, std::optional<int> mate) const;

 private:
  struct Steps {
    std::vector<Step> known;
    bool incomplete = false;
  };

  std::optional<Steps> best_;
  std::optional<Steps> avoided_;
  std::optional<int> mate_;
};

}  // namespace tabiya
