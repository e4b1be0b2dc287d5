#include "engine/notation/glyphs.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

struct Symbol {
  absl::string_view text;
  int number;
};

// A symbol comes before those that begin it.
constexpr auto kSymbols = std::to_array<Symbol>(
    {{"!!", 3},   {"??", 4},  {"!?", 5}, {"?!", 6},   {"!", 1},    {"?", 2},    {"‼", 3},
     {"⁇", 4},    {"⁉", 5},   {"⁈", 6},  {"□", 7},    {"+/=", 14}, {"+=", 14},  {"⩲", 14},
     {"=/+", 15}, {"=+", 15}, {"⩱", 15}, {"+/-", 16}, {"±", 16},   {"-/+", 17}, {"∓", 17},
     {"+-", 18},  {"-+", 19}, {"=", 10}, {"∞", 13},   {"⨀", 22},   {"↑", 36},   {"→", 40},
     {"⇆", 132},  {"N", 146}, {"+", 0},  {"#", 0},    {",", 0},    {".", 0}});

}  // namespace

std::optional<std::vector<int>> ParseGlyphs(absl::string_view symbols) {
  if (absl::ConsumePrefix(&symbols, "$")) {
    int number = 0;
    if (!absl::SimpleAtoi(symbols, &number) || number < 0) return std::nullopt;
    return std::vector{number};
  }
  const std::string plain = WithPlainDashes(symbols);
  std::vector<int> numbers;
  for (absl::string_view rest = plain; !rest.empty();) {
    const auto* symbol = std::ranges::find_if(
        kSymbols, [&](const Symbol& each) { return absl::StartsWith(rest, each.text); });
    if (symbol == kSymbols.end()) return std::nullopt;
    rest.remove_prefix(symbol->text.size());
    if (symbol->number != 0) numbers.push_back(symbol->number);
  }
  return numbers;
}

}  // namespace tabiya
