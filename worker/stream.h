// One stream to a coordinator, on which several threads ask and wait for their replies.
#pragma once

#include <grpcpp/client_context.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "proto/link.h"
#include "tabiya/v1/work.grpc.pb.h"

namespace tabiya {

// Any thread may use it. Once it has ended, every request fails as it did.
class WorkStream {
 public:
  explicit WorkStream(Link link) : link_(std::move(link)), reader_([this] { Read(); }) {}
  ~WorkStream() { Cancel(grpc::Status::CANCELLED); }

  // A reply that is overdue ends the stream, since the coordinator may have frozen.
  absl::StatusOr<v1::CoordinatorMessage> Ask(v1::WorkerMessage request, absl::Duration limit);

  bool HasEnded();
  void Cancel(const grpc::Status& reason);

 private:
  void Read();

  const Link link_;
  grpc::ClientContext context_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::unique_ptr<grpc::ClientReaderWriter<v1::WorkerMessage, v1::CoordinatorMessage>> call_;
  bool writable_ = false;  // It is open, and nobody is writing.
  bool closing_ = false;
  grpc::Status cancelled_;
  absl::Status end_;
  uint32_t last_id_ = 0;
  std::map<uint32_t, v1::CoordinatorMessage> replies_;
  std::jthread reader_;
};

}  // namespace tabiya
