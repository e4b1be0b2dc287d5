#include "coordinator/planning/inquiry_kind.h"

#include "base/status.h"
#include "db/rewinding.h"

namespace tabiya {
namespace {

// These bound the time for which a run is locked, and have no bearing on any answer.
constexpr int64_t kEnoughForOneCall = 64;
constexpr int64_t kMaxIdleRead = 256;
// Records that wait for other records, or for their jobs, are planned in vain at every call.
constexpr int kMaxBlocked = 16;

absl::StatusOr<std::vector<v1::ExportResponse>> InOrder(
    absl::StatusOr<std::map<int64_t, v1::ExportResponse>> by_ordinal) {
  TABIYA_RETURN_IF_ERROR(by_ordinal.status());
  std::vector<v1::ExportResponse> records;
  for (auto& [ordinal, record] : *by_ordinal) records.push_back(std::move(record));
  return records;
}

}  // namespace

absl::StatusOr<int64_t> InquiryKind::Advance(db::Connection& connection, const db::Run& run) const {
  StoredInquiry inquiry(connection, run);
  TABIYA_ASSIGN_OR_RETURN(const Planner planner, MakePlanner(connection, run, inquiry));
  TABIYA_ASSIGN_OR_RETURN(const auto idle, db::IdleInquiries(connection, run.id, kMaxIdleRead));
  int64_t dealt_with = 0;
  int blocked = 0;
  auto next_idle = idle.begin();
  for (int64_t planned = run.planned; dealt_with < kEnoughForOneCall;) {
    const bool is_new = next_idle == idle.end();
    if (is_new && (planned == run.ordinals || blocked >= kMaxBlocked)) break;
    const int64_t ordinal = is_new ? planned++ : *next_idle++;
    if (is_new) TABIYA_RETURN_IF_ERROR(db::OpenInquiry(connection, run.id, ordinal));
    TABIYA_ASSIGN_OR_RETURN(const int64_t progress,
                            PlanRecord(connection, run, inquiry, planner, ordinal));
    dealt_with += progress;
    blocked += progress == 0 ? 1 : 0;
  }
  return dealt_with;
}

absl::StatusOr<int64_t> InquiryKind::PlanRecord(db::Connection& connection, const db::Run& run,
                                                StoredInquiry& inquiry, const Planner& planner,
                                                int64_t ordinal) const {
  inquiry.Begin(ordinal);
  Eventual<Answer> answer = planner(ordinal);
  TABIYA_RETURN_IF_ERROR(answer.status());
  std::string error;
  if (answer.not_yet()) {
    TABIYA_ASSIGN_OR_RETURN(const db::Queued queued, inquiry.QueueMissing());
    if (!queued.given_up) return queued.jobs;
    error = *queued.given_up;
    TABIYA_ASSIGN_OR_RETURN(answer, Failure(connection, run, ordinal, error));
  }
  TABIYA_RETURN_IF_ERROR(inquiry.Finish());
  TABIYA_RETURN_IF_ERROR(db::CloseInquiry(
      connection, run.id, ordinal, {{answer->record.SerializeAsString()}, answer->counts, error}));
  return 1;
}

absl::Status InquiryKind::Retry(db::Connection& connection, const db::Run& run) const {
  TABIYA_RETURN_IF_ERROR(db::ReopenFailedInquiries(connection, run.id));
  return RunKind::Retry(connection, run);
}

absl::Status InquiryKind::Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                                 v1::Withdrawal& /*withdrawal*/) const {
  return db::RewindInquiries(connection, run.id, first);
}

absl::StatusOr<std::vector<v1::ExportResponse>> InquiryKind::Export(db::Connection& connection,
                                                                    const db::Run& run,
                                                                    int64_t first,
                                                                    int64_t end) const {
  return InOrder(ReadRecords(connection, run.id, first, end));
}

Eventual<std::vector<v1::ExportResponse>> AwaitRecords(db::Connection& connection, int64_t run,
                                                       int64_t first, int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const bool open, db::HasOpenInquiries(connection, run, first, end));
  if (open) return NotYet();
  TABIYA_ASSIGN_OR_RETURN(auto records, InOrder(ReadRecords(connection, run, first, end)));
  return records;
}

absl::StatusOr<std::map<int64_t, v1::ExportResponse>> ReadRecords(db::Connection& connection,
                                                                  int64_t run, int64_t first,
                                                                  int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ReadAnswers(connection, run, first, end));
  std::map<int64_t, v1::ExportResponse> records;
  for (const db::ClosedInquiry& row : rows) records[row.ordinal].ParseFromString(row.answer);
  return records;
}

}  // namespace tabiya
