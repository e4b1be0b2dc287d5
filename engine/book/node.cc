#include "engine/book/node.h"

#include <algorithm>
#include <numeric>

namespace tabiya::book {

int64_t Games::Count() const { return std::reduce(by_points.begin(), by_points.end()); }

Score Node::Value() const {
  const int sign = SignOf(actor);
  Score best = outside ? sign * outside->score : -kInfinite;
  for (const Edge& edge : edges) best = std::max(best, sign * edge.below.score);
  return sign * best;
}

const Edge* Node::BestEdge() const {
  const auto best =
      std::ranges::find(edges, Value(), [](const Edge& edge) { return edge.below.score; });
  return best == edges.end() ? nullptr : &*best;
}

Score ScoreBefore(Score value, bool ends_turn) {
  if (!ends_turn || std::abs(value) <= kMaxEval + 1) return value;
  return value > 0 ? value - 1 : value + 1;
}

int32_t Node::Positions() const {
  int32_t positions = 1;
  for (const Edge& edge : edges) positions += edge.below.positions;
  return positions;
}

Cost Node::CostOfStep(const Aim& aim, Score value, Score score) const {
  const Score conceded = std::abs(value - score);
  return conceded > 0 && aim.repertoire == actor ? kNever : aim.width + conceded;
}

Cost Node::OwnCost(const Aim& aim) const {
  if (!outside || IsOver()) return kNever;
  if (aim.fresh_source) return outside->source == aim.fresh_source ? kNever : 0;
  return CostOfStep(aim, Value(), outside->score);
}

Summary Node::Summarize(const Aim& aim) const {
  const Score value = Value();
  Cost cost = OwnCost(aim);
  for (const Edge& edge : edges)
    cost = std::min(cost, CostOfStep(aim, value, edge.below.score) + edge.below.cost);
  return {ScoreBefore(value, starts_turn), cost, Positions()};
}

}  // namespace tabiya::book
