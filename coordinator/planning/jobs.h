// Making the jobs of a run.
#pragma once

#include <string>

#include "db/games.h"
#include "db/queue.h"
#include "db/runs.h"
#include "proto/games.h"
#include "proto/job_keys.h"
#include "proto/jobs.h"

namespace tabiya {

// For the jobs of a run that cannot be reproduced.
uint64_t FreshNonce();

// What every job of an owner has, whatever its kind.
v1::Job BareJob(const std::string& owner);

// What jobs have in common. The setup has no needs.
db::Setup SetupOf(const v1::Job& job_template);

// `input` is what the job has beyond its template.
db::PlannedJob PlanJob(const std::string& job_template, int64_t ordinal, const v1::Job& input);

v1::GameResult ResultOf(const db::Game& row);

}  // namespace tabiya
