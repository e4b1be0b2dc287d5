// The protos' enums as words, and their colours as the engine's.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/board/types.h"
#include "tabiya/v1/common.pb.h"

namespace tabiya {

inline Color ColorFrom(v1::Colour colour) { return colour == v1::COLOUR_WHITE ? kWhite : kBlack; }
inline v1::Colour ToMessage(Color color) {
  return color == kWhite ? v1::COLOUR_WHITE : v1::COLOUR_BLACK;
}

// An enum's value without its prefix, in lower case, as in favours_white. Empty if it is zero.
std::string WordFor(const google::protobuf::EnumDescriptor& type, int value);
template <typename Enum>
std::string WordFor(Enum value) {
  return WordFor(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// The reverse, taking a hyphen for an underscore. An error lists the words.
absl::StatusOr<int> ValueNamed(const google::protobuf::EnumDescriptor& type, std::string word);
template <typename Enum>
absl::StatusOr<Enum> ValueNamed(const std::string& word) {
  const absl::StatusOr<int> value = ValueNamed(*google::protobuf::GetEnumDescriptor<Enum>(), word);
  if (!value.ok()) return value.status();
  return static_cast<Enum>(*value);
}

}  // namespace tabiya
