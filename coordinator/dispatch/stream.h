// Workers' streams, on gRPC's asynchronous API: however many there are, they share a few threads.
#pragma once

#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "coordinator/rpc_table.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

class Stream;
class StreamServer;

// These are called on the threads that serve every stream, so they must not wait.
class StreamHandler {
 public:
  virtual ~StreamHandler() = default;
  // It must be started or ended.
  virtual void Opened(std::shared_ptr<Stream> stream) = 0;
  // It must be answered.
  virtual void Received(std::shared_ptr<Stream> stream, v1::WorkerMessage message) = 0;
  // Of one that was started: nothing more will come from it.
  virtual void Closed(const std::shared_ptr<Stream>& stream) = 0;
};

// Any thread may use it.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  explicit Stream(StreamServer& server);
  ~Stream();

  const Credentials& credentials() const { return credentials_; }
  // Once it is started.
  const Caller& caller() const { return caller_; }
  // Whether the worker has gone, or has been told to.
  bool closed() const { return closed_; }
  // Of one that is closed. It is OK if the worker has gone.
  absl::Status WhyEnded();

  void Start(const Caller& caller);
  void Answer(const v1::CoordinatorMessage& reply);
  // Once its requests have been answered.
  void End(const absl::Status& status);

 private:
  friend class StreamServer;

  void* TagFor(void (Stream::*done)(bool ok));
  void Accept(grpc::ServerCompletionQueue* queue);
  void OnAccepted(bool ok);
  void OnRead(bool ok);
  void OnWritten(bool ok);
  void OnFinished(bool /*ok*/) {}
  absl::StatusOr<v1::WorkerMessage> TakeMessage();
  // With the mutex held: begins whatever can be begun.
  void Pump();

  StreamServer& server_;
  grpc::ServerCompletionQueue* queue_ = nullptr;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> call_{&context_};
  Credentials credentials_;
  Caller caller_;
  std::atomic<bool> closed_ = false;

  std::mutex mutex_;
  grpc::ByteBuffer incoming_;
  std::deque<grpc::ByteBuffer> outgoing_;
  size_t unanswered_ = 0;
  bool started_ = false;
  bool reading_ = false;
  bool writing_ = false;
  bool finished_ = false;
  absl::Status status_;
};

// Call its functions in their order here, with the gRPC server built before Start and shut down
// before Stop. It must outlive that server.
class StreamServer {
 public:
  explicit StreamServer(StreamHandler& handler) : handler_(handler) {}
  ~StreamServer() { Stop(); }

  void AddQueues(grpc::ServerBuilder& builder, unsigned count);
  void Start(Acceptor acceptor);
  void Stop();

 private:
  friend class Stream;

  StreamHandler& handler_;
  Acceptor acceptor_;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues_;
  std::vector<std::jthread> threads_;
  std::mutex mutex_;
  std::condition_variable gone_;
  int64_t streams_ = 0;
};

}  // namespace tabiya
