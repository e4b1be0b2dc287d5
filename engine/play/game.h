// Plays one game between two players. With Tabiya's own engine on one thread and no clock, the same
// settings always give the same game.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/eval/score.h"
#include "engine/play/clock.h"
#include "engine/play/engine.h"
#include "engine/rules/position.h"

namespace tabiya {

// Ways for a game to end that are not rules. A game cut by the length limit counts as a draw.
inline constexpr const char* kAdjudicatedWin = "adjudicated_win";
inline constexpr const char* kAdjudicatedDraw = "adjudicated_draw";
inline constexpr const char* kLengthLimit = "length_limit";
inline constexpr const char* kTimeForfeit = "time_forfeit";
inline constexpr const char* kNoChoice = "no_choice";  // In Proposal Chess.

struct Player {
  uint64_t nodes = UINT64_MAX;  // For each step.
  int diversity = 0;            // See SearchRequest, as for the next three.
  std::optional<RuleSet> assumed_rules;
  int depth = kMaxDepth;
  int threads = 1;
  std::optional<TimeControl> clock;
  uint64_t soft_nodes = UINT64_MAX;

  // The transposition table that suits a whole game of such searches.
  uint64_t TableKibibytes() const;
};

// How a game begins, which depends on the seed and not on the players: with `steps`, and then with
// `turns` that one search plays for both sides.
struct Opening {
  int turns = 0;
  int diversity = 0;
  uint64_t nodes = 0;  // With the shipped net. Zero is a shallow search with no net.
  std::vector<Step> steps;
};

// Ends a game once the searches of `steps` steps in a row agree that it is won by `win_score`, or,
// from turn `draw_turn` on, that it is within `draw_score`. No steps is no adjudication.
struct Adjudication {
  int steps = 0;
  Score win_score = 0;
  Score draw_score = 0;
  int draw_turn = 0;
};

struct GameSettings {
  std::array<Player, 2> players;
  uint64_t seed = 0;
  int max_turns = 0;
  Adjudication adjudication;
  Opening opening;
};

struct PlayedGame {
  std::vector<Step> steps;
  // For White, by the search that chose each step. A step of chance repeats the score before it.
  std::vector<Score> scores;
  std::string reason;
  int white_points = 0;
  int turns = 0;
  // Of the position that the opening reached, and the steps from there. Openings that transpose
  // lead to one game, which must count as one.
  uint64_t digest = 0;

  bool operator==(const PlayedGame&) const = default;
};

// Fails only if an engine does. If it is stopped on the way, the result must be thrown away.
absl::StatusOr<PlayedGame> PlayGame(Position position, const GameSettings& settings,
                                    const std::array<Engine*, 2>& engines,
                                    StopToken* stop_token = nullptr);

// The game that these steps and scores make. Fails unless every step is legal, the opening's
// steps are as given, chance fell as the seed says, and the game ends with the last step and not
// before. A game that stops with a clock running has ended on time.
absl::StatusOr<PlayedGame> ReplayGame(Position position, const GameSettings& settings,
                                      const std::vector<std::string>& steps,
                                      const std::vector<Score>& scores);

}  // namespace tabiya
