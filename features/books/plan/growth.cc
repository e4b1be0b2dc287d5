#include "features/books/plan/growth.h"

#include <algorithm>

#include "base/status.h"
#include "features/books/plan/importance.h"

namespace tabiya::book {
namespace {

// A round that is large for its book would extend every node, good or bad.
constexpr size_t kPositionsForEachTask = 16;
constexpr size_t kSmallestRound = 4;
constexpr int kLongestLine = 12;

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
    if (tasks[i].kind != Task::kRoot && tasks[i].kind != Task::kExtend) continue;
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
    if (tasks[i].kind == Task::kExtend || tasks[i].kind == Task::kRefresh) {
      TABIYA_ASSIGN_OR_RETURN(work.outside, OutsideOf(graph, tasks[i]));
    }
    if (tasks[i].adds == 0) continue;
    TABIYA_ASSIGN_OR_RETURN(work.child, Position::FromFen(graph.header().rule_set, work.form.fen));
  }
  return works;
}

// How far the book follows a line.
struct LineEnd {
  NodeId node = 0;
  std::string missing_step;
};

absl::StatusOr<LineEnd> Follow(Graph& graph, const Position& line) {
  Position position = line.Start();
  TABIYA_ASSIGN_OR_RETURN(const Node* node, graph.Lookup(CanonicalFormOf(position).key));
  if (node == nullptr) return Invalid("the line starts from a position that is not in the book");
  for (Step step : line.history()) {
    const std::string text = MirroredIf(CanonicalFormOf(position).mirrored, position.Text(step));
    position.Play(step);
    TABIYA_ASSIGN_OR_RETURN(const Node* child, graph.Lookup(CanonicalFormOf(position).key));
    if (child == nullptr || std::ranges::count(node->edges, child->id, &Edge::child) == 0)
      return LineEnd{node->id, text};
    node = child;
  }
  return LineEnd{node->id};
}

// Notes which tasks bring a new position, and drops those for which there is no room.
absl::StatusOr<std::vector<Task>> Counted(Graph& graph, std::vector<Task> tasks,
                                          std::set<uint64_t> coming, int64_t room) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<CanonicalForm> forms, ChildrenOf(graph, tasks));
  size_t kept = 0;
  for (; kept < tasks.size() && room > 0; ++kept) {
    const uint64_t key = forms[kept].key;
    if (graph.WithKey(key) != nullptr || !coming.insert(key).second) continue;
    tasks[kept].adds = key;
    --room;
  }
  tasks.resize(kept);
  return tasks;
}

OutOfBook Shortened(OutOfBook outside) {
  size_t end = 0;
  for (int i = 0; i < kLongestLine && end != std::string::npos; ++i)
    end = outside.line.find(' ', end + 1);
  outside.line = outside.line.substr(0, end);
  return outside;
}

}  // namespace

absl::StatusOr<std::vector<Task>> PlanSearches(Graph& graph, const Goal& goal,
                                               const std::vector<Task>& out) {
  const Header& header = graph.header();
  std::set<NodeId> busy;
  std::set<uint64_t> coming;
  for (const Task& task : out) {
    busy.insert(task.node);
    if (task.adds != 0) coming.insert(task.adds);
  }
  const auto alone = [&](const Task& task) {
    return Counted(graph, out.empty() ? std::vector{task} : std::vector<Task>(), {}, 1);
  };
  if (header.positions == 0) return alone({Task::kRoot});
  TABIYA_ASSIGN_OR_RETURN(const LineEnd end, Follow(graph, goal.line));
  if (!end.missing_step.empty()) return alone({Task::kExtend, end.node, end.missing_step});

  const bool refreshing = header.aim.fresh_source.has_value();
  const int64_t room =
      goal.positions - (refreshing ? std::ssize(out) : header.positions + std::ssize(coming));
  if (room <= 0) return std::vector<Task>();
  const size_t size =
      std::min({goal.round, static_cast<size_t>(room),
                std::max(header.positions / kPositionsForEachTask, kSmallestRound)});
  TABIYA_ASSIGN_OR_RETURN(const auto nodes, CheapestWork(graph, end.node, size, busy));
  std::vector<Task> tasks;
  for (NodeId id : nodes) {
    tasks.push_back(refreshing ? Task{Task::kRefresh, id}
                               : Task{Task::kExtend, id, graph[id].outside->FirstStep()});
  }
  if (refreshing) return tasks;
  return Counted(graph, std::move(tasks), std::move(coming), room);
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
  const auto answer = [&] { return Shortened(std::move(answers.at(taken++))); };
  for (size_t i = 0; i < tasks.size(); ++i) {
    const Task& task = tasks[i];
    const Work& work = works[i];
    if (task.kind == Task::kExtend || task.kind == Task::kRefresh)
      graph.SetOutOfBook(task.node, work.outside ? std::optional(answer()) : std::nullopt);
    if (work.child) {
      Node child = NodeOf(*work.child, work.form);
      if (!child.outside) child.outside = answer();
      graph.Add(std::move(child));
    }
    if (task.kind != Task::kExtend) continue;
    TABIYA_RETURN_IF_ERROR(
        graph.Link(task.node, {task.step, graph.WithKey(work.form.key)->id, work.form.mirrored}));
  }
  return graph.Propagate();
}

}  // namespace tabiya::book
