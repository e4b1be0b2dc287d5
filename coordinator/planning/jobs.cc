#include "coordinator/planning/jobs.h"

#include <google/protobuf/util/json_util.h>

#include "absl/random/random.h"
#include "absl/strings/str_join.h"
#include "base/content_hash.h"
#include "coordinator/access/caller.h"
#include "proto/digest.h"

namespace tabiya {

uint64_t FreshNonce() { return absl::Uniform<uint64_t>(absl::BitGen()) | 1; }

v1::Job BareJob(const std::string& owner) {
  v1::Job job;
  job.set_version(kJobVersion);
  if (owner != kLocalOwner) job.set_scope(ContentHash(owner).substr(0, 32));
  DescribeEngine(job);
  return job;
}

db::Setup SetupOf(const v1::Job& job_template) {
  db::Setup setup{
      Digest().Add(job_template).Finish(), job_template.SerializeAsString(),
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

v1::GameResult ResultOf(const db::Game& row) {
  v1::GameResult result;
  result.set_steps(absl::StrJoin(row.steps, " "));
  result.mutable_scores()->Assign(row.scores.begin(), row.scores.end());
  result.set_reason(row.reason);
  result.set_white_points(row.white_points);
  result.set_turns(row.turns);
  return result;
}

}  // namespace tabiya
