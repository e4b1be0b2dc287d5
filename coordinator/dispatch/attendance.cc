#include "coordinator/dispatch/attendance.h"

#include "absl/random/random.h"
#include "db/tokens.h"

namespace tabiya {
namespace {

// A coordinator that is silent for 30 s is taken for dead.
constexpr absl::Duration kHeartbeat = absl::Seconds(5);

absl::Status Revoked() {
  return absl::UnauthenticatedError("the token is unknown or revoked, or has run out");
}

}  // namespace

Attendance::Attendance(db::Database& database, std::function<void()> changed)
    : database_(database),
      changed_(std::move(changed)),
      coordinator_(absl::Uniform<int64_t>(absl::BitGen(), 1, INT64_MAX)) {}

void Attendance::Open(const std::shared_ptr<Stream>& stream, const Caller& caller) {
  const std::lock_guard lock(mutex_);
  if (revoked_.contains(caller.token_hash)) return stream->End(Revoked());
  seats_[stream.get()] = {stream, caller.token_hash};
  count_ = seats_.size();
  stream->Start(caller);
}

void Attendance::Close(Stream& stream) {
  const std::lock_guard lock(mutex_);
  Forget(stream);
}

void Attendance::Forget(Stream& stream) {
  const auto seat = seats_.extract(&stream);
  count_ = seats_.size();
  if (seat.empty()) return;
  for (const int64_t worker : seat.mapped().workers) {
    if (--present_[worker].streams == 0) unrecorded_.insert(worker);
  }
  changed_();
}

void Attendance::EndAll(const absl::Status& status) {
  const std::lock_guard lock(mutex_);
  while (!seats_.empty()) {
    const std::shared_ptr<Stream> stream = seats_.begin()->second.stream;
    stream->End(status);
    Forget(*stream);
  }
}

absl::Status Attendance::EndRevoked() {
  TABIYA_ASSIGN_OR_RETURN(const auto hashes, database_.Read(db::LatelyRevokedTokens));
  EndStreamsOf({hashes.begin(), hashes.end()});
  return absl::OkStatus();
}

absl::Status Attendance::CheckTokens(Requests& requests) {
  TABIYA_ASSIGN_OR_RETURN(const auto hashes, database_.Read(db::LatelyRevokedTokens));
  const std::set revoked(hashes.begin(), hashes.end());
  for (Request& request : requests) {
    if (revoked.contains(request.stream().caller().token_hash)) request.Fail(Revoked());
  }
  Settle(requests);
  EndStreamsOf(revoked);
  return absl::OkStatus();
}

void Attendance::EndStreamsOf(const std::set<std::string>& revoked) {
  if (revoked.empty()) return;
  const std::lock_guard lock(mutex_);
  if (std::exchange(revoked_, revoked) == revoked) return;
  std::vector<std::shared_ptr<Stream>> ended;
  for (const auto& [key, seat] : seats_) {
    if (revoked.contains(seat.caller_token)) ended.push_back(seat.stream);
  }
  for (const std::shared_ptr<Stream>& stream : ended) {
    stream->End(Revoked());
    Forget(*stream);
  }
}

absl::StatusOr<std::vector<db::Worker>> Attendance::Identify(Requests& requests) {
  TABIYA_RETURN_IF_ERROR(CheckTokens(requests));
  std::vector<int64_t> ids;
  for (const Request& request : requests) ids.push_back(request.worker());
  if (ids.empty()) return std::vector<db::Worker>();
  TABIYA_ASSIGN_OR_RETURN(
      auto rows, database_.Read([&](db::Connection& c) { return db::ReadWorkers(c, ids); }));
  std::ranges::sort(rows, {}, &db::Worker::id);
  std::vector<db::Worker> workers;
  for (Request& request : requests) {
    const auto row = std::ranges::lower_bound(rows, request.worker(), {}, &db::Worker::id);
    if (row == rows.end() || row->id != request.worker() ||
        row->party != request.stream().caller().owner) {
      request.Fail(absl::NotFoundError("this worker has not joined"));
      continue;
    }
    db::Worker& worker = workers.emplace_back(*row);
    const v1::WorkerMessage& message = request.message();
    if (message.has_lease()) worker.only_run = std::max<int64_t>(message.lease().run(), 0);
    Note(request.stream(), worker.id, worker.only_run,
         /*has_changed=*/worker.only_run != row->only_run);
  }
  Settle(requests);
  return workers;
}

void Attendance::Note(Stream& stream, int64_t worker, int64_t only_run, bool has_changed) {
  const std::lock_guard lock(mutex_);
  const auto seat = seats_.find(&stream);
  const bool is_new = seat != seats_.end() && seat->second.workers.insert(worker).second;
  if (!is_new && !has_changed && seat != seats_.end()) return;
  Present& present = present_[worker];
  if (has_changed || (present.streams == 0 && !unrecorded_.contains(worker)))
    present.only_run = only_run;
  present.streams += is_new ? 1 : 0;
  unrecorded_.insert(worker);
  changed_();
}

absl::Status Attendance::Record() {
  std::unique_lock lock(mutex_);
  if (unrecorded_.empty() && (present_.empty() || absl::Now() < recorded_ + kHeartbeat))
    return absl::OkStatus();
  std::vector<db::Presence> changes;
  for (const int64_t worker : std::exchange(unrecorded_, {}))
    changes.push_back({worker, present_[worker].streams > 0, present_[worker].only_run});
  lock.unlock();
  absl::Status status = database_.Transact(
      [&](db::Connection& c) { return db::NotePresence(c, coordinator_, changes); });
  lock.lock();
  for (const db::Presence& change : changes) {
    if (!status.ok()) unrecorded_.insert(change.worker);
    if (present_[change.worker].streams == 0 && !unrecorded_.contains(change.worker))
      present_.erase(change.worker);
  }
  if (status.ok()) recorded_ = absl::Now();
  return status;
}

}  // namespace tabiya
