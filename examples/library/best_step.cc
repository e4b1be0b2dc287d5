// best_step RULE_SET [FEN]: prints the engine's line.
#include <iostream>

#include "engine/notation/san.h"
#include "engine/search/search.h"

int main(int argc, char** argv) {
  const auto rule_set = tabiya::RuleSet::Parse(argc > 1 ? argv[1] : "chess");
  const auto position = rule_set.ok()
                            ? tabiya::Position::FromFen(*rule_set, argc > 2 ? argv[2] : "")
                            : rule_set.status();
  if (!position.ok()) {
    std::cerr << position.status().message() << '\n';
    return 2;
  }
  constexpr uint64_t kNodes = 100'000;
  tabiya::Searcher searcher(tabiya::TableKibibytesFor(kNodes));
  const tabiya::SearchResult result = searcher.Search(*position, {.nodes = kNodes});
  std::cout << tabiya::FormatSanLine(*position, result.lines[0].steps) << '\n';
}
