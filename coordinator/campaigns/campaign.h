// A kind of run. A campaign keeps no state: it reads the run's rows and says which jobs come next,
// so any coordinator can take over any run.
#pragma once

#include <vector>

#include "db/queue.h"
#include "db/runs.h"
#include "engine/rules/position.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

class Campaign {
 public:
  virtual ~Campaign() = default;

  // INVALID_ARGUMENT if the specification names no kind.
  static absl::StatusOr<const Campaign*> For(const v1::RunSpec& spec);

  virtual const char* kind() const = 0;

  // Fills in what a specification leaves to stored things.
  virtual absl::Status Inherit(db::Connection& /*connection*/, const std::string& /*owner*/,
                               v1::RunSpec& /*spec*/) const {
    return absl::OkStatus();
  }
  // Checks a specification and fills in its defaults. Returns what all its jobs have in common.
  virtual absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const = 0;

  // Why a position that the rules allow is of no use to the run, if it is not.
  virtual absl::Status Admit(const v1::RunSpec& /*spec*/, const Position& /*position*/) const {
    return absl::OkStatus();
  }
  // Whether a refused record is stored, in its place among the others.
  virtual bool KeepsRefusedRecords() const { return true; }

  // Sets the ordinals and the total of a new run that was sent `positions` records in all.
  virtual absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const = 0;

  // Called in the transaction that makes a new run.
  virtual absl::Status Open(db::Connection& /*connection*/, const db::Run& /*run*/) const {
    return absl::OkStatus();
  }

  // Whether a run that is running may have jobs yet to be planned.
  virtual bool MayPlan(const db::Run& run) const = 0;
  // Called with the run locked, when it has no job waiting. Returns how many jobs and records it
  // dealt with, which is none if it must wait for results.
  virtual absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const = 0;

  // Both are called with the run locked. The first gives the jobs that were given up new tries. The
  // second forgets all from the record `first` on, since a result behind it has been withdrawn.
  virtual absl::Status Retry(db::Connection& connection, const db::Run& run) const;
  virtual absl::Status Rewind(db::Connection& connection, const db::Run& run,
                              int64_t first) const = 0;

  // The finished records from `first` up to `end`, one to a message.
  virtual absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                                 const db::Run& run, int64_t first,
                                                                 int64_t end) const = 0;

  virtual absl::StatusOr<v1::Summary> Summarize(db::Connection& /*connection*/,
                                                const db::Run& run) const {
    return absl::FailedPreconditionError(absl::StrCat("run ", run.id, " plays no games"));
  }
};

v1::RunSpec SpecOf(const db::Run& run);

// For the jobs of a run that cannot be reproduced.
uint64_t FreshNonce();

// See Job.scope.
std::string ScopeOf(const std::string& owner);

// What jobs have in common. The setup has no needs.
db::Setup SetupOf(const v1::Job& job_template);

// `input` is what the job has beyond its template.
db::PlannedJob PlanJob(const std::string& job_template, int64_t ordinal, const v1::Job& input);

// Sizes a run that has a record for each position that it was sent.
absl::Status SizeByPositions(int64_t positions, db::Run& run);

}  // namespace tabiya
