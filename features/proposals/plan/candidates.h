// Makes positions that might be worth proposing. The same seed gives the same ones.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "base/random.h"
#include "features/proposals/rules/material.h"
#include "features/proposals/rules/policy.h"

namespace tabiya {

// Collects candidates that meet a pattern and a policy, and are neither over nor mirrored
// positions of each other.
class Candidates {
 public:
  Candidates(size_t wanted, Policy policy, std::optional<MaterialPattern> pattern, uint64_t seed)
      : wanted_(wanted), policy_(std::move(policy)), pattern_(pattern), random_(seed) {}

  struct Draw {
    size_t place = 0;  // Its index in positions().
    int move_number = 0;
  };
  // Takes one position that `game` passed through. If there are more games than are wanted, each
  // has the same chance (reservoir sampling).
  absl::StatusOr<std::optional<Draw>> DrawFrom(Position game);
  // Both give up if few of their tries are admitted. With a pattern, pieces and pawns are taken off
  // or put on until it holds.
  void PlayAtRandom(const std::function<bool()>& stop);
  void Change(const Position& original, const std::function<bool()>& stop);

  const std::vector<Position>& positions() const { return positions_; }

 private:
  template <typename Make>
  void Fill(const std::function<bool()>& stop, Make make);
  std::optional<Position> Admitted(const Board& board) const;
  bool IsNew(const Position& proposal);

  const size_t wanted_;
  const Policy policy_;
  const std::optional<MaterialPattern> pattern_;
  Random random_;
  std::vector<Position> positions_;
  std::set<uint64_t> seen_;
};

}  // namespace tabiya
