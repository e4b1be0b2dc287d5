#include "engine/uci/options.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "engine/book/file.h"
#include "engine/search/net_choice.h"

namespace tabiya {
namespace {

using Stale = UciOptions::Stale;

struct Spin {
  const char* name;
  int UciOptions::* value;
  int least;
  int most;
  Stale stale = Stale::kNothing;
};
constexpr std::array<Spin, 5> kSpins = {{{"Hash", &UciOptions::hash, 1, 16384, Stale::kSearcher},
                                         {"Threads", &UciOptions::threads, 1, 1024},
                                         {"MultiPV", &UciOptions::lines, 1, 256},
                                         {"Move Overhead", &UciOptions::move_overhead, 0, 5000},
                                         {"BookDiversity", &UciOptions::book_diversity, 0, 1000}}};

struct Check {
  const char* name;
  bool UciOptions::* value;
  Stale stale = Stale::kNothing;
};
constexpr std::array<Check, 4> kChecks = {
    {{"Ponder", &UciOptions::ponder},
     {"OwnBook", &UciOptions::own_book},
     {"UCI_ShowWDL", &UciOptions::show_chances},
     {"UCI_Chess960", &UciOptions::chess960, Stale::kPosition}}};

}  // namespace

std::vector<std::string> UciOptions::Describe() const {
  std::vector<std::string> described;
  const auto add = [&](const char* name, const auto&... rest) {
    described.push_back(absl::StrCat("option name ", name, " type ", rest...));
  };
  for (const Spin& spin : kSpins)
    add(spin.name, "spin default ", this->*spin.value, " min ", spin.least, " max ", spin.most);
  for (const Check& check : kChecks) add(check.name, "check default false");
  add("EvalFile", "string default shipped");
  add("BookFile", "string default <empty>");
  // A GUI offers only the variants that it knows by name.
  std::string names;
  for (const Variant& each : Variants()) names += " var " + each.name;
  names += " var placement var nocastle var torpedo";
  add("UCI_Variant", "combo default ", variant.variant().name, names);
  return described;
}

absl::StatusOr<Stale> UciOptions::Set(const std::string& name, const std::string& value) {
  const auto is = [&](const char* known) { return absl::EqualsIgnoreCase(name, known); };
  for (const Spin& spin : kSpins) {
    if (!is(spin.name)) continue;
    int number = 0;
    if (!absl::SimpleAtoi(value, &number) || number < spin.least || number > spin.most)
      return Invalid(spin.name, " is from ", spin.least, " to ", spin.most);
    this->*spin.value = number;
    return spin.stale;
  }
  for (const Check& check : kChecks) {
    if (!is(check.name)) continue;
    this->*check.value = absl::EqualsIgnoreCase(value, "true");
    return check.stale;
  }
  if (is("EvalFile")) {
    TABIYA_ASSIGN_OR_RETURN(net, ReadNetChoice(value));
    return Stale::kSearcher;
  }
  if (is("BookFile")) {
    book.reset();
    if (value.empty() || value == "<empty>") return Stale::kNothing;
    TABIYA_ASSIGN_OR_RETURN(book, book::ReadFile(value));
    return Stale::kNothing;
  }
  if (!is("UCI_Variant")) return Invalid("there is no option ", Quoted(name));
  TABIYA_ASSIGN_OR_RETURN(variant, RuleSet::Parse(value));
  return Stale::kPosition;
}

RuleSet UciOptions::Rules() const {
  return chess960 && variant == RuleSet() ? RuleSet::Parse("chess960").value() : variant;
}

}  // namespace tabiya
