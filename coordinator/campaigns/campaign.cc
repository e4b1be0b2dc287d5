#include "coordinator/campaigns/campaign.h"

#include <google/protobuf/util/json_util.h>

#include "absl/random/random.h"
#include "coordinator/access/caller.h"
#include "coordinator/campaigns/books/grow.h"
#include "coordinator/campaigns/evaluate/evaluate.h"
#include "coordinator/campaigns/match/match.h"
#include "coordinator/campaigns/proposals/judge.h"
#include "coordinator/campaigns/proposals/matches.h"
#include "coordinator/campaigns/selfplay/selfplay.h"
#include "coordinator/campaigns/studies/study.h"
#include "engine/content_hash.h"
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
    case v1::RunSpec::kJudge:
      return &JudgeCampaign();
    case v1::RunSpec::kProposalMatches:
      return &ProposalMatchesCampaign();
    case v1::RunSpec::kGrow:
      return &GrowCampaign();
    case v1::RunSpec::kStudy:
      return &StudyCampaign();
    case v1::RunSpec::KIND_NOT_SET:
      break;
  }
  return Invalid("the run is of no kind that this coordinator knows");
}

absl::Status Campaign::Retry(db::Connection& connection, const db::Run& run) const {
  TABIYA_RETURN_IF_ERROR(db::RetryJobs(connection, run.id));
  return db::ReopenRun(connection, run.id);
}

std::string ScopeOf(const std::string& owner) {
  return owner == kLocalOwner ? "" : ContentHash(owner).substr(0, 32);
}

v1::RunSpec SpecOf(const db::Run& run) {
  v1::RunSpec spec;
  spec.ParseFromString(run.spec);
  return spec;
}

uint64_t FreshNonce() { return absl::Uniform<uint64_t>(absl::BitGen()) | 1; }

absl::Status SizeByPositions(int64_t positions, db::Run& run) {
  if (positions == 0) return Invalid("the input holds no positions");
  run.ordinals = positions;
  run.total = positions - run.refused;
  return absl::OkStatus();
}

db::Setup SetupOf(const v1::Job& job_template) {
  db::Setup setup{
      KeyOf(job_template), job_template.SerializeAsString(),
      job_template.has_game() ? job_template.game().engine() : job_template.search().engine()};
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::ignore =
      google::protobuf::util::MessageToJsonString(job_template, &setup.settings_json, options);
  return setup;
}

db::PlannedJob PlanJob(const std::string& job_template, int64_t ordinal, const v1::Job& input) {
  db::PlannedJob planned{.ordinal = ordinal, .input = {input.SerializeAsString()}};
  v1::Job job;
  job.ParseFromString(job_template + planned.input.bytes);  // Joining messages merges them.
  planned.key = KeyOf(job);
  return planned;
}

}  // namespace tabiya
