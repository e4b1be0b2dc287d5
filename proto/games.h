// What the coordinator, workers and clients must agree on about games, beyond the messages.
#pragma once

#include "absl/status/statusor.h"
#include "engine/play/game.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxGames = 1'000'000'000;
inline constexpr uint32_t kDefaultMaxTurns = 1000;
inline constexpr uint32_t kMostTurns = 10'000;
inline constexpr uint32_t kMaxDiversity = 1000;

// Checks the limits and fills in the defaults, so that equal requests get equal keys.
absl::StatusOr<v1::GameSettings> Completed(v1::GameSettings settings, const RuleSet& rule_set);

// Whether a game of `rule_set` can start from `position`.
absl::Status CheckOpening(const Position& position, const RuleSet& rule_set);

struct GameToPlay {
  Position start;
  GameSettings settings;
};

absl::StatusOr<GameToPlay> GameOf(const v1::GameJob& job);

v1::GameResult ToMessage(const Position& start, const PlayedGame& game);

}  // namespace tabiya
