// Does one job.
#pragma once

#include "tabiya/v1/jobs.pb.h"
#include "worker/engines.h"

namespace tabiya {

int ThreadsFor(const v1::Job& job);

// Starts from fresh search state. If it is stopped on the way, the result must be thrown away.
v1::JobResult RunJob(const v1::Job& job, Engines& engines, StopToken& stop_token);

}  // namespace tabiya
