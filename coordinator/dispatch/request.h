// A worker's request, from its arrival until it is answered.
#pragma once

#include "absl/time/clock.h"
#include "coordinator/dispatch/stream.h"

namespace tabiya {

inline absl::Status Stopping() { return absl::UnavailableError("the coordinator is stopping"); }

// One that is dropped says that the coordinator is stopping, so none is left without an answer.
class Request {
 public:
  Request(std::shared_ptr<Stream> stream, v1::WorkerMessage message, Metrics& metrics)
      : stream_(std::move(stream)),
        message_(std::move(message)),
        reported_bytes_(message_.has_report() ? static_cast<int64_t>(message_.ByteSizeLong()) : 0),
        metrics_(&metrics) {}
  Request(Request&&) noexcept = default;
  Request& operator=(Request&& other) noexcept;
  ~Request() {
    if (!answered()) Fail(Stopping());
  }

  bool answered() const { return stream_ == nullptr; }
  // Until it is answered.
  Stream& stream() const { return *stream_; }
  const v1::WorkerMessage& message() const { return message_; }
  // The size of a report, and zero for any other message.
  int64_t reported_bytes() const { return reported_bytes_; }
  absl::Time came() const { return came_; }
  // The id that it gives.
  int64_t worker() const;

  // Only the first answer counts.
  void Answer(v1::CoordinatorMessage reply);
  void Fail(const absl::Status& status);

 private:
  std::shared_ptr<Stream> stream_;
  v1::WorkerMessage message_;
  int64_t reported_bytes_;
  Metrics* metrics_;
  absl::Time came_ = absl::Now();
};

using Requests = std::vector<Request>;

// Fails those that are still to be answered, unless `status` is OK, and forgets the answered.
void Settle(Requests& requests, const absl::Status& status = absl::OkStatus());

}  // namespace tabiya
