#include "worker/stream.h"

#include <grpcpp/channel.h>

namespace tabiya {
namespace {

absl::Status StatusOf(const v1::CoordinatorMessage::Failure& failure) {
  const absl::Status status(static_cast<absl::StatusCode>(std::max(failure.code(), 1U)),
                            failure.message());
  return failure.retry_milliseconds() == 0
             ? status
             : WithRetryDelay(status, absl::Milliseconds(failure.retry_milliseconds()));
}

}  // namespace

void WorkStream::Read() {
  v1::Work::Stub stub(link_.Begin(context_));
  auto opened = stub.Attend(&context_);
  std::unique_lock lock(mutex_);
  call_ = std::move(opened);
  writable_ = true;
  while (!closing_) {
    changed_.notify_all();
    lock.unlock();
    v1::CoordinatorMessage reply;
    const bool came = call_->Read(&reply);
    lock.lock();
    closing_ = !came;
    if (came) replies_[reply.id()] = std::move(reply);
  }
  changed_.wait(lock, [this] { return writable_; });
  lock.unlock();
  const grpc::Status status = call_->Finish();
  lock.lock();
  end_ = link_.End(context_, !cancelled_.ok() ? cancelled_
                             : status.ok()    ? grpc::Status(grpc::UNAVAILABLE,
                                                             "the coordinator has ended the stream")
                                              : status);
  changed_.notify_all();
}

absl::StatusOr<v1::CoordinatorMessage> WorkStream::Ask(v1::WorkerMessage request,
                                                       absl::Duration limit) {
  const auto deadline = std::chrono::steady_clock::now() + absl::ToChronoMilliseconds(limit);
  std::unique_lock lock(mutex_);
  const uint32_t id = ++last_id_;
  request.set_id(id);
  const auto await = [&](auto holds) {
    if (changed_.wait_until(lock, deadline, [&] { return holds() || !end_.ok(); })) return holds();
    lock.unlock();
    Cancel({grpc::DEADLINE_EXCEEDED, "the coordinator did not answer in time"});
    lock.lock();
    changed_.wait(lock, [this] { return !end_.ok(); });
    return holds();
  };
  if (!await([this] { return writable_ && !closing_; })) return end_;
  writable_ = false;
  lock.unlock();
  call_->Write(request);  // If it fails, so does the stream.
  lock.lock();
  writable_ = true;
  changed_.notify_all();
  if (!await([&] { return replies_.contains(id); })) return end_;
  v1::CoordinatorMessage reply = std::move(replies_.extract(id).mapped());
  if (reply.has_failure()) return StatusOf(reply.failure());
  return reply;
}

bool WorkStream::HasEnded() {
  const std::lock_guard lock(mutex_);
  return !end_.ok();
}

void WorkStream::Cancel(const grpc::Status& reason) {
  {
    const std::lock_guard lock(mutex_);
    if (cancelled_.ok()) cancelled_ = reason;
  }
  context_.TryCancel();
}

}  // namespace tabiya
