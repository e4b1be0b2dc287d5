// The flags that the commands which play games have in common.
#pragma once

#include <optional>
#include <string>

#include "cli/follow.h"
#include "cli/input_files.h"
#include "cli/position_flags.h"
#include "proto/games.h"

namespace tabiya {

// When both sides' scores agree for long enough that a game is won or dead drawn.
v1::Adjudication UsualAdjudication();

struct GameFlags {
  static constexpr uint32_t kUsualOpeningTurns = 8;

  PositionFlags start;
  std::string openings;
  ReadingFlags reading;
  RunFlags run;
  std::optional<uint64_t> games = 100, nodes, depth, seed = 0, diversity,
                          max_turns = kDefaultMaxTurns, opening_turns, opening_diversity = 40;
  std::string clock;
  std::string book;
  bool adjudicate = false;

  void Declare(Flags& flags, Where& where);

  // A player with the common budget.
  absl::StatusOr<v1::Player> Player() const;
  // `must_vary`: the players alone would repeat one game. Their books are as the user named them.
  v1::GameSettings Settings(v1::Player white, v1::Player black, bool must_vary) const;

  // Reads the starts, and sees through the run that `make_spec` gives for their rule set.
  absl::StatusOr<Exit> Play(const Where& where,
                            const std::function<v1::RunSpec(const RuleSet&)>& make_spec) const;
};

// SECONDS, SECONDS+INCREMENT or SECONDSdDELAY, as in 2+0.02 and 60d1.
absl::StatusOr<v1::Clock> ParseClock(const std::string& text);

}  // namespace tabiya
