// The measures of one cell of a study, from its games.
#pragma once

#include <span>

#include "tabiya/v1/studies.pb.h"

namespace tabiya::study {

// `blocks` are the cell's, in order. A measure that they cannot give is left out.
v1::StudyCell MeasureCell(std::span<const v1::StudyBlock> blocks);

}  // namespace tabiya::study
