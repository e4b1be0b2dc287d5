// The report of a study.
#pragma once

#include "cli/report/document.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya::study {

// It names neither the run nor the day, so equal studies give equal reports.
report::Document ReportOf(const v1::Run& run, const v1::StudyResults& results);

}  // namespace tabiya::study
