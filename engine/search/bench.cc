#include "engine/search/bench.h"

#include "base/random.h"
#include "engine/play/dice.h"

namespace tabiya {
namespace {

constexpr int kGames = 6;
constexpr int kTurns = 100;
constexpr int kTurnsBetweenPositions = 16;
constexpr uint64_t kNodesPerStep = 1000;
// No one position may swamp the rest, in a variant where depth is dear.
constexpr uint64_t kNodeLimit = 500'000;

}  // namespace

// The engine plays its own positions, so that every rule set has some that are typical of it.
std::vector<Position> BenchPositions(const RuleSet& rule_set) {
  std::vector<Position> positions;
  for (int game = 0; game < kGames; ++game) {
    Position position = Position::FromFen(rule_set, "").value();
    Searcher searcher(TableKibibytesFor(kNodesPerStep));
    Random random(game);
    while (position.board().TurnIndex() < kTurns && !position.Ending()) {
      if (position.AtTurnStart() && position.board().TurnIndex() % kTurnsBetweenPositions == game) {
        positions.push_back(position);
      }
      if (position.ToAct() == Actor::kChance) {
        position.Play(Roll(position, random));
        continue;
      }
      const SearchRequest request{.nodes = kNodesPerStep, .diversity = 30, .seed = random.Next()};
      position.Play(searcher.Search(position, request).lines[0].steps[0]);
    }
  }
  return positions;
}

BenchWork Bench(const std::vector<Position>& positions, int depth, const NetChoice& net) {
  BenchWork work;
  for (const Position& position : positions) {
    Searcher searcher(TableKibibytesFor(kNodeLimit), net);
    searcher.Search(position, {.nodes = 1});  // The first search makes its tables.
    const auto start = std::chrono::steady_clock::now();
    work.nodes += searcher.Search(position, {.nodes = kNodeLimit, .depth = depth}).nodes;
    work.time += std::chrono::steady_clock::now() - start;
  }
  return work;
}

uint64_t BenchSignature() {
  constexpr int kDepth = 8;
  static const uint64_t kSignature = Bench(BenchPositions(RuleSet()), kDepth).nodes;
  return kSignature;
}

}  // namespace tabiya
