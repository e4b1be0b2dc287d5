#include "engine/search/parameters.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/search/pruning_and_reductions.h"

namespace tabiya {
namespace {

#define TABIYA_TUNABLE(name, least, most) \
  Tunable { #name, &SearchParameters::name, least, most }
constexpr std::array kTunables = {
    TABIYA_TUNABLE(aspiration_window, 4, 60),
    TABIYA_TUNABLE(reverse_futility_slope, 20, 300),
    TABIYA_TUNABLE(reverse_futility_improving, 0, 200),
    TABIYA_TUNABLE(razor_slope, 60, 900),
    TABIYA_TUNABLE(null_move_surplus, 40, 600),
    TABIYA_TUNABLE(futility_base, 0, 500),
    TABIYA_TUNABLE(futility_slope, 20, 300),
    TABIYA_TUNABLE(late_move_base, 1, 24),
    TABIYA_TUNABLE(history_pruning_slope, 200, 8000),
    TABIYA_TUNABLE(see_noisy_slope, 20, 300),
    TABIYA_TUNABLE(see_quiet_slope, 10, 200),
    TABIYA_TUNABLE(singular_quarters, 1, 24),
    TABIYA_TUNABLE(double_singular_margin, 2, 100),
    TABIYA_TUNABLE(delta_margin, 0, 700),
    TABIYA_TUNABLE(lmr_base, 0, 2000),
    TABIYA_TUNABLE(lmr_sixteenths, 4, 30),
    TABIYA_TUNABLE(lmr_not_improving, 0, 2000),
    TABIYA_TUNABLE(lmr_cut_node, 0, 2500),
    TABIYA_TUNABLE(research_deeper, 10, 200),
    TABIYA_TUNABLE(history_bonus_slope, 95, 400),
    TABIYA_TUNABLE(history_bonus_most, 400, 3000),
    TABIYA_TUNABLE(history_eval_slope, 0, 20),
    TABIYA_TUNABLE(hindsight_margin, 10, 300),
    TABIYA_TUNABLE(lmr_cutoffs, 0, 2000),
    TABIYA_TUNABLE(lmr_noisy_tt, 0, 2000),
    TABIYA_TUNABLE(threat_bonus, 0, 4000),
    TABIYA_TUNABLE(check_bonus, 0, 10000),
    TABIYA_TUNABLE(strike_bonus, 0, 12000),
    TABIYA_TUNABLE(first_move_quarters, 2, 24),
    TABIYA_TUNABLE(interlude_base, 4, 30),
    TABIYA_TUNABLE(interlude_slope, 0, 16),
    TABIYA_TUNABLE(quiescence_captures, 1, 12),
    TABIYA_TUNABLE(forcing_plies, 0, 8),
    TABIYA_TUNABLE(forcing_margin, 0, 2000),
};
#undef TABIYA_TUNABLE

SearchParameters With(SearchParameters parameters, const ParameterValues& changed) {
  for (const auto& [name, value] : changed) parameters.*TunableNamed(name).value()->member = value;
  return parameters;
}

std::map<std::string, SearchParameters> ShippedParameters() {
  constexpr std::array kText = {
#include "search_parameters.inc"
  };
  std::map<std::string, SearchParameters> by_variant;
  for (absl::string_view line : absl::StrSplit(kText[0], '\n', absl::SkipEmpty())) {
    if (line[0] == '#') continue;
    const std::pair<std::string, std::string> parts = absl::StrSplit(line, ' ');
    const std::map<std::string, std::string> options =
        absl::StrSplit(parts.second, absl::ByAnyChar(",="));
    by_variant[parts.first] = With({}, ParseParameters(options).value());
  }
  return by_variant;
}

}  // namespace

std::span<const Tunable> Tunables() { return kTunables; }

absl::StatusOr<const Tunable*> TunableNamed(const std::string& name) {
  const auto* found = std::ranges::find(kTunables, name, &Tunable::name);
  if (found != kTunables.end()) return found;
  return Invalid("tabiya has no option ", Quoted(name), "; it has net, and the search parameters ",
                 absl::StrJoin(kTunables, ", ",
                               [](std::string* out, const Tunable& each) { *out += each.name; }));
}

absl::StatusOr<ParameterValues> ParseParameters(const std::map<std::string, std::string>& options) {
  ParameterValues values;
  for (const auto& [name, text] : options) {
    TABIYA_ASSIGN_OR_RETURN(const Tunable* tunable, TunableNamed(name));
    int& value = values[name];
    if (!absl::SimpleAtoi(text, &value) || value < tunable->least || value > tunable->most)
      return Invalid(name, " is a whole number from ", tunable->least, " to ", tunable->most,
                     ", not ", Quoted(text));
  }
  return values;
}

SearchParameters ParametersOf(const RuleSet& rule_set, const ParameterValues& changed) {
  static const std::map<std::string, SearchParameters> kByVariant = ShippedParameters();
  const auto shipped = kByVariant.find(rule_set.variant().name);
  return With(shipped != kByVariant.end() ? shipped->second : SearchParameters(), changed);
}

}  // namespace tabiya
