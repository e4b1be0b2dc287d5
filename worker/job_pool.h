// Runs tasks on TBB in the order given, never using more than its number of threads.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace tabiya {

// Any thread may use it. Destroying it waits for every task.
class JobPool {
 public:
  explicit JobPool(int threads);
  ~JobPool();

  // `task` starts once `threads` threads are free, or all of them if it asks for more. Tasks that
  // it spawns run on those. If `unwanted` is raised first, it is dropped; the task keeps that
  // alive.
  void Add(int threads, const std::atomic<bool>& unwanted, std::function<void()> task);

 private:
  class Dispatcher;
  std::unique_ptr<Dispatcher> dispatcher_;
};

}  // namespace tabiya
