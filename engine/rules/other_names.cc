#include "engine/rules/other_names.h"

#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/rules/rule_set.h"

namespace tabiya {
namespace {

std::string Folded(absl::string_view name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{" ", ""}, {"-", ""}, {"_", ""}});
}

// Beside each variant's name and title: those of Lichess, ChessBase, XBoard and Fairy-Stockfish.
std::map<std::string, std::string> NamesInUse() {
  std::map<std::string, std::string> names = {{"standard", "chess"},
                                              {"normal", "chess"},
                                              {"classical", "chess"},
                                              {"classic", "chess"},
                                              {"orthodox", "chess"},
                                              {"fromposition", "chess"},
                                              {"nocastle", "chess:castling=false"},
                                              {"nocastling", "chess:castling=false"},
                                              {"torpedo", "chess:pawns=torpedo"},
                                              {"960", "chess960"},
                                              {"frc", "chess960"},
                                              {"fischerandom", "chess960"},
                                              {"fischerrandom", "chess960"},
                                              {"fischerrandomchess", "chess960"},
                                              {"freestyle", "chess960"},
                                              {"wild/fr", "chess960"},
                                              {"placement", "prechess"},
                                              {"placementchess", "prechess"},
                                              {"delaychess", "delay"}};
  for (const Variant& variant : Variants())
    names[Folded(variant.name)] = names[Folded(variant.title)] = variant.name;
  return names;
}

}  // namespace

std::string OwnNameFor(absl::string_view name) {
  static const std::map<std::string, std::string> kNames = NamesInUse();
  const auto known = kNames.find(Folded(name));
  return known != kNames.end() ? known->second : absl::AsciiStrToLower(name);
}

}  // namespace tabiya
