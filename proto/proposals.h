// What the coordinator and clients must agree on about proposals, beyond the messages.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/board/types.h"
#include "tabiya/v1/proposals.pb.h"

namespace tabiya {

inline constexpr double kLeastMargin = 0.005;
inline constexpr double kMostMargin = 0.25;
inline constexpr uint64_t kMostJudgedGames = 100'000;
inline constexpr uint64_t kMostProposalMatches = 100'000;
inline constexpr int64_t kMostMatchCandidates = 1000;
inline constexpr uint32_t kMostProposalsListed = 500;

// Both check the limits and fill in the defaults.
absl::StatusOr<v1::Judge> Completed(v1::Judge judge);
absl::StatusOr<v1::ProposalMatches> Completed(v1::ProposalMatches matches);

absl::Status CheckTag(const std::string& tag);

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
