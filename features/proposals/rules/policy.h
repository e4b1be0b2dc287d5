// An event's published filter on proposals, as a TOML file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/rules/position.h"

namespace tabiya {

class Policy {
 public:
  static constexpr size_t kMaxBytes = 64 << 10;

  struct Breach {
    std::string rule;  // As TABLE.KEY.
    std::string reason;
  };

  // A rule that is left out bars nothing. A mistake is named with its line.
  static absl::StatusOr<Policy> Parse(absl::string_view toml);
  // "permissive", "tournament", or else TOML.
  static absl::StatusOr<Policy> Named(const std::string& name_or_toml);
  // The text of "permissive" or "tournament", or else of the file at that path, which must parse.
  static absl::StatusOr<std::string> Read(const std::string& name_or_path);

  std::vector<Breach> Screen(const Position& proposal) const;
  // The proposal that `position` makes, or an error that names each rule broken.
  absl::StatusOr<Position> Admit(const Position& position) const;

 private:
  std::map<std::string, int> settings_;  // By rule. A ban is 1.
};

}  // namespace tabiya
