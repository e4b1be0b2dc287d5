// Whether a worker's result could be right, and its row if so. The row lacks its key and setup.
#pragma once

#include "db/evaluations.h"
#include "db/games.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

absl::StatusOr<db::Evaluation> CheckedRow(const v1::SearchJob& job, const v1::SearchResult& result);

// Replays the game.
absl::StatusOr<db::Game> CheckedRow(const v1::GameJob& job, const v1::GameResult& result);

}  // namespace tabiya
