#include "worker/cores.h"

#include <oneapi/tbb/info.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace tabiya {
namespace {

namespace fs = std::filesystem;

// No limit is "max" in version 2 of cgroups, and -1 in version 1.
int QuotaIn(const fs::path& group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return INT_MAX;
  return static_cast<int>(std::min<int64_t>((quota + period - 1) / period, INT_MAX));
}

}  // namespace

int CgroupQuota(const fs::path& root) {
  int least = INT_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    // ID:CONTROLLERS:PATH, with no controllers in version 2.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    least = std::min(least, QuotaIn(group));
    for (const fs::path& name : fs::path(fields[2]).relative_path())
      least = std::min(least, QuotaIn(group /= name));
  }
  return least;
}

int AvailableThreads() {
  int threads = std::min(tbb::info::default_concurrency(), CgroupQuota("/"));
  for (const char* name : {"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE"}) {
    const char* value = std::getenv(name);
    if (int allotted = 0; value != nullptr && absl::SimpleAtoi(value, &allotted) && allotted > 0)
      threads = std::min(threads, allotted);
  }
  return threads;
}

}  // namespace tabiya
