// Finished results, from the job's end until a coordinator has acknowledged them.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "worker/spool.h"

namespace tabiya {

// Any thread may add to it, and one at a time may send from it. While the spool cannot be written,
// results are kept in memory alone: a crash then costs their time, and nothing else.
class Outbox {
 public:
  // From here on results are spooled there.
  void SpoolIn(std::filesystem::path directory);
  // Takes up to a few files that dead workers have left in the spool, and says how many results.
  size_t Adopt();

  // `flush` if no more are to be expected soon.
  void Add(int64_t worker, const v1::ReportedResult& result, bool flush);
  // Whether so many wait that no more work should be taken.
  bool IsFull() const;

  // Returns after `timeout`, or once there is a reason to send, or it is closed.
  void Await(absl::Duration timeout);
  void Close();

  // The oldest results, the same ones until they are acknowledged.
  std::optional<v1::ReportRequest> Next();
  void Acknowledge();
  // For when they will be here for a while.
  void Sync() const;

 private:
  // One message, and one file.
  struct Batch {
    v1::ReportRequest request;
    size_t bytes = 0;
    bool sealed = false;
    std::optional<SpoolFile> file;
  };

  absl::Status Spool(Batch& batch, const v1::ReportedResult& result)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  mutable absl::Mutex mutex_;
  std::filesystem::path directory_ ABSL_GUARDED_BY(mutex_);
  std::deque<Batch> batches_ ABSL_GUARDED_BY(mutex_);
  bool flush_ ABSL_GUARDED_BY(mutex_) = false;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
  bool spooling_ ABSL_GUARDED_BY(mutex_) = true;  // Whether the last write worked.
};

}  // namespace tabiya
