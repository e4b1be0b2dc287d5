// Locks that the kernel gives up when their holder dies, even by kill -9.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "base/descriptor.h"

namespace tabiya {

enum class LockMode : int16_t { kShared = F_RDLCK, kExclusive = F_WRLCK, kFree = F_UNLCK };

// One byte of an open file. The lock belongs to that opening, so child processes share it, and two
// openings exclude each other even in one process. All of it is safe to call after fork().
struct FileLock {
  int descriptor;
  int byte;

  bool Await(LockMode mode) const {
    struct flock range = Range(mode);
    while (fcntl(descriptor, F_OFD_SETLKW, &range) != 0) {
      if (errno != EINTR) return false;
    }
    return true;
  }
  bool Try(LockMode mode) const {
    struct flock range = Range(mode);
    return fcntl(descriptor, F_OFD_SETLK, &range) == 0;
  }
  // How the other openings hold it.
  LockMode HeldByOthers() const {
    struct flock range = Range(LockMode::kExclusive);
    return fcntl(descriptor, F_OFD_GETLK, &range) == 0 ? LockMode{range.l_type} : LockMode::kFree;
  }

 private:
  struct flock Range(LockMode mode) const {
    return {
        .l_type = static_cast<int16_t>(mode), .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  }
};

}  // namespace tabiya
