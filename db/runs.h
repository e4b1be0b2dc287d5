// Runs and their states. Every function here belongs in a transaction.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// What the jobs of a run have in common.
struct Setup {
  std::string key;
  std::string job_template;
  std::string engine;
  std::string settings_json;
  std::vector<std::string> needs;  // The offers that a worker must make; see db/workers.h.
};

struct Run {
  int64_t id = 0;
  std::string created;
  std::string owner;
  std::string kind;
  std::string spec;
  std::string fingerprint;
  std::string state;
  int64_t setup_id = 0;
  std::string job_template;
  int64_t ordinals = 0;
  int64_t planned = 0;
  int64_t total = 0;
  int64_t refused = 0;
  int64_t done = 0;
  int64_t failed = 0;
  std::string error;
  int priority = 0;
  bool published = false;

  bool IsUnfinished() const { return state == "running" || state == "paused"; }
};

// Returns its id, whether or not it is new.
absl::StatusOr<int64_t> KeepSetup(Connection& connection, const Setup& setup);
// The job templates of setups, by their ids.
absl::StatusOr<std::map<int64_t, std::string>> ReadTemplates(Connection& connection,
                                                             const std::set<int64_t>& ids);

// Uses the owner, kind, spec, fingerprint and the three sizes of `run`. Returns its id.
absl::StatusOr<int64_t> CreateRun(Connection& connection, const Run& run, const Setup& setup);

// Until the transaction ends, nobody else can submit or delete a run of this owner.
absl::Status LockOwner(Connection& connection, const std::string& owner);

// Locks the owner, sets its unfinished run with this fingerprint running again, and returns its id.
absl::StatusOr<std::optional<int64_t>> ResubmitRun(Connection& connection, const std::string& owner,
                                                   const std::string& fingerprint);

inline absl::Status NoSuchRun(int64_t id) {
  return absl::NotFoundError(absl::StrCat("there is no run ", id));
}

absl::StatusOr<Run> GetRun(Connection& connection, int64_t id);
// The same, keeping others from changing it. Lock a run before its rows of the queue.
absl::StatusOr<Run> LockRun(Connection& connection, int64_t id);

// The reader's own and the published ones, or with no reader all. Newest first, below `before`.
absl::StatusOr<std::vector<Run>> ListRuns(Connection& connection, const std::string& reader,
                                          int64_t before, int64_t limit);

struct Contender {
  int64_t run = 0;
  int64_t priority = 0;
  std::string owner;
  int64_t leases = 0;  // They are counted only if another has its priority.
};

// The running runs that a worker's offers can serve. `only` is one run's id, or 0 for any.
absl::StatusOr<std::vector<Contender>> RunsForWorker(Connection& connection,
                                                     const std::vector<std::string>& offers,
                                                     int64_t only);
// The running runs with a job for each record, and fewer than so many planned and not yet leased.
absl::StatusOr<std::vector<Run>> RunsShortOfJobs(Connection& connection, int64_t waiting);

absl::Status SetRunState(Connection& connection, int64_t id, const std::string& state);
absl::Status SetPriority(Connection& connection, int64_t id, int priority);
absl::Status SetPublished(Connection& connection, int64_t id, bool published);

// Gives a run its first size and no failures, and sets it running if it was done or had failed.
absl::Status ReopenRun(Connection& connection, int64_t id);

// Cuts a run down to the records that are planned.
absl::Status EndPlanning(Connection& connection, int64_t id);

// For a run that keeps its own count. The total rises if `done` passes it.
absl::Status SetProgress(Connection& connection, int64_t id, int64_t planned, int64_t done);
// Ends such a run: as done, or with an error as failed.
absl::Status EndRun(Connection& connection, int64_t id, const std::string& error);

// Ends those of the runs that have nothing left to do.
absl::Status FinishRuns(Connection& connection, const std::vector<int64_t>& ids);

}  // namespace tabiya::db
