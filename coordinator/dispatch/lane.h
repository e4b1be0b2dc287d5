// A thread that deals with things in rounds. All that came during one round make the next, so the
// busier it is, the less each costs.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/time/clock.h"

namespace tabiya {

// Any thread may use it.
template <typename Item>
class Lane {
 public:
  // Returns how soon it wants another round though nothing comes.
  using Round = std::function<absl::Duration(std::vector<Item>)>;

  // `spacing` gives the least time from the start of one round to that of the next.
  Lane(Round round, std::function<absl::Duration()> spacing)
      : round_(std::move(round)), spacing_(std::move(spacing)), thread_([this] { Run(); }) {}
  ~Lane() { Stop(); }

  // Once it has stopped, the item is dropped.
  void Add(Item item) {
    const std::lock_guard lock(mutex_);
    if (stopped_) return;
    items_.push_back(std::move(item));
    if (!std::exchange(woken_, true)) changed_.notify_one();
  }

  void Wake() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(woken_, true)) changed_.notify_one();
  }

  // Waits for the round that is under way. What has not been taken up is dropped.
  void Stop() {
    std::unique_lock lock(mutex_);
    stopped_ = true;
    const std::vector<Item> dropped = std::exchange(items_, {});
    changed_.notify_one();
    lock.unlock();
    if (thread_.joinable()) thread_.join();
  }

 private:
  void Run() {
    const auto at_most = [](absl::Duration wait) {
      return absl::ToChronoMicroseconds(std::min(wait, absl::Hours(1)));
    };
    for (absl::Duration idle = absl::InfiniteDuration();;) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, at_most(idle), [this] { return woken_ || stopped_; });
      if (stopped_) return;
      woken_ = false;
      std::vector<Item> items = std::exchange(items_, {});
      lock.unlock();
      const auto next = std::chrono::steady_clock::now() + at_most(spacing_());
      idle = round_(std::move(items));
      std::this_thread::sleep_until(next);
    }
  }

  const Round round_;
  const std::function<absl::Duration()> spacing_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Item> items_;
  bool woken_ = false;
  bool stopped_ = false;
  std::thread thread_;
};

}  // namespace tabiya
