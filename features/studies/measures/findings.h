// What a study's cells say when they are set side by side.
#pragma once

#include <vector>

#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

// Adds the differences from the baseline, the trends, the tests of fairness and the claims.
v1::StudyResults Conclude(const v1::Study& study, std::vector<v1::StudyCell> cells);

}  // namespace tabiya::study
