// A kind of run: all that the coordinator knows of a feature's work. It keeps no state. It reads
// the run's rows and says which jobs come next, so any coordinator can take over any run.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "coordinator/pinning.h"
#include "db/runs.h"
#include "engine/rules/position.h"
#include "tabiya/v1/cluster.pb.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// What a kind may use while it checks a request. The connection is in no transaction.
struct NewRun {
  db::Connection& connection;
  const std::string& owner;
  Pinning& pinning;
};

// How one submission's positions are taken in.
struct Intake {
  // Why a position that the rules allow is of no use to the run, if it is not.
  std::function<absl::Status(const v1::InputPosition&, const Position&)> admit;
  // Whether a refused record is stored, in its place among the others.
  bool keeps_refused = true;
  // If set, it is called at the end, and what it gives is stored in place of what was sent. If
  // that takes long, it asks now and then whether the caller has gone.
  std::function<absl::StatusOr<std::vector<v1::InputPosition>>(const std::function<bool()>& gone)>
      select;
};

// Most kinds derive from RoundsKind or InquiryKind, which do the planning's bookkeeping.
class RunKind {
 public:
  virtual ~RunKind() = default;

  // That of its field in RunSpec.
  virtual const char* name() const = 0;

  // Checking a request, in the order of the calls.

  // The players whose engines and books are to be pinned, beside the run's own engine.
  virtual std::vector<v1::Player*> PlayersOf(v1::RunSpec& /*spec*/) const { return {}; }
  // Checks a specification and fills in its defaults. Returns what all its jobs have in common.
  virtual absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const = 0;
  virtual absl::StatusOr<Intake> IntakeFor(const v1::RunSpec& /*spec*/) const { return Intake(); }
  // Sets the ordinals and the total of a new run that has `positions` records, refused ones too.
  virtual absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const = 0;
  // Called in the transaction that makes a new run.
  virtual absl::Status Open(db::Connection& /*connection*/, const db::Run& /*run*/) const {
    return absl::OkStatus();
  }

  // Planning, and taking results in. All but the first are called with the run locked.

  // Whether a run that is running may have jobs yet to be planned.
  virtual bool MayPlan(const db::Run& run) const = 0;
  // Called when the run has no job waiting. Returns how many jobs and records it dealt with, which
  // is none if it must wait for results.
  virtual absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const = 0;
  // Gives the jobs that were given up new tries.
  virtual absl::Status Retry(db::Connection& connection, const db::Run& run) const;
  // Forgets all from the record `first` on, since a result behind it has been withdrawn. Whatever
  // else goes back with the run is added to `withdrawal`.
  virtual absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                              v1::Withdrawal& withdrawal) const = 0;

  // Reading. Both use only what is stored, and never plan: a later release, whose planner or engine
  // differs, must give the same answer.

  // The finished records from `first` up to `end`, one to a message.
  virtual absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                                 const db::Run& run, int64_t first,
                                                                 int64_t end) const = 0;
  virtual absl::StatusOr<v1::Summary> Summarize(db::Connection& /*connection*/,
                                                const db::Run& run) const {
    return absl::FailedPreconditionError(
        absl::StrCat("run ", run.id, " has no summary; export it without --summary"));
  }

  // Moving a run to another database.

  // Fails if the run is more than its records and their results.
  virtual absl::Status CheckPortable() const { return absl::OkStatus(); }
  // Called for each answer of a run that is being loaded, whose results are stored by then.
  virtual absl::Status Adopt(db::Connection& /*connection*/, const db::Run& /*run*/,
                             int64_t /*ordinal*/, const v1::ExportResponse& /*record*/) const {
    return absl::OkStatus();
  }

  // Changes to a run, for a kind that keeps more than its records.

  // Adapts the specification of a run that does this one's work again with another engine.
  virtual absl::Status Upgrade(db::Connection& /*connection*/, const db::Run& /*run*/,
                               v1::RunSpec& /*spec*/) const {
    return absl::OkStatus();
  }
  // Called once the run has been published, or made private again.
  virtual absl::Status Publish(db::Connection& /*connection*/, const db::Run& /*run*/) const {
    return absl::OkStatus();
  }
  // Says what would go with the run and, unless there is an obstacle already, what stands in the
  // way.
  virtual absl::Status PlanDeletion(db::Connection& /*connection*/, const db::Run& /*run*/,
                                    v1::Deletion& /*deletion*/) const {
    return absl::OkStatus();
  }
  // Called just before the run's rows go.
  virtual absl::Status Delete(db::Connection& /*connection*/, const db::Run& /*run*/) const {
    return absl::OkStatus();
  }
};

v1::RunSpec SpecOf(const db::Run& run);

// Sizes a run that has a record for each position that it was sent.
absl::Status SizeByPositions(int64_t positions, db::Run& run);

}  // namespace tabiya
