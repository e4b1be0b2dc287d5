// The limits and defaults of a study.
#pragma once

#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxSeriesGames = 200'000;

// Checks the limits, fills in the defaults and spells out the sweeps; a second call changes
// nothing. An error begins with the path of the field at fault, as in "claim[2].measure: ".
absl::StatusOr<v1::Study> Completed(v1::Study study);

// The kind of cell that a completed study has under this name.
v1::StudyBlock::Series KindOfCell(const v1::Study& study, const std::string& subject);

// Of a rule set or a table: the most games for its score at each budget.
std::map<uint64_t, int64_t> GamesByBudget(const v1::Study& study, const std::string& subject);

// The two highest at which both sides of a claim are played, rising; or as many as there are.
std::vector<uint64_t> HighestBudgets(const v1::Study& study, const v1::Study::Claim& claim);

// The games that give a 95% interval of this width, even if none is drawn.
int64_t GamesForWidth(double width);

}  // namespace tabiya
