// Pseudo-random numbers that are the same on every platform (SplitMix64, by Steele, Lea and Flood).
#pragma once

#include <cstdint>
#include <string_view>

namespace tabiya {

// A bijection that spreads every input bit over the result, and maps zero to zero.
constexpr uint64_t Mix(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
  value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
  return value ^ (value >> 31);
}

inline constexpr uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

// Folds `value` into a running hash; the order of the values matters.
constexpr uint64_t Combine(uint64_t hash, uint64_t value) {
  return Mix(Mix(hash + kGoldenGamma) ^ value);
}

// Books and games are stored with it, so it must never change.
constexpr uint64_t HashOf(std::string_view text) {
  uint64_t hash = 0;
  for (const char c : text) hash = Combine(hash, static_cast<uint8_t>(c));
  return hash;
}

class Random {
 public:
  explicit constexpr Random(uint64_t seed) : state_(seed) {}

  constexpr uint64_t Next() { return Mix(state_ += kGoldenGamma); }
  // From 0 to bound - 1. The bias, under bound / 2^64, is beyond any measurement.
  constexpr uint64_t Below(uint64_t bound) { return Next() % bound; }

 private:
  uint64_t state_;
};

}  // namespace tabiya
