// The limits and defaults of a study.
#pragma once

#include "absl/status/statusor.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxSeriesGames = 200'000;

// Checks the limits, fills in the defaults and spells out the sweeps; a second call changes
// nothing. An error begins with the path of the field at fault, as in "claim[2].measure: ".
absl::StatusOr<v1::Study> Completed(v1::Study study);

// The kind of cell that a completed study has under this name.
v1::StudyBlock::Series KindOfCell(const v1::Study& study, const std::string& subject);

// The games that give a 95% interval of this width, even if none is drawn.
int64_t GamesForWidth(double width);

}  // namespace tabiya
