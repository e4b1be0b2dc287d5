// A book keeps the scores of Tabiya's searches and not their odds, and a score means what it did
// for the engine that found it.
#pragma once

#include "engine/eval/calibration.h"

namespace tabiya {

// The calibration of an earlier release's engine, or nothing if `engine` is not one of those.
std::optional<Calibration> ReleasedCalibration(absl::string_view engine, const RuleSet& rule_set);

}  // namespace tabiya
