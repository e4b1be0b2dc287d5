// What the coordinator, workers and clients must agree on about games, beyond the messages.
#pragma once

#include "absl/status/statusor.h"
#include "engine/play/game.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxGames = 1'000'000'000;
inline constexpr uint32_t kDefaultMaxTurns = 1000;
inline constexpr uint32_t kMaxGameTurns = 10'000;
inline constexpr uint32_t kDefaultDiversity = 6;
inline constexpr uint32_t kMaxDiversity = 1000;
inline constexpr uint32_t kDefaultOpeningTurns = 8;
inline constexpr uint64_t kDefaultOpeningNodes = 2000;
inline constexpr size_t kMaxOpeningBytes = 1024;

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

// Whether a game of `rule_set` can start from `position`.
absl::Status CheckOpening(const Position& position, const RuleSet& rule_set);

struct GameToPlay {
  Position start;
  GameSettings settings;
};

absl::StatusOr<GameToPlay> GameOf(const v1::GameJob& job);

v1::GameResult ToMessage(const Position& start, const PlayedGame& game);

// Half main lines and half side lines, after which the players need no diversity.
v1::Opening UsualOpenings(uint32_t turns, uint64_t nodes);
inline bool IsMainLine(const v1::Opening& opening, uint64_t seed) {
  return opening.main_diversity() > 0 && seed % 2 == 0;
}

// When both sides' scores agree for long enough that a game is won or dead drawn.
v1::Adjudication DefaultAdjudication();

// Games have no opening turns and are never adjudicated, so a fortress holds. They vary only among
// moves that the search finds about equal, so a position's one saving move is played.
v1::GameSettings SettingsForGames(uint64_t white_nodes, uint64_t black_nodes);

// What games with these settings, which must be complete, have in common.
v1::Job GameTemplate(const std::string& engine, const v1::GameSettings& settings,
                     const RuleSet& rule_set);

// Small enough for the numbers of JSON and of R.
uint64_t SeedOfGame(uint64_t run_seed, int64_t start);

// In chess960 the array that a game's seed draws, and otherwise empty.
std::string DrawnStart(const std::string& rule_set, uint64_t seed);

}  // namespace tabiya
