// A kind of run in which each record is an inquiry. Records are taken up in order, and only as fast
// as workers run out of jobs.
#pragma once

#include <functional>

#include "coordinator/planning/stored_inquiry.h"
#include "db/inquiries.h"

namespace tabiya {

class InquiryKind : public RunKind {
 public:
  bool MayPlan(const db::Run& /*run*/) const final { return true; }
  absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const final;
  absl::Status Retry(db::Connection& connection, const db::Run& run) const override;
  absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                      v1::Withdrawal& withdrawal) const override;
  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                         const db::Run& run, int64_t first,
                                                         int64_t end) const override;

 protected:
  struct Answer {
    v1::ExportResponse record;
    int64_t counts = 1;  // Towards the run's total, which a refused record is not among.
  };

  // Plans one record. It may also wait for the answers of earlier records.
  using Planner = std::function<Eventual<Answer>(int64_t ordinal)>;

  // The planner lasts for one transaction, as its arguments do.
  virtual absl::StatusOr<Planner> MakePlanner(db::Connection& connection, const db::Run& run,
                                              Inquiry& inquiry) const = 0;
  // What stands for a record one of whose jobs was given up.
  virtual absl::StatusOr<Answer> Failure(db::Connection& /*connection*/, const db::Run& /*run*/,
                                         int64_t /*ordinal*/, const std::string& /*error*/) const {
    return Answer();
  }

 private:
  // How many jobs it queued and records it closed.
  absl::StatusOr<int64_t> PlanRecord(db::Connection& connection, const db::Run& run,
                                     StoredInquiry& inquiry, const Planner& planner,
                                     int64_t ordinal) const;
};

// The records from `first` up to `end`, once all of them are closed.
Eventual<std::vector<v1::ExportResponse>> AwaitRecords(db::Connection& connection, int64_t run,
                                                       int64_t first, int64_t end);
// Those that are closed now, by their ordinals.
absl::StatusOr<std::map<int64_t, v1::ExportResponse>> ReadRecords(db::Connection& connection,
                                                                  int64_t run, int64_t first,
                                                                  int64_t end);

}  // namespace tabiya
