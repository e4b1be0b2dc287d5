// What the coordinator, workers and clients must agree on about games, beyond the messages.
#pragma once

#include "absl/status/statusor.h"
#include "engine/play/game.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxGames = 1'000'000'000;
inline constexpr uint32_t kDefaultMaxTurns = 1000;
inline constexpr uint32_t kMostTurns = 10'000;
inline constexpr uint32_t kUsualDiversity = 6;
inline constexpr uint32_t kMaxDiversity = 1000;
// Of a match's test.
inline constexpr double kUsualRisk = 0.05;
inline constexpr uint32_t kUsualRoundPairs = 32;
inline constexpr uint32_t kMostRoundPairs = 4096;

// Checks the limits and fills in the defaults, so that equal requests get equal keys.
absl::StatusOr<v1::GameSettings> Completed(v1::GameSettings settings, const RuleSet& rule_set);

inline const v1::Player& SeatOf(const v1::GameSettings& settings, Color color, bool swapped) {
  return (color == kWhite) != swapped ? settings.white() : settings.black();
}

// `engine` is that of the run or the job, here and below.
inline std::string EngineOf(const v1::Player& player, const std::string& engine) {
  return player.engine().empty() ? engine : player.engine();
}

bool IsReproducible(const v1::GameSettings& settings, const std::string& engine);

inline bool PlaysGames(const v1::RunSpec& spec) { return spec.has_selfplay() || spec.has_match(); }

// Of a self-play run or a match; empty for any other.
inline const v1::GameSettings& GameSettingsOf(const v1::RunSpec& spec) {
  return spec.has_match() ? spec.match().settings() : spec.selfplay().settings();
}
inline v1::GameSettings& MutableSettingsOf(v1::RunSpec& spec) {
  return spec.has_match() ? *spec.mutable_match()->mutable_settings()
                          : *spec.mutable_selfplay()->mutable_settings();
}
inline const std::string& RuleSetOf(const v1::RunSpec& spec) {
  return spec.has_match() ? spec.match().rule_set() : spec.selfplay().rule_set();
}

// Whether a game of `rule_set` can start from `position`.
absl::Status CheckOpening(const Position& position, const RuleSet& rule_set);

struct GameToPlay {
  Position start;
  GameSettings settings;
};

absl::StatusOr<GameToPlay> GameOf(const v1::GameJob& job);

v1::GameResult ToMessage(const Position& start, const PlayedGame& game);

}  // namespace tabiya
