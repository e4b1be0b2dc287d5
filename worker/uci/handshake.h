// The UCI handshake: what an outside engine says of itself in answer to `uci`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/rules/rule_set.h"

namespace tabiya::uci {

// Values by the engine's own spelling of each option's name.
using Settings = std::map<std::string, std::string>;

class Handshake {
 public:
  // Takes in one line, and passes over those that it does not know.
  void Parse(absl::string_view line);

  const std::string& title() const { return title_; }
  // Those of Tabiya's that the engine plays.
  std::vector<std::string> Variants() const;

  // Sets an option for a job. Only numbers, switches and choices may be set: text could be a path.
  absl::Status Set(const std::string& name, const std::string& value, Settings& settings) const;
  // The same for the worker's owner, who may set text too.
  absl::Status SetAny(const std::string& name, const std::string& value, Settings& settings) const;
  // Sets an option that the engine may lack, unless it is set. A number is kept within its limits.
  void SetIfSupported(const std::string& name, int64_t value, Settings& settings) const;
  absl::Status SetRules(const RuleSet& rule_set, Settings& settings) const;

 private:
  struct Option {
    std::string name;
    std::string type;
    int64_t least = 0;
    int64_t most = 0;
    std::vector<std::string> choices;
  };

  const Option* Find(const std::string& name) const;

  std::string title_;
  std::vector<Option> options_;
};

}  // namespace tabiya::uci
