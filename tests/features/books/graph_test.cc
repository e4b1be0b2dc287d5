#include "engine/book/choices.h"
#include "features/books/plan/importance.h"
#include "tests/engine/positions.h"
#include "tests/support/books.h"

namespace tabiya::book {
namespace {

// The kings walk about behind locked pawns, so lines transpose, mirror each other and go round.
constexpr const char* kWalledIn = "8/8/3k4/p6p/P6P/3K4/8/8 w - - 0 1";

// By the horizon: after as many steps as there are nodes, a side that can force anything has.
std::vector<Score> ValuesFromScratch(const Graph& graph) {
  std::vector<Score> values(graph.header().positions);
  for (bool moved = true; moved;) {
    const std::vector<Score> before = values;
    for (NodeId id = 0; id < std::ssize(values); ++id) {
      const Node& node = graph[id];
      std::vector<Score> scores;
      if (node.outside) scores.push_back(node.outside->score);
      for (const Edge& edge : node.edges)
        scores.push_back(ScoreBefore(before[edge.child], graph[edge.child].starts_turn));
      values[id] = node.actor == kWhite ? std::ranges::max(scores) : std::ranges::min(scores);
    }
    moved = values != before;
  }
  return values;
}

// By relaxing every edge until nothing changes.
std::vector<Cost> CostsOfWork(const Graph& graph) {
  const Aim& aim = graph.header().aim;
  std::vector<Cost> costs(graph.header().positions, kNever);
  costs[0] = 0;
  for (bool moved = true; std::exchange(moved, false);) {
    for (NodeId id = 0; id < std::ssize(costs); ++id) {
      for (const Edge& edge : graph[id].edges) {
        const Cost cost =
            costs[id] + graph[id].CostOfStep(aim, graph[id].Value(), edge.below.score);
        moved = moved || cost < costs[edge.child];
        costs[edge.child] = std::min(costs[edge.child], cost);
      }
    }
  }
  for (NodeId id = 0; id < std::ssize(costs); ++id) costs[id] += graph[id].OwnCost(aim);
  return costs;
}

void ExpectPropagated(Graph& graph) {
  const std::vector<Score> values = ValuesFromScratch(graph);
  for (NodeId id = 0; id < std::ssize(values); ++id) ASSERT_EQ(graph[id].Value(), values[id]) << id;
  if (values.empty()) return;
  ASSERT_EQ(graph[0].Positions(), graph.header().positions);
  const std::vector<Cost> costs = CostsOfWork(graph);
  std::vector<Cost> cheapest = costs;
  std::erase_if(cheapest, [](Cost cost) { return cost >= kNever; });
  std::ranges::sort(cheapest);
  cheapest.resize(std::min<size_t>(cheapest.size(), 6));
  std::vector<Cost> found;
  for (NodeId id : Must(CheapestWork(graph, 0, 6, {}))) found.push_back(costs[id]);
  ASSERT_EQ(found, cheapest);
}

TEST(BookGraph, ValuesAndPlansEqualThoseFromScratchAfterEveryRoundDespiteCycles) {
  int cyclic = 0;
  int mirrored = 0;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Position root = At("chess", kWalledIn);
    Graph graph = EmptyBook(root);
    graph.header().aim = {.width = static_cast<Cost>(5 + 10 * seed)};
    GrowBook(graph, {root, 250, 8}, seed, [&] { ExpectPropagated(graph); });
    for (NodeId id = 0; id < graph.header().positions; ++id) {
      cyclic += graph[id].cyclic;
      for (const Edge& edge : graph[id].edges) mirrored += edge.mirrored;
    }
  }
  EXPECT_GT(cyclic, 200);
  EXPECT_GT(mirrored, 200);
}

TEST(BookGraph, AWinThatIsGoneDoesNotHoldItselfUpRoundACycle) {
  const Position root = At("chess", kWalledIn);
  Graph graph = EmptyBook(root);
  GrowBook(graph, {At("chess", kWalledIn, "d3c3 d6c6 c3d3 c6d6"), 1, 1}, 0, [] {});
  ASSERT_EQ(graph.header().positions, 4);
  const auto value_with = [&](Score whites_way_out) {
    for (NodeId id = 0; id < 4; ++id) {
      OutOfBook outside = *graph[id].outside;
      outside.score = graph[id].actor == kBlack ? 500 : id == 2 ? whites_way_out : -500;
      graph.SetOutOfBook(id, outside);
    }
    Must(graph.Propagate());
    return graph[0].Value();
  };
  EXPECT_EQ(value_with(80), 80);
  const CanonicalForm form = CanonicalFormOf(root);
  EXPECT_EQ(Must(MainLinesOf(graph, graph[0], ChoicesAt(graph[0], form)))[0].source, 0);
  EXPECT_EQ(value_with(-80), 0);
  const MainLine round = Must(MainLinesOf(graph, graph[0], ChoicesAt(graph[0], form)))[0];
  EXPECT_EQ(round.steps, "d3c3 d6c6 c3d3 c6d6");
  EXPECT_EQ(round.source, kByTheRules);
}

TEST(BookGraph, ANewAimIsAppliedPageByPage) {
  for (const Aim& aim : {Aim{.width = 77}, Aim{.repertoire = kBlack}, Aim{.fresh_source = 1}}) {
    Graph graph = GrownBook(At("chess", kWalledIn), 300, 3);
    graph.header().aim = aim;
    for (NodeId end = graph.header().positions; end > 0; end -= 7)
      Must(graph.PropagateRange(std::max(end - 7, 0), end));
    ExpectPropagated(graph);
  }
}

TEST(BookGraph, ARepertoireFollowsOnlyItsSidesBestSteps) {
  const Position root = At("chessplus");
  const auto first_steps = [&](Color side) {
    Graph graph = GrownBook(root, 40);
    const size_t before = graph[0].edges.size();
    graph.header().aim = {.width = 300, .repertoire = side};
    Must(graph.PropagateRange(0, 40));
    GrowBook(graph, {root, 400, 4}, 0, [] {});
    return graph[0].edges.size() - before;
  };
  EXPECT_LT(first_steps(kWhite), 5);
  EXPECT_GT(first_steps(kBlack), 20);
}

class CountingStore : public Store {
 public:
  explicit CountingStore(const Graph& whole) : whole_(whole) {}

  absl::StatusOr<std::vector<Node>> Read(const std::vector<NodeId>& ids) override {
    std::vector<Node> nodes;
    for (NodeId id : ids) nodes.push_back(whole_[id]);
    read += nodes.size();
    return nodes;
  }
  absl::StatusOr<std::vector<Node>> Find(const std::vector<uint64_t>& keys) override {
    std::vector<NodeId> ids;
    for (uint64_t key : keys) {
      if (const Node* node = whole_.WithKey(key)) ids.push_back(node->id);
    }
    return Read(ids);
  }

  size_t read = 0;

 private:
  const Graph& whole_;
};

TEST(BookGraph, GrowingReadsAndChangesLittleOfALargeBookAndMissesNothing) {
  const Position root = At("chessplus");
  const Graph stored = GrownBook(root, 5000, 0, 64);
  CountingStore store(stored);
  Graph part(stored.header(), &store);
  Graph whole = stored;
  for (Graph* graph : {&part, &whole}) GrowBook(*graph, {root, 5008, 4}, 0, [] {});
  EXPECT_LT(store.read, 250);
  for (NodeId id = 0; id < 5008; ++id)
    ASSERT_EQ(part.changed().contains(id) ? part[id] : stored[id], whole[id]) << id;
}

class EveryBook : public testing::TestWithParam<std::string> {};

TEST_P(EveryBook, GrowsToItsSizeAndHasLegalMainLinesEitherWayRound) {
  const Position root = At(GetParam());
  const bool has_chance =
      GetParam().starts_with("delay") && GetParam().find("opponent") == std::string::npos;
  ASSERT_EQ(CheckHasNoChance(root.rule_set()).ok(), !has_chance);
  if (has_chance) return;
  Graph graph = GrownBook(root, 120);
  EXPECT_EQ(graph.header().positions, 120);
  ExpectPropagated(graph);
  const auto check = [&](auto& self, const Position& position, int depth) -> void {
    const CanonicalForm form = CanonicalFormOf(position);
    const Node* node = graph.WithKey(form.key);
    ASSERT_NE(node, nullptr) << position.Fen();
    const std::vector<Choice> choices = ChoicesAt(*node, form);
    const std::vector<MainLine> lines = Must(MainLinesOf(graph, *node, choices));
    for (size_t i = 0; i < choices.size(); ++i) {
      Must(Position::FromSteps(root.rule_set(), position.Fen(), lines[i].steps));
      for (const std::string& step : {choices[i].step, choices[i].image}) {
        if (step.empty() || choices[i].edge == nullptr || depth == 0) continue;
        self(self, At(GetParam(), position.Fen(), step), depth - 1);
      }
    }
  };
  check(check, root, 3);
}

INSTANTIATE_TEST_SUITE_P(, EveryBook, testing::ValuesIn(EveryRuleSet()), TestNameOf);

TEST(BookCanonicalForm, TranspositionsAndMirrorImagesShareAKeyAndHandsDoNot) {
  const auto key = [](const std::string& steps) {
    return CanonicalFormOf(At("chessplus", "", steps)).key;
  };
  EXPECT_EQ(key("N@g1 K@e8 K@h1"), key("K@h1 K@e8 N@g1"));
  EXPECT_EQ(key("N@g1,g2g4 K@e8"), key("N@b1,b2b4 K@d8"));
  EXPECT_NE(key("N@g1 K@e8"), key("N@b1 K@e8"));
  EXPECT_NE(
      CanonicalFormOf(At("chessplus", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3[Qq] w - - 0 2")).key,
      CanonicalFormOf(At("chessplus", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3[Rq] w - - 0 2")).key);
}

TEST(BookCanonicalForm, KeysAreThoseThatDatabasesHold) {
  EXPECT_EQ(CanonicalFormOf(At("chessplus")).key, 3541363280445076860U);
  EXPECT_EQ(CanonicalFormOf(At("balanced", "", "e2e4")).key, 11313293473434632505U);
}

}  // namespace
}  // namespace tabiya::book
