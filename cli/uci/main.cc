// tabiya-uci [RULE_SET]: the engine alone, for GUIs that cannot pass an argument to `tabiya`.
#include <iostream>

#include "base/status.h"
#include "engine/uci/session.h"

int main(int argc, char** argv) {
  const absl::StatusOr<tabiya::RuleSet> rule_set =
      argc > 2 ? tabiya::Invalid("it takes one rule set at most")
               : tabiya::RuleSet::Parse(argc > 1 ? argv[1] : "chess");
  if (!rule_set.ok()) {
    std::cerr << "tabiya-uci [RULE_SET] is an engine for a chess GUI: "
              << rule_set.status().message() << '\n';
    return 2;
  }
  tabiya::RunUci(std::cin, std::cout, *rule_set);
  return 0;
}
