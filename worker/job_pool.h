// Runs tasks on TBB in the order given, never using more than its number of threads.
#pragma once

#include <functional>
#include <memory>

namespace tabiya {

// The cores that this process may use.
int AvailableThreads();

// Any thread may use it. Destroying it waits for every task.
class JobPool {
 public:
  explicit JobPool(int threads);
  ~JobPool();

  // `task` starts once `threads` threads are free, or all of them if it asks for more. Tasks that
  // it spawns run on those.
  void Add(int threads, std::function<void()> task);

 private:
  class Dispatcher;
  std::unique_ptr<Dispatcher> dispatcher_;
};

}  // namespace tabiya
