#include "features/books/plan/growth.h"

#include <algorithm>

#include "base/status.h"
#include "features/books/plan/importance.h"
#include "features/books/plan/likely.h"
#include "features/books/plan/lines.h"
#include "features/books/plan/settings.h"

namespace tabiya::book {
namespace {

// A round that is large for its book would extend every node, good or bad.
constexpr size_t kPositionsForEachTask = 16;
constexpr size_t kSmallestRound = 4;
// Finding the likely steps reads much of the book, so it is done for many at once.
constexpr size_t kPositionsForEachLikelyTask = 64;
// The end of a short search's line is little more than a guess, and lines are half of a book's
// bytes.
constexpr uint64_t kNodesForALongLine = 100'000;
constexpr int kLongLine = 12;
constexpr int kShortLine = 6;

// What a task comes to, as the book stands before its round.
struct Work {
  std::optional<SearchQuery> outside;  // Unless no step is left.
  CanonicalForm form;                  // Of the child.
  std::optional<Position> child;       // If it is new.
};

absl::StatusOr<Position> After(Position position, const std::string& text) {
  TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
  position.Play(step);
  return position;
}

absl::StatusOr<std::optional<SearchQuery>> OutsideOf(const Graph& graph, const Task& task) {
  SearchQuery query{graph.PositionAt(task.node)};
  const Position& position = query.position;
  std::vector<std::string> texts;
  if (task.kind == Task::kExtend) texts.push_back(task.step);
  for (const Edge& edge : graph[task.node].edges) texts.push_back(edge.step);
  const bool symmetric = CanonicalFormOf(position).symmetric;
  for (const std::string& text : texts) {
    TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
    query.excluded.push_back(step);
    const Step image = step.Transformed({.mirror = true});
    if (symmetric && image != step) query.excluded.push_back(image);
  }
  if (query.excluded.size() >= position.Steps().size()) return std::nullopt;
  return query;
}

// Loads the tasks' nodes, and those of their children that are in the book.
absl::StatusOr<std::vector<CanonicalForm>> ChildrenOf(Graph& graph,
                                                      const std::vector<Task>& tasks) {
  std::vector<NodeId> nodes;
  for (const Task& task : tasks) {
    if (task.kind != Task::kRoot) nodes.push_back(task.node);
  }
  TABIYA_RETURN_IF_ERROR(graph.Load(std::move(nodes)));
  std::vector<CanonicalForm> forms(tasks.size());
  std::vector<uint64_t> keys;
  for (size_t i = 0; i < tasks.size(); ++i) {
    if (!tasks[i].HasAChild()) continue;
    TABIYA_ASSIGN_OR_RETURN(const Position child,
                            tasks[i].kind == Task::kRoot
                                ? Position::FromFen(graph.header().rule_set, graph.header().fen)
                                : After(graph.PositionAt(tasks[i].node), tasks[i].step));
    forms[i] = CanonicalFormOf(child);
    keys.push_back(forms[i].key);
  }
  TABIYA_RETURN_IF_ERROR(graph.LoadKeys(std::move(keys)));
  return forms;
}

absl::StatusOr<std::vector<Work>> WorkOf(Graph& graph, const std::vector<Task>& tasks) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<CanonicalForm> forms, ChildrenOf(graph, tasks));
  std::vector<Work> works(tasks.size());
  for (size_t i = 0; i < tasks.size(); ++i) {
    Work& work = works[i];
    work.form = std::move(forms[i]);
    if (tasks[i].SearchesOutside()) {
      TABIYA_ASSIGN_OR_RETURN(work.outside, OutsideOf(graph, tasks[i]));
    }
    if (tasks[i].adds == 0) continue;
    TABIYA_ASSIGN_OR_RETURN(work.child, Position::FromFen(graph.header().rule_set, work.form.fen));
  }
  return works;
}

// The steps of a user's games that the book lacks next, the commonest first.
std::vector<Task> MissingSteps(const std::vector<Followed>& games) {
  std::map<std::pair<NodeId, std::string>, int> counts;
  std::vector<Task> tasks;
  for (const Followed& game : games) {
    if (game.missing && counts[{game.missing->node, game.missing->step}]++ == 0)
      tasks.push_back(*game.missing);
  }
  std::ranges::stable_sort(tasks, std::greater(),
                           [&](const Task& task) { return counts[{task.node, task.step}]; });
  return tasks;
}

// Each doubling of the book is in eight parts, of which every second is for the likely steps.
bool IsTurnOfLikelySteps(uint32_t positions) {
  constexpr uint32_t kSmallestPart = 16;
  return positions / std::max(std::bit_floor(positions) / 8, kSmallestPart) % 2 == 1;
}

absl::Status AddGrowth(Graph& graph, const Goal& goal, NodeId start, size_t room,
                       RoundOfTasks& round) {
  const auto positions = static_cast<uint32_t>(graph.header().positions);
  const size_t most = std::min(room, std::max(positions / kPositionsForEachTask, kSmallestRound));
  const size_t size = std::min(goal.round, most);
  const bool refreshing = graph.header().aim.fresh_source.has_value();
  const Towards towards = refreshing ? Towards::kBest : goal.towards;
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Followed> games, Follow(graph, goal.games));
  if (const std::vector<Task> missing = MissingSteps(games); !missing.empty()) {
    for (const Task& task : missing) round.Add(task);
    return absl::OkStatus();
  }
  if (towards == Towards::kMainLines) return AddMainLines(graph, start, goal.depth, size, round);
  if (towards == Towards::kSparring) return AddSparring(graph, start, goal.sparring, round);
  if (towards == Towards::kLikely ||
      (towards == Towards::kBoth && IsTurnOfLikelySteps(positions))) {
    std::vector<NodeId> played;
    for (const Followed& game : games) std::ranges::copy(game.nodes, std::back_inserter(played));
    const size_t many = std::min<size_t>(positions / kPositionsForEachLikelyTask, kLargestRound);
    TABIYA_RETURN_IF_ERROR(
        AddLikelySteps(graph, start, played, std::min(std::max(size, many), most), round));
    if (!round.tasks().empty() || towards == Towards::kLikely) return absl::OkStatus();
  }
  if (towards == Towards::kBoth && !graph.header().aim.repertoire)
    TABIYA_RETURN_IF_ERROR(AddMainLines(graph, start, std::bit_width(positions), size / 2, round));
  TABIYA_ASSIGN_OR_RETURN(
      const auto nodes, CheapestWork(graph, start, size - round.tasks().size(), round.BusyNodes()));
  for (const NodeId id : nodes)
    round.Add(refreshing ? Task{Task::kRefresh, id}
                         : Task{Task::kExtend, id, graph[id].outside->FirstStep()});
  return absl::OkStatus();
}

// Notes which tasks bring a new position, and drops those for which there is no room.
absl::StatusOr<std::vector<Task>> Counted(Graph& graph, std::vector<Task> tasks,
                                          std::set<uint64_t> coming, int64_t room) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<CanonicalForm> forms, ChildrenOf(graph, tasks));
  size_t kept = 0;
  for (; kept < tasks.size() && room > 0; ++kept) {
    const uint64_t key = forms[kept].key;
    if (!tasks[kept].HasAChild() || graph.WithKey(key) != nullptr || !coming.insert(key).second)
      continue;
    tasks[kept].adds = key;
    --room;
  }
  tasks.resize(kept);
  return tasks;
}

OutOfBook Shortened(const Header& header, OutOfBook outside) {
  const int steps =
      header.sources.at(outside.source).nodes < kNodesForALongLine ? kShortLine : kLongLine;
  size_t end = 0;
  for (int i = 0; i < steps && end != std::string::npos; ++i) end = outside.line.find(' ', end + 1);
  outside.line = outside.line.substr(0, end);
  return outside;
}

}  // namespace

absl::StatusOr<std::vector<Task>> PlanSearches(Graph& graph, const Goal& goal,
                                               const std::vector<Task>& out) {
  const Header& header = graph.header();
  std::set<uint64_t> coming;
  for (const Task& task : out) {
    if (task.adds != 0) coming.insert(task.adds);
  }
  const auto alone = [&](const Task& task) {
    return Counted(graph, out.empty() ? std::vector{task} : std::vector<Task>(), {}, 1);
  };
  if (header.positions == 0) return alone({Task::kRoot});
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Followed> line, Follow(graph, {&goal.line, 1}));
  if (line[0].missing) return alone(*line[0].missing);

  const bool refreshing = header.aim.fresh_source.has_value();
  const int64_t room =
      goal.positions - (refreshing ? std::ssize(out) : header.positions + std::ssize(coming));
  if (room <= 0) return std::vector<Task>();
  RoundOfTasks round(out);
  TABIYA_RETURN_IF_ERROR(AddGrowth(graph, goal, line[0].nodes.back(), room, round));
  if (refreshing) return round.tasks();
  return Counted(graph, round.tasks(), std::move(coming), room);
}

absl::StatusOr<std::vector<SearchQuery>> QueriesOf(Graph& graph, const std::vector<Task>& tasks) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Work> works, WorkOf(graph, tasks));
  std::vector<SearchQuery> queries;
  for (Work& work : works) {
    if (work.outside) queries.push_back(*std::move(work.outside));
    if (work.child && !work.child->Ending()) queries.push_back({*std::move(work.child)});
  }
  return queries;
}

absl::Status TakeIn(Graph& graph, const std::vector<Task>& tasks, std::vector<OutOfBook> answers) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Work> works, WorkOf(graph, tasks));
  size_t taken = 0;
  const auto answer = [&] { return Shortened(graph.header(), std::move(answers.at(taken++))); };
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Task& task = tasks[i];
    const Work& work = works[i];
    if (task.SearchesOutside())
      graph.SetOutOfBook(task.node, work.outside ? std::optional(answer()) : std::nullopt);
    if (work.child) {
      Node child = NodeOf(*work.child, work.form);
      if (!child.outside) child.outside = answer();
      graph.Add(std::move(child));
    }
    if (!task.MakesAnEdge()) continue;
    TABIYA_RETURN_IF_ERROR(
        graph.Link(task.node, {task.step, graph.WithKey(work.form.key)->id, work.form.mirrored}));
  }
  return graph.Propagate();
}

}  // namespace tabiya::book
