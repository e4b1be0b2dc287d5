// A played game as PGN.
#pragma once

#include "engine/notation/pgn_writer.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

// The value of that tag, for a game's reason.
std::string Termination(const std::string& reason);

// `end` has the game's steps as its history. How the game ended is added to `tags`.
void PrintGamePgn(const Position& end, const v1::GameResult& result, uint64_t seed,
                  std::vector<std::pair<std::string, std::string>> tags);

}  // namespace tabiya
