// Counts nodes and says when a search must stop.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

#include "engine/search/time_management.h"

namespace tabiya {

// Shared by the threads of one search.
class Budget {
 public:
  Budget(const SearchRequest& request, std::optional<TimeLimits> limits)
      : request_(request), limits_(limits) {}

  void End() { ended_.store(true, std::memory_order_relaxed); }
  bool HasTimeForIteration(int soft_percent) const {
    return !limits_ || Elapsed() < limits_->soft * soft_percent / 100;
  }
  uint64_t spent() const {
    return std::min(granted_.load(std::memory_order_relaxed), request_.nodes);
  }

  // One thread's share. Nodes are drawn in blocks, which keeps the clock and the shared counter off
  // the hot path; a single thread still stops on exactly the last node.
  class NodeCounter {
   public:
    explicit NodeCounter(Budget& budget) : budget_(budget) {}

    // Counts a node, or returns false if there is none left.
    bool Spend() {
      if (left_ == 0 && !Draw()) return false;
      --left_;
      return true;
    }
    bool exhausted() const { return exhausted_; }
    // Nodes spent by all threads, counting what the others have drawn.
    uint64_t total() const { return budget_.spent() - left_; }
    uint64_t own() const { return drawn_ - left_; }

   private:
    bool Draw() {
      left_ = exhausted_ ? 0 : budget_.Grant();
      exhausted_ = left_ == 0;
      drawn_ += left_;
      return !exhausted_;
    }

    Budget& budget_;
    uint64_t left_ = 0;
    uint64_t drawn_ = 0;
    bool exhausted_ = false;
  };

 private:
  static constexpr uint64_t kBlock = 512;

  SearchRequest::Duration Elapsed() const { return std::chrono::steady_clock::now() - start_; }

  uint64_t Grant() {
    // The first block is always given, so that even a search that is stopped at once has a step.
    if (granted_.load(std::memory_order_relaxed) > 0 && MustStop()) return 0;
    const uint64_t before = granted_.fetch_add(kBlock, std::memory_order_relaxed);
    return before < request_.nodes ? std::min(kBlock, request_.nodes - before) : 0;
  }

  bool MustStop() const {
    return ended_.load(std::memory_order_relaxed) ||
           (request_.tether != nullptr && !request_.tether->GoOn()) ||
           (request_.time && Elapsed() >= *request_.time) ||
           (limits_ && Elapsed() >= limits_->hard);
  }

  const SearchRequest& request_;
  const std::optional<TimeLimits> limits_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<uint64_t> granted_ = 0;
  std::atomic<bool> ended_ = false;
};

}  // namespace tabiya
