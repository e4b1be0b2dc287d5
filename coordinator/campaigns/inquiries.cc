#include "coordinator/campaigns/inquiries.h"

#include "db/rewinding.h"
#include "engine/status.h"

namespace tabiya {
namespace {

// These bound the time for which a run is locked, and have no bearing on any answer.
constexpr int64_t kEnoughForOneCall = 64;
constexpr int64_t kMostIdleRead = 256;
// Records that wait for the jobs of others are worked through in vain at every call.
constexpr int kMostBlocked = 16;

}  // namespace

absl::StatusOr<int64_t> InquiriesCampaign::Advance(db::Connection& connection,
                                                   const db::Run& run) const {
  Inquiry inquiry(connection, run);
  const Answerer answerer = MakeAnswerer(connection, run, inquiry);
  TABIYA_ASSIGN_OR_RETURN(const auto idle, db::IdleInquiries(connection, run.id, kMostIdleRead));
  int64_t dealt_with = 0;
  int blocked = 0;
  auto next_idle = idle.begin();
  for (int64_t planned = run.planned; dealt_with < kEnoughForOneCall;) {
    const bool is_new = next_idle == idle.end();
    if (is_new && (planned == run.ordinals || blocked >= kMostBlocked)) break;
    const int64_t ordinal = is_new ? planned++ : *next_idle++;
    if (is_new) TABIYA_RETURN_IF_ERROR(db::OpenInquiry(connection, run.id, ordinal));
    TABIYA_ASSIGN_OR_RETURN(const int64_t progress,
                            Pursue(connection, run, inquiry, answerer, ordinal));
    dealt_with += progress;
    blocked += progress == 0 ? 1 : 0;
  }
  return dealt_with;
}

absl::StatusOr<int64_t> InquiriesCampaign::Pursue(db::Connection& connection, const db::Run& run,
                                                  Inquiry& inquiry, const Answerer& answerer,
                                                  int64_t ordinal) const {
  absl::StatusOr<db::Answer> answer = answerer(ordinal);
  if (Inquiry::IsPending(answer.status())) {
    absl::StatusOr<int64_t> queued = inquiry.QueueMissing(ordinal);
    if (!absl::IsFailedPrecondition(queued.status())) return queued;
    const std::string error = MessageOf(queued.status());
    TABIYA_ASSIGN_OR_RETURN(const v1::ExportResponse failure,
                            Failure(connection, run, ordinal, error));
    answer = db::Answer{
        .message = {failure.SerializeAsString()}, .counts = WeightOf(run, ordinal), .error = error};
  }
  TABIYA_RETURN_IF_ERROR(answer.status());
  TABIYA_RETURN_IF_ERROR(inquiry.NoteUses(ordinal));
  TABIYA_RETURN_IF_ERROR(db::CloseInquiry(connection, run.id, ordinal, *answer));
  return 1;
}

absl::Status InquiriesCampaign::Retry(db::Connection& connection, const db::Run& run) const {
  TABIYA_RETURN_IF_ERROR(db::ReopenFailedInquiries(connection, run.id));
  return Campaign::Retry(connection, run);
}

absl::Status InquiriesCampaign::Rewind(db::Connection& connection, const db::Run& run,
                                       int64_t first) const {
  return db::RewindInquiries(connection, run.id, first);
}

absl::StatusOr<std::vector<v1::ExportResponse>> InquiriesCampaign::Export(
    db::Connection& connection, const db::Run& run, int64_t first, int64_t end) const {
  TABIYA_ASSIGN_OR_RETURN(const auto answers, db::ReadAnswers(connection, run.id, first, end));
  std::vector<v1::ExportResponse> records(answers.size());
  for (size_t i = 0; i < answers.size(); ++i) records[i].ParseFromString(answers[i]);
  return records;
}

}  // namespace tabiya
