#include "coordinator/dispatch/request.h"

#include "base/lines.h"
#include "proto/link.h"

namespace tabiya {

Request& Request::operator=(Request&& other) noexcept {
  std::swap(stream_, other.stream_);
  message_.Swap(&other.message_);
  std::swap(reported_bytes_, other.reported_bytes_);
  std::swap(came_, other.came_);
  return *this;
}

int64_t Request::worker() const {
  if (message_.has_lease()) return message_.lease().worker();
  if (message_.has_renew()) return message_.renew().worker();
  return message_.has_report() ? message_.report().worker() : message_.release().worker();
}

void Request::Answer(v1::CoordinatorMessage reply) {
  constexpr std::array kNames = {"Join", "Lease", "Renew", "Report", "Release"};
  if (answered()) return;
  reply.set_id(message_.id());
  metrics_->CountCall(kNames.at(message_.request_case() - v1::WorkerMessage::kJoin),
                      static_cast<absl::StatusCode>(reply.failure().code()), absl::Now() - came_);
  std::exchange(stream_, nullptr)->Answer(reply);
}

void Request::Fail(const absl::Status& status) {
  if (answered()) return;
  v1::CoordinatorMessage reply;
  v1::CoordinatorMessage::Failure& failure = *reply.mutable_failure();
  failure.set_code(static_cast<uint32_t>(status.code()));
  failure.set_message(ValidUtf8(status.message()));
  failure.set_retry_milliseconds(
      absl::ToInt64Milliseconds(RetryDelayOf(status).value_or(absl::ZeroDuration())));
  Answer(std::move(reply));
}

void Settle(Requests& requests, const absl::Status& status) {
  for (Request& request : requests) {
    if (!status.ok()) request.Fail(status);
  }
  std::erase_if(requests, std::mem_fn(&Request::answered));
}

}  // namespace tabiya
