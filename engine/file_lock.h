// Locks that the kernel gives up when their holder dies, even by kill -9.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace tabiya {

// An open file, closed with its owner.
class Descriptor {
 public:
  static absl::StatusOr<Descriptor> Open(const std::filesystem::path& path, int flags) {
    const int number = open(path.c_str(), flags | O_CLOEXEC, 0600);
    if (number >= 0) return Descriptor(number);
    return absl::UnavailableError(
        absl::StrCat(path.string(), ": ", std::generic_category().message(errno)));
  }

  Descriptor() = default;
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }

 private:
  explicit Descriptor(int number) : number_(number) {}

  int number_ = -1;
};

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
