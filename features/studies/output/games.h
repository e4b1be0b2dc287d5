// A study's games, a record each.
#pragma once

#include <iostream>

#include "report/records.h"

namespace tabiya {

// Only json and csv go to `out`. They say nothing of the run, so equal studies give equal bytes.
std::unique_ptr<RecordPrinter> MakeStudyGamePrinter(const v1::Run& run, const std::string& format,
                                                    std::ostream& out = std::cout);

}  // namespace tabiya
