// A stored game, walked through with its scores.
#pragma once

#include <cstdint>
#include <span>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/rules/position.h"

namespace tabiya {

struct ScoredGame {
  Position start;
  absl::string_view steps;  // In coordinates.
  std::span<const int32_t> white_scores;
  int white_points = 0;
  bool cut_short = false;
  int opening_turns = 0;  // Played by another search, whose scores are of no use.
};

// Calls function(position, step, white_score) before each step after the opening.
template <typename Function>
absl::Status ForEachScoredStep(const ScoredGame& game, Function function) {
  Position position = game.start;
  std::span<const int32_t> white_scores = game.white_scores;
  const int first_turn = position.board().TurnIndex() + game.opening_turns;
  for (absl::string_view text : absl::StrSplit(game.steps, ' ', absl::SkipEmpty())) {
    TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
    if (white_scores.empty()) return Invalid("a game has more steps than scores");
    if (position.board().TurnIndex() >= first_turn) function(position, step, white_scores.front());
    white_scores = white_scores.subspan(1);
    position.Play(step);
  }
  return absl::OkStatus();
}

}  // namespace tabiya
