// Does the searches of `tabiya evaluate` with no coordinator or database, as its yardstick.
//
//   direct_search NODES THREADS < FENS

#include <atomic>
#include <iostream>
#include <thread>

#include "engine/search/search.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: direct_search NODES THREADS < FENS\n";
    return 2;
  }
  const uint64_t nodes = std::stoull(argv[1]);
  std::vector<tabiya::Position> positions;
  for (std::string fen; std::getline(std::cin, fen);) {
    const auto position = tabiya::Position::FromFen(tabiya::RuleSet(), fen);
    if (!position.ok()) {
      std::cerr << fen << ": " << position.status().message() << '\n';
      return 2;
    }
    positions.push_back(position->Canonical().first);
  }
  std::atomic<size_t> next = 0;
  std::atomic<uint64_t> searched = 0;
  std::vector<std::thread> threads(std::stoul(argv[2]));
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (size_t i = next++; i < positions.size(); i = next++) {
        tabiya::Searcher searcher(tabiya::TableKibibytesFor(nodes));
        searched += searcher.Search(positions[i], {.nodes = nodes}).nodes;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::cout << searched << " nodes\n";
}
