// What the coordinator, workers and clients must agree on about jobs, beyond the messages.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "engine/eval/calibration.h"
#include "engine/rules/position.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

inline constexpr uint32_t kJobVersion = 1;
inline constexpr int kMaxMessageBytes = 4 << 20;
inline constexpr size_t kMaxRecordBytes = 64 << 10;

inline constexpr int kMaxPriority = 100;
inline constexpr uint64_t kMaxNodes = 1'000'000'000'000;
// For runs that also search with multiples of it.
inline constexpr uint64_t kMaxStepNodes = kMaxNodes / 1000;
inline constexpr uint32_t kMaxLines = 256;
inline constexpr uint32_t kMaxThreads = 1024;
inline constexpr uint64_t kMaxTableKibibytes = uint64_t{16} << 20;

// Expected scores are given in thousandths.
inline constexpr int kScoreSteps = Forecast::kWhole;

absl::Status CheckLimit(absl::string_view name, uint64_t value, uint64_t most);
// Whether it has from 1 to `most` bytes, and no control code.
bool IsShortLine(const std::string& text, size_t most);

// The expected score is that of the search's fixed curve until a forecast is set.
void SetScore(Score white_score, v1::Line& line);
void SetForecast(const Forecast& forecast, v1::Line& line);

// The reverse of SetScore, for a line from `position`.
Score WhiteScoreOf(const v1::Line& line, const Position& position);

// Turns what was found for the canonical position into the same for the position as it was given.
void Unmirror(Symmetry symmetry, v1::Line& line);
void Unmirror(Symmetry symmetry, google::protobuf::RepeatedPtrField<v1::Line>& lines);

// Checks the node limits of a search or a player, and gives a soft one its hard one.
template <typename Limits>
absl::Status CompleteNodes(Limits& limits) {
  constexpr uint64_t kHardPerSoft = 8;
  TABIYA_RETURN_IF_ERROR(CheckLimit("soft nodes", limits.soft_nodes(), kMaxNodes / kHardPerSoft));
  if (limits.nodes() == 0) limits.set_nodes(kHardPerSoft * limits.soft_nodes());
  return CheckLimit("nodes", limits.nodes(), kMaxNodes);
}

// Checks the limits and fills in the defaults, so that equal requests get equal keys.
absl::StatusOr<v1::SearchSettings> Completed(v1::SearchSettings settings);

bool IsReproducible(const v1::SearchSettings& settings, const std::string& engine);

// In a message, no name is chess.
inline absl::StatusOr<RuleSet> RuleSetNamed(const std::string& name) {
  return name.empty() ? RuleSet() : RuleSet::Parse(name);
}

// The position of any message with a rule set, a FEN and steps.
template <typename Message>
absl::StatusOr<Position> PositionOf(const Message& message, Warnings* warnings = nullptr) {
  const absl::StatusOr<RuleSet> rule_set = RuleSetNamed(message.rule_set());
  if (!rule_set.ok()) return rule_set.status();
  return Position::FromSteps(*rule_set, message.fen(), message.steps(), warnings);
}

template <typename Message>
void SetPosition(const Position& position, Message& message) {
  message.set_rule_set(position.rule_set().name());
  message.set_fen(position.Start().Fen());
  message.set_steps(position.Text(position.history()));
}

// Fails unless they are legal in the job's position, and leave a step.
absl::StatusOr<std::vector<Step>> ExcludedOf(const v1::SearchJob& job, const Position& position);

}  // namespace tabiya
