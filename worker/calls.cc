#include "worker/calls.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "base/status.h"
#include "proto/book_files.h"
#include "worker/stream.h"

namespace tabiya {

using Stub = v1::Work::Stub;

template <typename Body>
absl::Status WorkCalls::Call(Body body) {
  grpc::ClientContext call;
  Stub stub(link_.Begin(call));
  call.set_deadline(absl::ToChronoTime(absl::Now() + limit_));
  {
    const absl::MutexLock lock(&mutex_);
    if (closed_) return absl::CancelledError("the worker is stopping");
    under_way_.insert(&call);
  }
  const grpc::Status status = body(stub, call);
  const absl::MutexLock lock(&mutex_);
  under_way_.erase(&call);
  return link_.End(call, status);
}

absl::StatusOr<v1::CoordinatorMessage> WorkCalls::Ask(v1::WorkerMessage request,
                                                      absl::Duration limit) {
  absl::ReleasableMutexLock lock(&mutex_);
  if (closed_) return absl::CancelledError("the worker is stopping");
  if (stream_ == nullptr || stream_->HasEnded()) stream_ = std::make_shared<WorkStream>(link_);
  const std::shared_ptr<WorkStream> stream = stream_;
  lock.Release();
  const absl::Duration wait = absl::Milliseconds(request.lease().wait_milliseconds());
  return stream->Ask(std::move(request), std::min(limit, limit_) + wait);
}

absl::StatusOr<v1::JoinResponse> WorkCalls::Join(const v1::JoinRequest& request) {
  v1::WorkerMessage message;
  *message.mutable_join() = request;
  TABIYA_ASSIGN_OR_RETURN(const auto reply, Ask(std::move(message), limit_));
  return reply.join();
}

absl::StatusOr<v1::LeaseResponse> WorkCalls::Lease(const v1::LeaseRequest& request) {
  v1::WorkerMessage message;
  *message.mutable_lease() = request;
  TABIYA_ASSIGN_OR_RETURN(auto reply, Ask(std::move(message), limit_));
  return std::move(*reply.mutable_lease());
}

absl::StatusOr<v1::RenewResponse> WorkCalls::Renew(const v1::RenewRequest& request,
                                                   absl::Duration limit) {
  v1::WorkerMessage message;
  *message.mutable_renew() = request;
  TABIYA_ASSIGN_OR_RETURN(const auto reply, Ask(std::move(message), limit));
  return reply.renew();
}

absl::Status WorkCalls::Release(const v1::ReleaseRequest& request, absl::Duration limit) {
  v1::WorkerMessage message;
  *message.mutable_release() = request;
  return Ask(std::move(message), limit).status();
}

absl::Status WorkCalls::Report(const v1::ReportRequest& request) {
  v1::WorkerMessage message;
  *message.mutable_report() = request;
  return Ask(std::move(message), limit_).status();
}

absl::StatusOr<std::string> WorkCalls::GetNet(const std::string& hash) {
  v1::NetId id;
  id.set_net(hash);
  v1::Net net;
  TABIYA_RETURN_IF_ERROR(
      Call([&](Stub& stub, grpc::ClientContext& call) { return stub.GetNet(&call, id, &net); }));
  return net.contents();
}

absl::StatusOr<std::string> WorkCalls::GetBook(const std::string& hash) {
  v1::BookId id;
  id.set_hash(hash);
  absl::StatusOr<v1::BookChunk> file;
  TABIYA_RETURN_IF_ERROR(Call([&](Stub& stub, grpc::ClientContext& call) {
    const auto reader = stub.GetBook(&call, id);
    file = ReadChunks([&](v1::BookChunk* chunk) { return reader->Read(chunk); });
    if (!file.ok()) call.TryCancel();
    const grpc::Status status = reader->Finish();
    return file.ok() ? status : grpc::Status::OK;
  }));
  if (!file.ok()) return file.status();
  return file->contents();
}

void WorkCalls::Close() {
  const absl::MutexLock lock(&mutex_);
  closed_ = true;
  if (stream_ != nullptr) stream_->Cancel({grpc::CANCELLED, "the worker is stopping"});
  for (grpc::ClientContext* call : under_way_) call->TryCancel();
}

}  // namespace tabiya
