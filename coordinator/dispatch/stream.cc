#include "coordinator/dispatch/stream.h"

#include "coordinator/access/sizes.h"
#include "coordinator/wire.h"

namespace tabiya {
namespace {

constexpr size_t kMostReadAhead = 8;
// So many calls can arrive at once on each queue.
constexpr int kAcceptedAtOnce = 4;

// It keeps its stream alive for as long as gRPC may use that.
struct Tag {
  std::shared_ptr<Stream> stream;
  void (Stream::*done)(bool ok);
};

void Drain(grpc::ServerCompletionQueue* queue) {
  void* next = nullptr;
  for (bool ok = false; queue->Next(&next, &ok);) {
    const std::unique_ptr<Tag> tag(static_cast<Tag*>(next));
    (*tag->stream.*tag->done)(ok);
  }
}

}  // namespace

Stream::Stream(StreamServer& server) : server_(server) {
  const std::lock_guard lock(server_.mutex_);
  ++server_.streams_;
}

Stream::~Stream() {
  const std::lock_guard lock(server_.mutex_);
  if (--server_.streams_ == 0) server_.gone_.notify_all();
}

void* Stream::TagFor(void (Stream::*done)(bool)) { return new Tag{shared_from_this(), done}; }

void Stream::Accept(grpc::ServerCompletionQueue* queue) {
  queue_ = queue;
  server_.acceptor_(&context_, &call_, queue, TagFor(&Stream::OnAccepted));
}

void Stream::OnAccepted(bool ok) {
  if (!ok) return;
  std::make_shared<Stream>(server_)->Accept(queue_);
  credentials_ = CredentialsOf(context_);
  server_.handler_.Opened(shared_from_this());
}

void Stream::Start(const Caller& caller) {
  const std::lock_guard lock(mutex_);
  caller_ = caller;
  started_ = true;
  Pump();
}

absl::StatusOr<v1::WorkerMessage> Stream::TakeMessage() {
  grpc::Slice whole;
  if (!incoming_.DumpToSingleSlice(&whole).ok()) return Invalid("the request cannot be read");
  incoming_.Clear();
  const absl::string_view text(reinterpret_cast<const char*>(whole.begin()), whole.size());
  TABIYA_RETURN_IF_ERROR(
      CheckElements(text, *v1::WorkerMessage::descriptor(), kMostElementsOfAWorker));
  v1::WorkerMessage message;
  if (!message.ParseFromArray(text.data(), static_cast<int>(text.size())) ||
      message.request_case() == v1::WorkerMessage::REQUEST_NOT_SET)
    return Invalid("the request is of no kind that this coordinator knows");
  return message;
}

void Stream::OnRead(bool ok) {
  std::unique_lock lock(mutex_);
  absl::StatusOr<v1::WorkerMessage> message = ok ? TakeMessage() : absl::CancelledError();
  reading_ = false;
  if (ok && !closed_) status_ = message.status();
  closed_ = closed_ || !message.ok();
  const bool goes_on = !closed_;
  unanswered_ += goes_on ? 1 : 0;
  Pump();
  lock.unlock();
  goes_on ? server_.handler_.Received(shared_from_this(), *std::move(message))
          : server_.handler_.Closed(shared_from_this());
}

void Stream::Answer(const v1::CoordinatorMessage& reply) {
  grpc::ByteBuffer bytes = BytesOf(reply);
  const std::lock_guard lock(mutex_);
  --unanswered_;
  outgoing_.push_back(std::move(bytes));
  Pump();
}

// If it failed, so will a read.
void Stream::OnWritten(bool /*ok*/) {
  const std::lock_guard lock(mutex_);
  writing_ = false;
  outgoing_.pop_front();
  Pump();
}

void Stream::End(const absl::Status& status) {
  const std::lock_guard lock(mutex_);
  if (!closed_.exchange(true)) status_ = status;
  Pump();
}

absl::Status Stream::WhyEnded() {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Stream::Pump() {
  if (finished_) return;
  if (started_ && !closed_ && !reading_ && unanswered_ + outgoing_.size() < kMostReadAhead) {
    reading_ = true;
    call_.Read(&incoming_, TagFor(&Stream::OnRead));
  }
  if (writing_) return;
  if (!outgoing_.empty()) {
    writing_ = true;
    call_.Write(outgoing_.front(), TagFor(&Stream::OnWritten));
  } else if (closed_ && unanswered_ == 0) {
    finished_ = true;
    call_.Finish(EndOfCall(context_, status_), TagFor(&Stream::OnFinished));
  }
}

void StreamServer::AddQueues(grpc::ServerBuilder& builder, unsigned count) {
  while (queues_.size() < count) queues_.push_back(builder.AddCompletionQueue());
}

void StreamServer::Start(Acceptor acceptor) {
  acceptor_ = std::move(acceptor);
  for (const auto& queue : queues_) {
    for (int i = 0; i < kAcceptedAtOnce; ++i) std::make_shared<Stream>(*this)->Accept(queue.get());
    threads_.emplace_back(Drain, queue.get());
  }
}

// Nothing may be begun on a queue that is shut down.
void StreamServer::Stop() {
  std::unique_lock lock(mutex_);
  gone_.wait(lock, [this] { return streams_ == 0; });
  lock.unlock();
  for (const auto& queue : queues_) queue->Shutdown();
  threads_.clear();
  for (const auto& queue : queues_) Drain(queue.get());
}

}  // namespace tabiya
