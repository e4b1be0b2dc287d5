#include "features/books/plan/likely.h"

#include "base/status.h"
#include "features/books/plan/traffic.h"

namespace tabiya::book {
namespace {

// A repertoire's own step is worth the answers that can then be added, of which the likeliest has
// about this share. Few steps have more, so a position with less than a gap's traffic divided by
// this is not read.
constexpr double kUsualShare = 0.25;
// A position is reached by several steps, which together may be worth it.
constexpr double kWaysIn = 4;

// A step that the book lacks, and the share of games that would take it.
struct Gap {
  double games = 0;
  NodeId node = 0;
  const Share* share = nullptr;
  const std::string* own_step = nullptr;
};

std::vector<Gap> GapsOf(const std::vector<Traffic>& sides, double least) {
  std::vector<Gap> gaps;
  for (const Traffic& traffic : sides) {
    for (const auto& [id, stop] : traffic.stops()) {
      if (const double games = kUsualShare * stop.games.Mean();
          !stop.to_try.empty() && games >= least)
        gaps.push_back({games, id, nullptr, &stop.to_try});
      for (const Share& share : stop.shares) {
        if (const double games = (stop.games * share.of).Mean();
            share.edge == nullptr && games >= least)
          gaps.push_back({games, id, &share});
      }
    }
  }
  return gaps;
}

// The gaps that lead to one position.
struct Destination {
  double games = 0;
  std::vector<Task> tasks;
};

std::vector<Destination> BusiestFirst(const Graph& graph, const std::vector<Gap>& gaps) {
  std::map<uint64_t, Destination> by_key;
  std::optional<Position> position;
  bool symmetric = false;
  for (size_t i = 0; i < gaps.size(); ++i) {
    const Gap& gap = gaps[i];
    if (i == 0 || gaps[i - 1].node != gap.node)
      symmetric = CanonicalFormOf(position.emplace(graph.PositionAt(gap.node))).symmetric;
    const Step step =
        gap.share != nullptr ? gap.share->step : position->Find(*gap.own_step).value();
    Task task = TaskForStep(graph[gap.node], symmetric, position->Text(step));
    position->Play(step);
    Destination& destination = by_key[CanonicalFormOf(*position).key];
    position->Undo();
    destination.games += gap.games;
    destination.tasks.push_back(std::move(task));
  }
  std::vector<Destination> destinations;
  destinations.reserve(by_key.size());
  for (auto& [key, destination] : by_key) destinations.push_back(std::move(destination));
  std::ranges::stable_sort(destinations, std::greater(), &Destination::games);
  return destinations;
}

}  // namespace

absl::Status AddLikelySteps(Graph& graph, NodeId start, const std::vector<NodeId>& played,
                            size_t count, RoundOfTasks& round) {
  std::vector<Traffic> sides;
  for (const Color side : kColors) {
    if (graph.header().aim.repertoire.value_or(side) != side) continue;
    Traffic& traffic = sides.emplace_back(graph, side, start);
    for (const NodeId id : played) traffic.AddGames(id, 1 / static_cast<double>(played.size()));
  }
  // As many again may be under way.
  const size_t wanted = 2 * count;
  double least = kUsualShare;
  for (; least > kNoTraffic; least /= 2) {
    for (Traffic& traffic : sides)
      TABIYA_RETURN_IF_ERROR(traffic.SpreadDownTo(least / kUsualShare));
    if (GapsOf(sides, least).size() >= wanted) break;
  }
  const std::vector<Destination> destinations = BusiestFirst(graph, GapsOf(sides, least / kWaysIn));
  for (size_t i = 0; i < std::min(wanted, destinations.size()) && count > 0; ++i) {
    bool any = false;
    for (const Task& task : destinations[i].tasks) any = round.Add(task) || any;
    count -= any ? 1 : 0;
  }
  return absl::OkStatus();
}

}  // namespace tabiya::book
