#include "worker/job_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <deque>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "proto/jobs.h"

namespace tabiya {

class JobPool::Dispatcher {
 public:
  // No slot of the arena is kept for the caller, who never joins it.
  explicit Dispatcher(int threads) : threads_(threads), free_(threads), arena_(threads, 0) {}

  ~Dispatcher() {
    const absl::MutexLock lock(&mutex_);
    const auto idle = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) { return free_ == threads_; };
    mutex_.Await(absl::Condition(&idle));
  }

  void Add(int threads, const std::atomic<bool>& unwanted, std::function<void()> task) {
    const absl::MutexLock lock(&mutex_);
    waiting_.push_back({std::min(threads, threads_), &unwanted, std::move(task)});
    Dispatch();
  }

 private:
  struct Task {
    int threads;
    const std::atomic<bool>* unwanted;
    std::function<void()> run;
  };

  void Dispatch() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      if (*waiting_.front().unwanted) continue;
      if (waiting_.front().threads > free_) return;
      free_ -= waiting_.front().threads;
      arena_.enqueue([this, task = std::move(waiting_.front())] {
        task.run();
        const absl::MutexLock lock(&mutex_);
        free_ += task.threads;
        Dispatch();
      });
    }
  }

  const int threads_;
  absl::Mutex mutex_;
  int free_ ABSL_GUARDED_BY(mutex_);
  std::deque<Task> waiting_ ABSL_GUARDED_BY(mutex_);
  // TBB would otherwise keep a core for the caller, and never go beyond the machine's.
  tbb::global_control thread_limit_{tbb::global_control::max_allowed_parallelism, kMaxThreads + 1};
  tbb::task_arena arena_;
};

JobPool::JobPool(int threads) : dispatcher_(std::make_unique<Dispatcher>(threads)) {}
JobPool::~JobPool() = default;

void JobPool::Add(int threads, const std::atomic<bool>& unwanted, std::function<void()> task) {
  dispatcher_->Add(threads, unwanted, std::move(task));
}

}  // namespace tabiya
