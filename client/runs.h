// Runs on standard output.
#pragma once

#include <string>
#include <vector>

#include "client/feature.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// Any format but json and csv is a table.
void PrintRuns(const Features& features, const std::vector<v1::Run>& runs,
               const std::string& format);

// "1,200 of 5,000"
std::string DoneOfTotal(const v1::Run& run);

}  // namespace tabiya
