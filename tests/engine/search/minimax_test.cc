// The search against a plain model of it, in every registered rule set.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "engine/eval/evaluator.h"
#include "engine/net/shipped.h"
#include "engine/rules/visit.h"
#include "engine/search/search.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

constexpr int kQuiescenceDepth = 1;

// Minimax, or expectimax where chance acts, with no pruning and no table. Scores are White's.
class Model {
 public:
  explicit Model(const Position& root) : position_(root), root_turn_(root.board().TurnIndex()) {}

  Score Value(int depth) {
    const auto [interlude, terminal, eval] = Inspect();
    const bool quiet = depth <= 0 && !interlude;
    const bool may_stand = quiet && (position_.board().checkers == 0 || -depth >= kQuiescenceDepth);
    std::vector<Step> steps = position_.Steps();
    if (const std::optional<Outcome> ending = position_.Ending()) {
      // A side that may stand pat does not look whether it has a step.
      if (!may_stand || !steps.empty() || terminal) {
        return ScoreOfPoints(ending->white_points, position_.board().TurnIndex() - root_turn_);
      }
    }
    std::vector<Score> values;
    if (may_stand) {
      values.push_back(eval);
      std::erase_if(steps, [&](Step step) {
        return -depth >= kQuiescenceDepth || !IsNoisy(position_.board(), step);
      });
    }
    for (Step step : steps) {
      const int copies = position_.ToAct() == Actor::kChance ? position_.Odds(step) : 1;
      position_.Play(step);
      values.insert(values.end(), copies, Value(interlude ? depth : depth - 1));
      position_.Undo();
    }
    const auto [least, most] = std::ranges::minmax(values);
    if (position_.ToAct() != Actor::kChance)
      return position_.ToAct() == Actor::kWhite ? most : least;
    if (least >= kSaturated || least == most) return least;
    if (most <= -kSaturated) return most;
    Expectation lead = 0;
    for (Score value : values) lead += ExpectationOf(value) - kCertain / 2;
    return ScoreOf(kCertain / 2 + lead / std::ssize(values));
  }

 private:
  std::tuple<bool, bool, Score> Inspect() {
    return VisitGame(position_, [&](const auto& game, const auto& states) {
      const auto& state = states.back();
      const bool by_rule = game.StageOf(state) == Stage::kTurnStart &&
                           (game.IsDead(state) || state.board.clock >= kFiftyMoveClock);
      return std::tuple(game.StageOf(state) == Stage::kInterlude,
                        game.IsKnownTerminal(state) || by_rule,
                        DampByFiftyMoveClock(game, state, kWhite, evaluate_(game, state)));
    });
  }

  Position position_;
  int root_turn_;
  Evaluator evaluate_{Weights::Shipped(), ShippedNet(position_.rule_set()).get()};
};

// Steps in the tree of `depth` moves, counted until they pass `limit`.
int TreeSize(Position& position, int depth, int limit) {
  const bool interlude = VisitGame(position, [](const auto& game, const auto& states) {
    return game.StageOf(states.back()) == Stage::kInterlude;
  });
  int size = 1;
  if (depth == 0 && !interlude) return size;
  for (Step step : position.Steps()) {
    if (size > limit) break;
    position.Play(step);
    size += TreeSize(position, interlude ? depth : depth - 1, limit - size);
    position.Undo();
  }
  return size;
}

// The model walks the whole tree, so the depth depends on how fast that grows.
int AffordableDepth(Position position) {
  constexpr int kMaxSteps = 8000;
  int depth = 1;
  while (depth < 4 && TreeSize(position, depth + 1, kMaxSteps) <= kMaxSteps) ++depth;
  return depth;
}

class Minimax : public testing::TestWithParam<std::string> {
 protected:
  void Compare(int threads, size_t spacing) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena arena(threads);
    int compared = 0;
    ForRandomStates(GetParam(), 2, 170, [&](const Position& position) {
      if (position.history().size() % spacing != 5 || position.Ending()) return;
      const int depth = AffordableDepth(position);
      const SearchResult result = arena.execute([&] {
        return Searcher(256).Search(position, {.depth = depth,
                                               .threads = threads,
                                               .speculative = false,
                                               .quiescence_depth = kQuiescenceDepth});
      });
      EXPECT_EQ(result.WhiteScore(), Model(position).Value(depth));
      ++compared;
    });
    EXPECT_GE(compared, 2);
  }
};

TEST_P(Minimax, SearchWithoutSpeculationReturnsTheModelsValue) { Compare(1, 11); }

TEST_P(Minimax, SoDoesASearchOnManyThreads) { Compare(3, 79); }

TEST_P(Minimax, SpeculativeSearchOnManyThreadsKeepsItsBudgetAndGivesALegalLine) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 3);
  tbb::task_arena arena(3);
  Searcher searcher(64);
  ForRandomStates(GetParam(), 2, 120, [&](Position position) {
    if (position.history().size() % 17 != 0 || position.Ending()) return;
    const SearchResult result =
        arena.execute([&] { return searcher.Search(position, {.nodes = 6000, .threads = 3}); });
    EXPECT_LE(result.nodes, 6000);
    ASSERT_FALSE(result.lines[0].steps.empty());
    for (Step step : result.lines[0].steps) {
      ASSERT_EQ(std::ranges::count(position.Steps(), step), 1);
      position.Play(step);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(RuleSets, Minimax, testing::ValuesIn(EveryRuleSet()), TestNameOf);

}  // namespace
}  // namespace tabiya
