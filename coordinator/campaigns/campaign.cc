#include "coordinator/campaigns/campaign.h"

#include <random>

#include "coordinator/campaigns/evaluate/evaluate.h"
#include "coordinator/campaigns/match/match.h"
#include "coordinator/campaigns/selfplay/selfplay.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {

absl::StatusOr<const Campaign*> Campaign::For(const v1::RunSpec& spec) {
  switch (spec.kind_case()) {
    case v1::RunSpec::kEvaluate:
      return &EvaluateCampaign();
    case v1::RunSpec::kSelfplay:
      return &SelfPlayCampaign();
    case v1::RunSpec::kMatch:
      return &MatchCampaign();
    case v1::RunSpec::KIND_NOT_SET:
      break;
  }
  return Invalid("the run is of no kind that this coordinator knows");
}

v1::RunSpec SpecOf(const db::Run& run) {
  v1::RunSpec spec;
  spec.ParseFromString(run.spec);
  return spec;
}

uint64_t FreshNonce() {
  std::random_device entropy;
  return uint64_t{entropy()} << 32 | entropy() | 1;
}

db::PlannedJob PlanJob(const db::Run& run, int64_t ordinal, const v1::Job& input) {
  db::PlannedJob planned{.ordinal = ordinal, .input = {input.SerializeAsString()}};
  v1::Job job;
  job.ParseFromString(run.job_template + planned.input.bytes);  // Joining messages merges them.
  planned.key = KeyOf(job);
  return planned;
}

}  // namespace tabiya
