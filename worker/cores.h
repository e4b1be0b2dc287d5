// How many cores this process may use.
#pragma once

#include <filesystem>

namespace tabiya {

// The least of its CPU affinity, its cgroup's quota and its Slurm allocation.
int AvailableThreads();

// The tightest quota of its cgroups and their ancestors, in cores, rounded up; INT_MAX if there is
// none. `root` holds proc/ and sys/.
int CgroupQuota(const std::filesystem::path& root);

}  // namespace tabiya
