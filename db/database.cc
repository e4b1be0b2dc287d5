#include "db/database.h"

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "base/status.h"
#include "db/embedded_server.h"
#include "db/migrations.h"

namespace tabiya::db {
namespace {

constexpr const char* kHowToMakeOne = "; the first command that stores something makes one";
// Longer than a worker waits between two tries.
constexpr absl::Duration kMemoryOfFullDisk = absl::Seconds(6);

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::OpenEmbedded(
    const std::filesystem::path& directory, IfAbsent if_absent) {
  if (if_absent == IfAbsent::kFail && !EmbeddedServer::Exists(directory))
    return absl::NotFoundError("there is no database in " + directory.string() + kHowToMakeOne);
  TABIYA_ASSIGN_OR_RETURN(std::unique_ptr<EmbeddedServer> server, EmbeddedServer::Open(directory));
  std::string url = server->url();
  return Open(std::move(server), std::move(url));
}

absl::StatusOr<std::unique_ptr<Database>> Database::OpenUrl(const std::string& url,
                                                            IfAbsent if_absent) {
  if (if_absent == IfAbsent::kFail) {
    TABIYA_ASSIGN_OR_RETURN(const auto connection, Connection::Open(url));
    TABIYA_ASSIGN_OR_RETURN(const bool begun, HasSchema(*connection));
    if (!begun)
      return absl::NotFoundError(
          absl::StrCat("that database holds nothing of Tabiya's", kHowToMakeOne));
  }
  return Open(nullptr, url);
}

absl::StatusOr<std::unique_ptr<Database>> Database::Open(std::unique_ptr<EmbeddedServer> server,
                                                         std::string url) {
  std::unique_ptr<Database> database(new Database(std::move(server), std::move(url)));
  TABIYA_RETURN_IF_ERROR(
      database->With([](Connection& connection) { return Migrate(connection); }));
  return database;
}

Database::Database(std::unique_ptr<EmbeddedServer> server, std::string url)
    : server_(std::move(server)), url_(std::move(url)) {}
Database::~Database() = default;

absl::StatusOr<std::unique_ptr<Connection>> Database::Connect() {
  absl::StatusOr<std::unique_ptr<Connection>> connection = Connection::Open(url_);
  if (connection.ok() || server_ == nullptr) return connection;
  TABIYA_RETURN_IF_ERROR(server_->Start());  // It may have been killed.
  return Connection::Open(url_);
}

absl::StatusOr<std::unique_ptr<Connection>> Database::Borrow() {
  {
    ++waiting_;
    const absl::MutexLock lock(&mutex_);
    const auto is_free = [this]() ABSL_SHARED_LOCKS_REQUIRED(mutex_) { return lent_ < pool_size_; };
    mutex_.Await(absl::Condition(&is_free));
    --waiting_;
    ++lent_;
    if (!idle_.empty()) {
      std::unique_ptr<Connection> connection = std::move(idle_.back());
      idle_.pop_back();
      return connection;
    }
  }
  return Connect();
}

absl::Status Database::With(const std::function<absl::Status(Connection&)>& body) {
  absl::StatusOr<std::unique_ptr<Connection>> connection = Borrow();
  absl::Status status = connection.ok() ? body(**connection) : connection.status();
  {
    const absl::MutexLock lock(&mutex_);
    --lent_;
    if (absl::StartsWith(status.message(), kDiskFull)) found_full_ = absl::Now();
    if (absl::IsUnavailable(status)) {
      idle_.clear();  // When one connection is lost, so are the others.
    } else if (connection.ok() && (*connection)->Age() < kGreatestAge) {
      idle_.push_back(*std::move(connection));
    }
  }
  return status;
}

void Database::SetPoolSize(int size) {
  const absl::MutexLock lock(&mutex_);
  pool_size_ = size;
}

absl::Status Database::CheckRoom() {
  const absl::MutexLock lock(&mutex_);
  if (absl::Now() > found_full_ + kMemoryOfFullDisk) return absl::OkStatus();
  return absl::InternalError(absl::StrCat(
      kDiskFull, ". The work so far is kept; make room, and give the same command again"));
}

absl::Status Database::InTransaction(const std::function<absl::Status(Connection&)>& body) {
  bool lost_while_idle = false;
  const auto attempt = [&](Connection& connection) {
    bool begun = false;
    absl::Status status = connection.Transact([&] {
      begun = true;
      return body(connection);
    });
    lost_while_idle = !begun && absl::IsUnavailable(status);
    return status;
  };
  absl::Status status = With(attempt);
  return lost_while_idle ? With(attempt) : status;
}

}  // namespace tabiya::db
