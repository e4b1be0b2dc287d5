// The key of a job, and the parts of a job that are left out of it.
#pragma once

#include <optional>
#include <string>

#include "engine/eval/calibration.h"
#include "tabiya/v1/jobs.pb.h"

namespace tabiya {

// Fills in Job.variants with what this program's engine is.
void DescribeEngine(v1::Job& job_template);

// A hash of all that can change the job's result.
std::string KeyOf(const v1::Job& job);

// That of the job's run. A run of release 0.1.0 has none, since its workers applied their own.
std::optional<Calibration> CalibrationOf(const v1::Job& job_template, const RuleSet& rule_set);

// Gives the lines of a search of `position` their chances and expected scores.
void Calibrate(const v1::Job& job_template, const Position& position, v1::SearchResult& result);

}  // namespace tabiya
