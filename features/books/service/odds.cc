#include "features/books/service/odds.h"

#include <map>

#include "absl/strings/match.h"

namespace tabiya {

std::optional<Calibration> ReleasedCalibration(absl::string_view engine, const RuleSet& rule_set) {
  // Those of 0.1.0, for the variants that can have a book.
  static const std::map<std::string, Calibration> kByVariant = {
      {"antiprechess", {{242, 39}, {238, 436}, 991, 1000}},
      {"balanced", {{112, 24}, {104, 478}, 1000, 979}},
      {"chess", {{172, 66}, {86, 544}, 1000, 1000}},
      {"chess960", {{124, 44}, {67, 548}, 991, 1000}},
      {"chessplus", {{232, 36}, {216, 448}, 992, 1000}},
      {"marseillais", {{141, 0}, {151, 520}, 991, 1000}},
      {"prechess", {{124, 48}, {54, 558}, 990, 1000}}};
  const auto found = kByVariant.find(rule_set.variant().name);
  if (!absl::StartsWith(engine, "tabiya-s4-") || found == kByVariant.end()) return std::nullopt;
  return found->second;
}

}  // namespace tabiya
