// A campaign in which each record is an inquiry. Records are taken up in order, and only as fast as
// workers run out of jobs.
#pragma once

#include <functional>

#include "coordinator/campaigns/inquiry.h"
#include "db/inquiries.h"

namespace tabiya {

class InquiriesCampaign : public Campaign {
 public:
  bool MayPlan(const db::Run& /*run*/) const final { return true; }
  absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const final;
  absl::Status Retry(db::Connection& connection, const db::Run& run) const final;
  absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t first) const override;
  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                         const db::Run& run, int64_t first,
                                                         int64_t end) const override;

 protected:
  // A record's answer, unless its inquiry is pending.
  using Answerer = std::function<absl::StatusOr<db::Answer>(int64_t ordinal)>;

  // The answerer lasts for one transaction, as its arguments do.
  virtual Answerer MakeAnswerer(db::Connection& connection, const db::Run& run,
                                Inquiry& inquiry) const = 0;
  // What stands for a record one of whose jobs was given up.
  virtual absl::StatusOr<v1::ExportResponse> Failure(db::Connection& /*connection*/,
                                                     const db::Run& /*run*/, int64_t /*ordinal*/,
                                                     const std::string& /*error*/) const {
    return v1::ExportResponse();
  }
  // What such a record counts towards the run's total.
  virtual int64_t WeightOf(const db::Run& /*run*/, int64_t /*ordinal*/) const { return 1; }

 private:
  // How many jobs it queued and records it closed.
  absl::StatusOr<int64_t> Pursue(db::Connection& connection, const db::Run& run, Inquiry& inquiry,
                                 const Answerer& answerer, int64_t ordinal) const;
};

}  // namespace tabiya
