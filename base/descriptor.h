// An open file, closed with its owner.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace tabiya {

class Descriptor {
 public:
  static absl::StatusOr<Descriptor> Open(const std::filesystem::path& path, int flags) {
    const int number = open(path.c_str(), flags | O_CLOEXEC, 0600);
    if (number >= 0) return Descriptor(number);
    return absl::UnavailableError(
        absl::StrCat(path.string(), ": ", std::generic_category().message(errno)));
  }

  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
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
  int number_ = -1;
};

}  // namespace tabiya
