// What the specifications of self-play and of matches have in common.
#pragma once

#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// Of a match's test.
inline constexpr double kDefaultRisk = 0.05;
inline constexpr uint32_t kDefaultRoundPairs = 32;
inline constexpr uint32_t kMaxRoundPairs = 4096;

// Of a self-play run or a match; empty for any other.
inline const v1::GameSettings& GameSettingsOf(const v1::RunSpec& spec) {
  return spec.has_match() ? spec.match().settings() : spec.selfplay().settings();
}

inline v1::GameSettings& MutableSettingsOf(v1::RunSpec& spec) {
  return spec.has_match() ? *spec.mutable_match()->mutable_settings()
                          : *spec.mutable_selfplay()->mutable_settings();
}

inline const std::string& RuleSetOf(const v1::RunSpec& spec) {
  return spec.has_match() ? spec.match().rule_set() : spec.selfplay().rule_set();
}

}  // namespace tabiya
