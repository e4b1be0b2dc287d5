// Making and passing on absl::Status errors.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

#define TABIYA_RETURN_VIA(holder, expression)                            \
  do {                                                                   \
    if (absl::Status holder = (expression); !holder.ok()) return holder; \
  } while (false)
#define TABIYA_RETURN_IF_ERROR(expression) \
  TABIYA_RETURN_VIA(TABIYA_JOIN(tabiya_status_, __COUNTER__), expression)

#define TABIYA_JOIN_EXPANDED(a, b) a##b
#define TABIYA_JOIN(a, b) TABIYA_JOIN_EXPANDED(a, b)
#define TABIYA_ASSIGN_VIA(holder, target, expression) \
  auto holder = (expression);                         \
  if (!holder.ok()) return holder.status();           \
  target = *std::move(holder)
#define TABIYA_ASSIGN_OR_RETURN(target, expression) \
  TABIYA_ASSIGN_VIA(TABIYA_JOIN(tabiya_result_, __LINE__), target, expression)

namespace tabiya {

// The error for anything that a user wrote wrongly.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

inline std::string MessageOf(const absl::Status& status) { return std::string(status.message()); }

// A user's text in quotes, cut short enough for a message.
inline std::string Quoted(absl::string_view text) {
  size_t length = 40;
  if (text.size() <= length) return absl::StrCat("'", text, "'");
  while (length > 0 && (text[length] & 0xC0) == 0x80) --length;  // Keep UTF-8 sequences whole.
  return absl::StrCat("'", text.substr(0, length), "...'");
}

}  // namespace tabiya
