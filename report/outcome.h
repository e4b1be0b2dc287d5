// An ending, as the commands write it.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/str_format.h"
#include "engine/rules/outcome.h"
#include "report/objects.h"

namespace tabiya {

inline Object OutcomeObject(const std::optional<Outcome>& outcome) {
  if (!outcome) return nullptr;
  return {{"reason", NameOf(outcome->reason)}, {"white_score", outcome->WhiteScore()}};
}

inline std::string OutcomeText(const Outcome& outcome) {
  return absl::StrFormat("%s; White scores %g", NameOf(outcome.reason), outcome.WhiteScore());
}

}  // namespace tabiya
