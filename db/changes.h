// Wakes those who wait for work or for a run to end, in every coordinator, by LISTEN and NOTIFY.
#pragma once

#include <cstdint>
#include <thread>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "db/database.h"

namespace tabiya::db {

// Takes effect when the transaction commits.
absl::Status AnnounceChange(Connection& connection);

// Any thread may use it. An announcement is lost while the database is away, so waits have limits.
class Changes {
 public:
  explicit Changes(Database& database);
  ~Changes();

  // Read this before looking at the database, and wait with it afterwards.
  uint64_t count() const;
  // Returns when count() is no longer `seen`, on Close(), or after `timeout`.
  void Await(uint64_t seen, absl::Duration timeout) const;

  void Close();
  bool closed() const;

 private:
  absl::Status Listen();

  Database& database_;
  mutable absl::Mutex mutex_;
  uint64_t count_ ABSL_GUARDED_BY(mutex_) = 0;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
  std::thread listener_;
};

}  // namespace tabiya::db
