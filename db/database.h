// A migrated database, embedded or on a server, and a pool of connections to it.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "db/connection.h"

namespace tabiya::db {

class EmbeddedServer;

enum class IfAbsent : uint8_t { kCreate, kFail };  // It fails with NOT_FOUND.

// Any thread may use it.
class Database {
 public:
  static constexpr int kUsualPoolSize = 12;

  static absl::StatusOr<std::unique_ptr<Database>> OpenEmbedded(
      const std::filesystem::path& directory, IfAbsent if_absent = IfAbsent::kCreate);
  static absl::StatusOr<std::unique_ptr<Database>> OpenUrl(const std::string& url,
                                                           IfAbsent if_absent = IfAbsent::kCreate);
  ~Database();

  // Lends `body` a connection, outside any transaction. Waits while all are lent, so `body` must
  // not ask for a second.
  absl::Status With(const std::function<absl::Status(Connection&)>& body);
  // The status or the value that `body` gives, in a transaction; see Connection::Transact. A
  // connection that was lost while it lay in the pool, as when the server restarts, is replaced.
  template <typename Body>
  std::invoke_result_t<Body, Connection&> Transact(Body body) {
    if constexpr (std::same_as<std::invoke_result_t<Body, Connection&>, absl::Status>) {
      return InTransaction(body);
    } else {
      std::invoke_result_t<Body, Connection&> result;
      absl::Status status =
          InTransaction([&](Connection& c) { return (result = body(c)).status(); });
      return status.ok() ? std::move(result) : status;
    }
  }

  // The same with no transaction, for a single statement that may be run twice.
  template <typename Body>
  std::invoke_result_t<Body, Connection&> Read(Body body) {
    std::invoke_result_t<Body, Connection&> result;
    const auto attempt = [&](Connection& c) { return (result = body(c)).status(); };
    absl::Status status = With(attempt);
    if (absl::IsUnavailable(status)) status = With(attempt);
    return status.ok() ? std::move(result) : status;
  }

  // Fails if some statement has just found the disk full.
  absl::Status CheckRoom();

  // The most connections that are lent at once.
  void SetPoolSize(int size);

  // How many threads are waiting for a connection.
  int waiting() const { return waiting_; }

  // A connection of the caller's own, for work that holds one for long.
  absl::StatusOr<std::unique_ptr<Connection>> Connect();

  const std::string& url() const { return url_; }

 private:
  // So that a change of DNS or of a load balancer is followed.
  static constexpr std::chrono::minutes kGreatestAge{10};

  Database(std::unique_ptr<EmbeddedServer> server, std::string url);
  static absl::StatusOr<std::unique_ptr<Database>> Open(std::unique_ptr<EmbeddedServer> server,
                                                        std::string url);
  absl::StatusOr<std::unique_ptr<Connection>> Borrow();
  absl::Status InTransaction(const std::function<absl::Status(Connection&)>& body);

  const std::unique_ptr<EmbeddedServer> server_;  // Null unless embedded.
  const std::string url_;
  std::atomic<int> waiting_ = 0;
  absl::Mutex mutex_;
  int pool_size_ ABSL_GUARDED_BY(mutex_) = kUsualPoolSize;
  int lent_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Time found_full_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::unique_ptr<Connection>> idle_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace tabiya::db
