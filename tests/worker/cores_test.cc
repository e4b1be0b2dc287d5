#include "worker/cores.h"

#include <gtest/gtest.h>

#include <climits>

#include "tests/support/scratch.h"

namespace tabiya {
namespace {

int QuotaWith(const std::map<std::string, std::string>& files) {
  const ScratchDirectory root;
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    root.Write(name, text);
  }
  return CgroupQuota(root.path());
}

TEST(Cores, TheTightestQuotaOfAnyAncestorCountsRoundedUp) {
  EXPECT_EQ(QuotaWith({{"proc/self/cgroup", "0::/a/b\n"},
                       {"sys/fs/cgroup/a/cpu.max", "250000 100000\n"},
                       {"sys/fs/cgroup/a/b/cpu.max", "max 100000\n"},
                       {"sys/fs/cgroup/c/cpu.max", "1 100000\n"}}),
            3);
  EXPECT_EQ(
      QuotaWith({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "50000 100000\n"}}), 1);
}

TEST(Cores, ReadsVersionOneInAContainerThatSeesOnlyItsOwnGroup) {
  EXPECT_EQ(QuotaWith({{"proc/self/cgroup", "5:memory:/x\n4:cpu,cpuacct:/docker/x\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "400000\n"},
                       {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}}),
            4);
  EXPECT_EQ(QuotaWith({{"proc/self/cgroup", "4:cpu:/\n"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                       {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}}),
            INT_MAX);
}

TEST(Cores, KeepsToASlurmAllocation) {
  setenv("SLURM_CPUS_PER_TASK", "1", 1);
  EXPECT_EQ(AvailableThreads(), 1);
  unsetenv("SLURM_CPUS_PER_TASK");
}

}  // namespace
}  // namespace tabiya
