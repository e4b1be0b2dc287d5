// The flags that the commands which play games have in common.
#pragma once

#include <optional>
#include <string>

#include "client/follow.h"
#include "client/input_files.h"
#include "client/position_flags.h"
#include "proto/games.h"

namespace tabiya {

struct GameFlags {
  PositionFlags start;
  std::string openings;
  ReadingFlags reading;
  RunFlags run;
  std::optional<uint64_t> games = 100, nodes, soft_nodes, depth, seed = 0, diversity,
                          max_turns = kDefaultMaxTurns, opening_turns, opening_diversity,
                          opening_nodes;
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

}  // namespace tabiya
