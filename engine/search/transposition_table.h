// The transposition table (TT).
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

#include "engine/board/step.h"
#include "engine/eval/score.h"
#include "engine/search/huge_pages.h"

namespace tabiya {

enum Bound : uint8_t { kNoBound, kUpper, kLower, kExact };

// Lockless hashing: each slot stores its key XORed with its data, so a slot torn by
// two writers matches neither key (Hyatt and Mann).
class TranspositionTable {
 public:
  struct Entry {
    Step step = Step::None();
    Score score = 0;
    Score eval = 0;
    int depth = 0;
    Bound bound = kNoBound;  // kNoBound: nothing was found.
    bool was_pv = false;     // Whether the state has been on a principal variation.

    // Whether the bound shows on which side of `beta` the value lies.
    bool IsCutoff(Score beta) const { return (bound & (score >= beta ? kLower : kUpper)) != 0; }
  };

  // Rounds down to a power of two.
  explicit TranspositionTable(uint64_t kibibytes);

  // Older entries give way to the next search's.
  void BeginSearch() { age_ = (age_ + 1) % kAges; }

  void Prefetch(uint64_t key) const { __builtin_prefetch(&buckets_[key & mask_]); }

  Entry Probe(uint64_t key) const {
    for (const Slot& slot : buckets_[key & mask_].slots) {
      const auto [check, data] = slot.Load();
      if (!Matches(key, check, data)) continue;
      return {Step::FromBits(data >> 40),      static_cast<int16_t>(data >> 24),
              static_cast<int16_t>(data >> 8), DepthIn(data),
              static_cast<Bound>(check & 3),   (data & kWasPv) != 0};
    }
    return {};
  }

  void Store(uint64_t key, Entry entry) {
    Slot* replaced = nullptr;
    int least_worth = INT32_MAX;
    for (Slot& slot : buckets_[key & mask_].slots) {
      const auto [check, data] = slot.Load();
      const int staleness = (age_ + kAges - static_cast<int>(check >> 2 & 63)) % kAges;
      if (Matches(key, check, data)) {
        if (entry.bound != kExact && staleness == 0 && entry.depth + 3 < DepthIn(data)) return;
        if (entry.step == Step::None()) entry.step = Step::FromBits(data >> 40);
        replaced = &slot;
        break;
      }
      const int worth = (check & 3) == kNoBound ? -1000 : DepthIn(data) - 4 * staleness;
      replaced = worth < least_worth ? &slot : replaced;
      least_worth = std::min(worth, least_worth);
    }
    const uint64_t data = uint64_t{entry.step.bits()} << 40 |
                          uint64_t{static_cast<uint16_t>(entry.score)} << 24 |
                          uint64_t{static_cast<uint16_t>(entry.eval)} << 8 |
                          (entry.was_pv ? kWasPv : 0) | std::min(entry.depth, kDeepest);
    replaced->data.store(data, std::memory_order_relaxed);
    replaced->check.store(((key ^ data) & ~uint64_t{0xFF}) | age_ << 2 | entry.bound,
                          std::memory_order_relaxed);
  }

 private:
  static constexpr int kAges = 64;
  static constexpr int kDeepest = 127;
  static constexpr uint64_t kWasPv = 128;

  struct Slot {
    std::atomic<uint64_t> check;  // Key ^ data, but for a low byte of age and bound.
    std::atomic<uint64_t> data;   // Step, score, evaluation, was_pv and depth, from the top down.

    std::array<uint64_t, 2> Load() const {
      return {check.load(std::memory_order_relaxed), data.load(std::memory_order_relaxed)};
    }
  };
  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  static bool Matches(uint64_t key, uint64_t check, uint64_t data) {
    return (check ^ data ^ key) < 256;
  }
  static int DepthIn(uint64_t data) { return static_cast<int>(data & kDeepest); }

  std::vector<Bucket, HugePageAllocator<Bucket>> buckets_;
  uint64_t mask_;
  int age_ = 0;
};

inline TranspositionTable::TranspositionTable(uint64_t kibibytes)
    : buckets_(std::bit_floor(std::max<uint64_t>(kibibytes, 1)) * 1024 / sizeof(Bucket)),
      mask_(buckets_.size() - 1) {}

}  // namespace tabiya
