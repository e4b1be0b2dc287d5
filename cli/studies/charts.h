// The pictures of a study. Each needs at least one cell of self-play.
#pragma once

#include "cli/output/study_text.h"

namespace tabiya::study {

report::Chart ScoreChart(const Cells& cells, double margin);
// Of the rule sets that have several budgets, if any has.
report::Chart DrawChart(const Cells& cells);
report::Chart EndingChart(const Cells& cells);
report::Chart LengthChart(const Cells& cells);

}  // namespace tabiya::study
