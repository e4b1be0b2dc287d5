// 128 bits as PostgreSQL writes a UUID: lower-case hexadecimal in five groups.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"

namespace tabiya {

inline constexpr size_t kUuidBytes = 16;
inline constexpr std::array<size_t, 4> kUuidDashes = {8, 13, 18, 23};

inline std::string FormatUuid(std::span<const unsigned char, kUuidBytes> bytes) {
  std::string uuid =
      absl::BytesToHexString({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  for (size_t at : kUuidDashes) uuid.insert(at, "-");
  return uuid;
}

inline bool IsUuid(absl::string_view text) {
  bool valid = text.size() == 2 * kUuidBytes + kUuidDashes.size();
  for (size_t at = 0; valid && at < text.size(); ++at) {
    valid = std::ranges::count(kUuidDashes, at) > 0
                ? text[at] == '-'
                : absl::ascii_isxdigit(text[at]) && !absl::ascii_isupper(text[at]);
  }
  return valid;
}

}  // namespace tabiya
