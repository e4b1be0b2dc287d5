// The pictures of a study.
#pragma once

#include "features/studies/output/text.h"

namespace tabiya::study {

// The values of the partial `chart` for each of score, draws, endings and lengths. It needs at
// least one cell of self-play.
Object ChartsOf(const Cells& cells, double margin);

}  // namespace tabiya::study
