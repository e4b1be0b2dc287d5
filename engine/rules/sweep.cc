#include "engine/rules/sweep.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya {
namespace {

using Halves = std::pair<std::string, std::string>;

// What is no option of the variant is left for the parser to refuse.
absl::StatusOr<std::vector<std::string>> ValuesOf(const Variant& variant, Halves setting) {
  auto& [name, values] = setting;
  absl::StripAsciiWhitespace(&name);
  const auto option = std::ranges::find(variant.options, name, &VariantOption::name);
  if (absl::StripAsciiWhitespace(values) != "*" || option == variant.options.end())
    return std::vector<std::string>(absl::StrSplit(values, '|'));
  if (option->is_list) return Invalid(name, " has no end of values; list some with | between");
  return option->values;
}

}  // namespace

absl::StatusOr<std::vector<RuleSet>> Sweep(const std::string& text, size_t most) {
  const Halves parts = absl::StrSplit(text, absl::MaxSplits(':', 1));
  TABIYA_ASSIGN_OR_RETURN(const RuleSet plain, RuleSet::Parse(parts.first));
  std::vector<std::string> texts = {parts.first + ":"};
  for (absl::string_view item : absl::StrSplit(parts.second, ',', absl::SkipWhitespace())) {
    const Halves setting = absl::StrSplit(item, absl::MaxSplits('=', 1));
    TABIYA_ASSIGN_OR_RETURN(const auto values, ValuesOf(plain.variant(), setting));
    if (texts.size() * values.size() > most)
      return Invalid("a sweep has at most ", most, " rule sets");
    for (const std::string& begun : std::exchange(texts, {})) {
      for (const std::string& value : values)
        texts.push_back(absl::StrCat(begun, setting.first, "=", value, ","));
    }
  }
  std::vector<RuleSet> rule_sets;
  for (const std::string& each : texts) {
    TABIYA_ASSIGN_OR_RETURN(rule_sets.emplace_back(), RuleSet::Parse(each));
  }
  return rule_sets;
}

}  // namespace tabiya
