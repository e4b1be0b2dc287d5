#include "features/books/plan/task.h"

namespace tabiya::book {

Task TaskForStep(const Node& node, bool symmetric, const std::string& step) {
  // One of a step and its image stands for both.
  const std::string image = MirroredIf(symmetric, step);
  const std::string best = node.outside ? node.outside->FirstStep() : "";
  if (best == step || best == image) return {Task::kExtend, node.id, best};
  return {Task::kAdd, node.id, std::max(step, image)};
}

RoundOfTasks::RoundOfTasks(const std::vector<Task>& out) {
  for (const Task& task : out) {
    if (task.kind != Task::kSpar) under_way_.emplace(task.node, task);
  }
}

bool RoundOfTasks::Add(const Task& task) {
  if (task.kind == Task::kSpar) {
    tasks_.push_back(task);
    return true;
  }
  for (auto [other, end] = under_way_.equal_range(task.node); other != end; ++other) {
    if (task.kind != Task::kAdd || other->second.kind != Task::kAdd ||
        other->second.step == task.step)
      return false;
  }
  under_way_.emplace(task.node, tasks_.emplace_back(task));
  return true;
}

std::set<NodeId> RoundOfTasks::BusyNodes() const {
  std::set<NodeId> nodes;
  for (const auto& [node, task] : under_way_) nodes.insert(node);
  return nodes;
}

}  // namespace tabiya::book
