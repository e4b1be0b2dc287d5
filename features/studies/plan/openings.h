// The start and the listed openings of a study's games.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/rules/position.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

inline constexpr int kMaxOpenings = 1000;

struct Openings {
  // An error begins with the field at fault, as in "openings[2]: ".
  static absl::StatusOr<Openings> Of(const v1::Study::Group& group, const RuleSet& rule_set);

  std::string fen;                 // Empty if the group has neither a start nor openings.
  std::vector<std::string> lines;  // In coordinates.
};

}  // namespace tabiya::study
