#include "worker/outbox.h"

#include <spdlog/spdlog.h>

#include "base/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr int kMaxInBatch = 1024;
constexpr size_t kMaxBatches = 4;

}  // namespace

void Outbox::SpoolIn(std::filesystem::path directory) {
  const absl::MutexLock lock(&mutex_);
  directory_ = std::move(directory);
}

size_t Outbox::Adopt() {
  const absl::MutexLock lock(&mutex_);
  size_t adopted = 0;
  for (const std::filesystem::path& path : SpoolFilesIn(directory_)) {
    if (batches_.size() >= kMaxBatches) break;
    std::vector<v1::SpooledResult> results;
    Batch batch{.sealed = true, .file = SpoolFile::Adopt(path, results)};
    for (const v1::SpooledResult& spooled : results) {
      batch.request.set_worker(spooled.worker());
      *batch.request.add_results() = spooled.result();
    }
    if (batch.file) batches_.push_back(std::move(batch));
    adopted += results.size();
  }
  return adopted;
}

void Outbox::Add(int64_t worker, const v1::ReportedResult& result, bool flush) {
  const absl::MutexLock lock(&mutex_);
  if (batches_.empty() || batches_.back().sealed || batches_.back().request.worker() != worker)
    batches_.emplace_back().request.set_worker(worker);
  Batch& batch = batches_.back();
  batch.bytes += (*batch.request.add_results() = result).ByteSizeLong();
  batch.sealed = batch.bytes > kMaxMessageBytes / 2 || batch.request.results_size() == kMaxInBatch;
  flush_ = flush_ || flush;
  if (directory_.empty()) return;
  const absl::Status status = Spool(batch, result);
  if (std::exchange(spooling_, status.ok()) && !status.ok())
    spdlog::warn("the spool cannot be written, so results wait in memory: {}", MessageOf(status));
}

absl::Status Outbox::Spool(Batch& batch, const v1::ReportedResult& result) {
  if (!batch.file) {
    absl::StatusOr<SpoolFile> file = SpoolFile::Create(directory_);
    if (!file.ok()) return file.status();
    batch.file.emplace(*std::move(file));
  }
  v1::SpooledResult spooled;
  spooled.set_worker(batch.request.worker());
  *spooled.mutable_result() = result;
  return batch.file->Append(std::move(spooled));
}

bool Outbox::IsFull() const {
  const absl::MutexLock lock(&mutex_);
  return batches_.size() > kMaxBatches;
}

void Outbox::Await(absl::Duration timeout) {
  const absl::MutexLock lock(&mutex_);
  const auto ready = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) {
    return closed_ || (!batches_.empty() && (flush_ || batches_.front().sealed));
  };
  mutex_.AwaitWithTimeout(absl::Condition(&ready), timeout);
}

void Outbox::Close() {
  const absl::MutexLock lock(&mutex_);
  closed_ = true;
}

std::optional<v1::ReportRequest> Outbox::Next() {
  const absl::MutexLock lock(&mutex_);
  if (batches_.empty()) return std::nullopt;
  if (batches_.size() == 1) flush_ = false;
  batches_.front().sealed = true;
  return batches_.front().request;
}

void Outbox::Acknowledge() {
  const absl::MutexLock lock(&mutex_);
  if (const std::optional<SpoolFile>& file = batches_.front().file) file->Remove();
  batches_.pop_front();
}

void Outbox::Sync() const {
  const absl::MutexLock lock(&mutex_);
  for (const Batch& batch : batches_) {
    if (batch.file) batch.file->Sync();
  }
}

}  // namespace tabiya
