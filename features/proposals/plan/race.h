// From many candidates to a few fair and decisive ones, in stages that each spend more on fewer: a
// short search of all, three heats of games, and a full judgement of the finalists on new games.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// Which of a run's records make up each stage. The last record, after the finals, has the winners.
struct Race {
  // A record of the first stage searches this many candidates. Those of the others judge one.
  static constexpr int64_t kSearchedAtOnce = 256;
  static constexpr size_t kFinals = 4;

  // `find` is complete.
  Race(const v1::Find& find, int64_t candidates);

  // It is kFinals + 1 for the last record.
  size_t StageOf(int64_t record) const;
  int64_t Records() const { return first_of_stage.back() + 1; }

  std::array<int64_t, kFinals + 2> first_of_stage{};
};

// For a heat, or the finals.
v1::JudgeSettings SettingsOfStage(const v1::Find& find, size_t stage);

// The best `most` of those that survived the `records` of a stage, no two nearer than `distance`.
absl::StatusOr<v1::InputBatch> Entrants(const v1::Find& find,
                                        std::span<const v1::ExportResponse> records, size_t most);

// The balanced finalists by merit and then, if they are too few, the undecided.
v1::ExportResponse Winners(const v1::Find& find, std::span<const v1::ExportResponse> finals);

}  // namespace tabiya
