// The stored games behind a study's blocks, and their rows in the SQL views.
#pragma once

#include "db/runs.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

// Gives a block's games their steps and scores again. Fails if a game is not stored, or did not end
// as the block says.
absl::Status AddSteps(db::Connection& connection, const db::Run& run, v1::StudyBlock& block);

absl::Status ListBlock(db::Connection& connection, const db::Run& run, int64_t ordinal,
                       const v1::StudyBlock& block);
// Those from the ordinal `first` on.
absl::Status UnlistBlocks(db::Connection& connection, int64_t run, int64_t first);

}  // namespace tabiya::study
