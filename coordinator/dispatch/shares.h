// Which run a free worker serves next.
#pragma once

#include <map>
#include <vector>

#include "db/runs.h"

namespace tabiya {

// The highest priority goes first; among equals the owner with the fewest leases, then that owner's
// run with the fewest, then the one that was served longest ago.
class Shares {
 public:
  // With the leases that they hold now.
  void Begin(std::vector<db::Contender> contenders);

  bool empty() const { return contenders_.empty(); }
  // Counts a lease for it.
  int64_t Next();
  // For a lease that came to nothing.
  void Uncount(int64_t run);
  // It has no jobs left. Its leases still count for its owner.
  void Drop(int64_t run);

 private:
  int64_t& LeasesOfOwner(const db::Contender& run) { return by_owner_[{run.priority, run.owner}]; }

  std::vector<db::Contender> contenders_;
  std::map<std::pair<int64_t, std::string>, int64_t> by_owner_;
  std::map<int64_t, uint64_t> served_;
  uint64_t turns_ = 0;
};

}  // namespace tabiya
