// The report of a study, from templates/study.md. It names neither the run nor the day, so equal
// studies give equal reports.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya::study {

// `format` is markdown or html. HTML holds its charts. Markdown has none, unless ChartFiles are
// saved beside it.
absl::StatusOr<std::string> StudyReport(const v1::Run& run, const v1::StudyResults& results,
                                        const std::string& format, bool beside_charts = false);

// The name and the contents of each.
std::vector<std::pair<std::string, std::string>> ChartFiles(const v1::Run& run,
                                                            const v1::StudyResults& results);

}  // namespace tabiya::study
