// An inquiry whose results are kept in memory, for planners to be tested with no database.
#pragma once

#include <map>

#include "base/random.h"
#include "coordinator/planning/inquiry.h"
#include "tests/support/status.h"
#include "worker/runner.h"

namespace tabiya {

// Searches are real. A game is only an outline, whose result its seed draws from an even match.
class MemoryInquiry : public Inquiry {
 public:
  MemoryInquiry() : Inquiry(OwnRun()) {}

  // Calls the planner, and does the jobs that it asks for, until it answers.
  template <typename Planner>
  auto Answer(Planner plan) {
    while (true) {
      Begin(0);
      auto answer = plan();
      ++calls;
      if (!answer.not_yet()) {
        Must(answer.status());
        Must(Finish());
        return *std::move(answer);
      }
      for (const Jobs& jobs : Must(Suspend())) {
        for (const db::PlannedJob& planned : jobs.each) Do(jobs.job_template, planned);
      }
    }
  }

  size_t Results() const { return searches_.size() + games_.size(); }

  bool keeps_checkpoints = true;
  int calls = 0;
  size_t reads = 0;  // Of stored results.
  std::vector<std::string> uses;

 private:
  using Keys = std::vector<std::string>;

  static db::Run OwnRun() {
    v1::RunSpec spec;
    spec.set_engine(EngineIdentity());
    v1::Job job;
    job.set_version(kJobVersion);
    DescribeEngine(job);
    db::Run run{.spec = spec.SerializeAsString()};
    run.job_template = job.SerializeAsString();
    return run;
  }

  void Do(v1::Job job, const db::PlannedJob& planned) {
    job.MergeFromString(planned.input.bytes);
    if (job.has_game()) {
      Random random(job.game().seed());
      games_[planned.key] = {.white_points = 5 * static_cast<int64_t>(random.Below(3)),
                             .steps = 50,
                             .digest = static_cast<int64_t>(random.Below(300))};
      return;
    }
    Engines engines({}, nullptr);
    StopToken stop_token;
    searches_[planned.key] = RunJob(job, engines, stop_token).search().SerializeAsString();
  }

  absl::StatusOr<Keys> FindEvaluations(const Keys& keys) override {
    Keys found;
    for (const std::string& key : keys) {
      reads += searches_.count(key);
      found.push_back(searches_.contains(key) ? searches_[key] : "");
    }
    return found;
  }

  absl::StatusOr<std::vector<db::Game>> FindGames(const Keys&) override {
    return absl::UnimplementedError("games have no steps here");
  }

  absl::StatusOr<std::vector<db::GameOutline>> FindGameOutlines(const Keys& keys) override {
    std::vector<db::GameOutline> found;
    for (size_t place = 0; place < keys.size(); ++place) {
      if (games_.contains(keys[place]))
        found.emplace_back(games_[keys[place]]).place = static_cast<int64_t>(place);
    }
    reads += found.size();
    return found;
  }

  absl::StatusOr<std::optional<std::string>> FindCheckpoint(const db::CheckpointKey& key) override {
    return checkpoints_.contains(key) ? std::optional(checkpoints_[key]) : std::nullopt;
  }

  absl::Status SaveCheckpoint(const db::CheckpointKey& key, const std::string& state) override {
    if (keeps_checkpoints) checkpoints_[key] = state;
    return absl::OkStatus();
  }

  absl::Status NoteUses(int64_t, const Keys& keys) override {
    uses.insert(uses.end(), keys.begin(), keys.end());
    return absl::OkStatus();
  }

  std::map<std::string, std::string> searches_;
  std::map<std::string, db::GameOutline> games_;
  std::map<db::CheckpointKey, std::string> checkpoints_;
};

}  // namespace tabiya
