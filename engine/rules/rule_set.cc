#include "engine/rules/rule_set.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/rules/other_names.h"
#include "engine/rules/visit.h"

namespace tabiya {
namespace {

template <typename G>
absl::StatusOr<AnyGame> CreateGame(const Options& options) {
  TABIYA_ASSIGN_OR_RETURN(G game, G::Create(options));
  return AnyGame(std::in_place_type<G>, std::move(game));
}

template <typename Any>
struct Registered;

template <typename... Games>
struct Registered<std::variant<Games...>> {
  static std::vector<Variant> Describe() { return {Games::Describe()...}; }
  static constexpr std::array kCreate = {&CreateGame<Games>...};
};

template <typename Named>
std::string NamesOf(const std::vector<Named>& items) {
  return absl::StrJoin(items, ", ", [](std::string* out, const Named& item) { *out += item.name; });
}

absl::StatusOr<Options> ParseOptions(const Variant& variant, absl::string_view text) {
  Options options;
  for (absl::string_view setting : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
    std::pair<std::string, std::string> parts = absl::StrSplit(setting, absl::MaxSplits('=', 1));
    auto& [name, value] = parts;
    absl::StripAsciiWhitespace(&name);
    absl::StripAsciiWhitespace(&value);
    if (variant.options.empty()) return Invalid(variant.name, " has no options");
    const auto option = std::ranges::find(variant.options, name, &VariantOption::name);
    if (option == variant.options.end()) {
      return Invalid(variant.name, " has no option ", Quoted(name), "; its options are ",
                     NamesOf(variant.options));
    }
    if (!option->is_list && std::ranges::count(option->values, value) == 0) {
      return Invalid("option ", name, " of ", variant.name, " is one of ",
                     absl::StrJoin(option->values, ", "), ", not ", Quoted(value));
    }
    if (!options.emplace(name, value).second) return Invalid("option ", name, " is given twice");
  }
  for (const VariantOption& option : variant.options)
    options.emplace(option.name, option.values[0]);
  return options;
}

std::string CanonicalName(const Variant& variant, const Options& options) {
  std::string name = variant.name;
  const char* separator = ":";
  for (const VariantOption& option : variant.options) {
    const std::string& value = options.at(option.name);
    if (value == option.values[0]) continue;
    absl::StrAppend(&name, std::exchange(separator, ","), option.name, "=", value);
  }
  return name;
}

}  // namespace

const std::vector<Variant>& Variants() {
  static const std::vector<Variant> kVariants = Registered<AnyGame>::Describe();
  return kVariants;
}

absl::StatusOr<RuleSet> RuleSet::Parse(absl::string_view text) {
  // Records and jobs name the same rule set over and over, and a Betza menu is slow to build.
  thread_local std::pair<std::string, RuleSet> last = {"chess", RuleSet()};
  if (text != last.first) {
    TABIYA_ASSIGN_OR_RETURN(last.second, Build(text));
    last.first = std::string(text);
  }
  return last.second;
}

absl::StatusOr<RuleSet> RuleSet::Build(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(':', 1));
  const std::pair<std::string, std::string> own =
      absl::StrSplit(OwnNameFor(absl::StripAsciiWhitespace(parts.first)), ':');
  const auto& [name, implied] = own;
  const auto variant = std::ranges::find(Variants(), name, &Variant::name);
  if (variant == Variants().end()) {
    return Invalid("there is no variant ", Quoted(parts.first), "; the variants are ",
                   NamesOf(Variants()));
  }
  TABIYA_ASSIGN_OR_RETURN(const Options options,
                          ParseOptions(*variant, absl::StrCat(implied, ",", parts.second)));
  TABIYA_ASSIGN_OR_RETURN(AnyGame game,
                          Registered<AnyGame>::kCreate[variant - Variants().begin()](options));
  return RuleSet(std::make_shared<const Contents>(
      Contents{CanonicalName(*variant, options), std::move(game)}));
}

RuleSet::RuleSet() {
  static const auto kChess = std::make_shared<const Contents>(Contents{"chess", Chess()});
  contents_ = kChess;
}

const std::string& RuleSet::name() const { return contents_->name; }
const Variant& RuleSet::variant() const { return Variants()[contents_->game.index()]; }

}  // namespace tabiya
