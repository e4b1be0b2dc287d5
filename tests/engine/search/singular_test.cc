// Singular extensions, seen in the depth that a search leaves in the transposition table.
#include "engine/rules/visit.h"
#include "engine/search/history_updates.h"
#include "engine/search/quiescence.h"
#include "engine/search/step_loop.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

// A game of its own, or the linker could give the other tests this file's unoptimised search.
struct LocalChess : Chess {
  static absl::StatusOr<LocalChess> Create(const Options& /*options*/) { return LocalChess(); }
};

// White has just taken the queen, and only exd5 takes back.
class SingularExtension : public testing::Test {
 protected:
  // Searches Black's position to `depth`, and gives the depth that exd5 was searched to.
  int DepthOfRecapture(int depth) {
    tree_.AfterRootStep<true>(root_[0], Step::None(), taken_, depth, -kInfinite, kInfinite);
    return tt_.Probe(retaken_.board.Key()).depth;
  }

  void DeepenTo(int depth) {
    for (int i = 1; i <= depth; ++i) DepthOfRecapture(i);
  }

  // Replaces what the TT says of Black's position, but for the step.
  void SetTtEntry(Score score, int depth, Bound bound) {
    tt_.BeginSearch();
    tt_.Store(taken_.board.Key(),
              {.score = score, .eval = -kInfinite, .depth = depth, .bound = bound});
  }

  static constexpr int kDepth = params::kSingularDepth;

 private:
  static BoardState After(const std::string& steps) {
    return {At("chess", "6k1/5ppp/4p3/3q4/8/8/P4PPP/3Q2K1 w - -", steps).board()};
  }

  const LocalChess game_{};
  const std::vector<BoardState> root_ = {After("")};
  const BoardState taken_ = After("d1d5");
  const BoardState retaken_ = After("d1d5 e6d5");
  const SearchRequest request_;
  Budget budget_{request_, std::nullopt};
  Budget::NodeCounter counter_{budget_};
  TranspositionTable tt_{1024};
  ThreadData thread_{nullptr};
  Tree<LocalChess> tree_{game_, root_, request_, tt_, thread_, counter_};
};

TEST_F(SingularExtension, SearchesTheOnlyGoodStepAPlyDeeper) {
  DeepenTo(kDepth - 1);
  EXPECT_EQ(DepthOfRecapture(kDepth), kDepth);
}

TEST_F(SingularExtension, IsNotTriedAtAShallowDepth) {
  DeepenTo(kDepth - 2);
  EXPECT_EQ(DepthOfRecapture(kDepth - 1), kDepth - 2);
}

TEST_F(SingularExtension, IsNotGivenIfAnotherStepReachesTheTtScore) {
  DeepenTo(kDepth - 1);
  SetTtEntry(-5000, kDepth - 1, kLower);
  EXPECT_EQ(DepthOfRecapture(kDepth), kDepth - 1);
}

TEST_F(SingularExtension, IsNotGivenOnAnUpperBound) {
  DeepenTo(kDepth - 1);
  SetTtEntry(0, kDepth - 1, kUpper);
  EXPECT_EQ(DepthOfRecapture(kDepth), kDepth - 1);
}

}  // namespace
}  // namespace tabiya
