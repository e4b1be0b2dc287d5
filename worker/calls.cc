#include "worker/calls.h"

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>

#include "base/status.h"
#include "proto/book_files.h"
#include "tabiya/v1/work.grpc.pb.h"

namespace tabiya {

using Stub = v1::Work::Stub;

template <typename Body>
absl::Status WorkCalls::Call(absl::Duration limit, Body body) {
  grpc::ClientContext call;
  Stub stub(link_.Begin(call));
  call.set_deadline(absl::ToChronoTime(absl::Now() + std::min(limit, limit_)));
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

template <typename Response, typename Method, typename Request>
absl::StatusOr<Response> WorkCalls::Ask(Method method, const Request& request,
                                        absl::Duration limit) {
  Response response;
  TABIYA_RETURN_IF_ERROR(Call(limit, [&](Stub& stub, grpc::ClientContext& call) {
    return (stub.*method)(&call, request, &response);
  }));
  return response;
}

absl::StatusOr<v1::JoinResponse> WorkCalls::Join(const v1::JoinRequest& request) {
  return Ask<v1::JoinResponse>(&Stub::Join, request);
}

absl::StatusOr<v1::LeaseResponse> WorkCalls::Lease(const v1::LeaseRequest& request) {
  return Ask<v1::LeaseResponse>(&Stub::Lease, request);
}

absl::StatusOr<v1::RenewResponse> WorkCalls::Renew(const v1::RenewRequest& request,
                                                   absl::Duration limit) {
  return Ask<v1::RenewResponse>(&Stub::Renew, request, limit);
}

absl::Status WorkCalls::Release(const v1::ReleaseRequest& request, absl::Duration limit) {
  return Ask<v1::ReleaseResponse>(&Stub::Release, request, limit).status();
}

absl::Status WorkCalls::Report(const v1::ReportRequest& request) {
  return Ask<v1::ReportResponse>(&Stub::Report, request).status();
}

absl::StatusOr<std::string> WorkCalls::GetNet(const std::string& hash) {
  v1::NetId id;
  id.set_net(hash);
  TABIYA_ASSIGN_OR_RETURN(const v1::Net net, Ask<v1::Net>(&Stub::GetNet, id));
  return net.contents();
}

absl::StatusOr<std::string> WorkCalls::GetBook(const std::string& hash) {
  v1::BookId id;
  id.set_hash(hash);
  absl::StatusOr<v1::BookChunk> file;
  TABIYA_RETURN_IF_ERROR(Call(limit_, [&](Stub& stub, grpc::ClientContext& call) {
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
  for (grpc::ClientContext* call : under_way_) call->TryCancel();
}

}  // namespace tabiya
