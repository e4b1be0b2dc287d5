// A study's results: a record for each rule set and budget, pie, duel and set of proposal matches.
#pragma once

#include <iostream>
#include <string>

#include "client/client.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// `format` is json or csv; or, on standard output, table.
void PrintStudy(const v1::Run& run, const v1::StudyResults& results, const std::string& format,
                std::ostream& out = std::cout);

absl::Status PrintStudySummary(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
