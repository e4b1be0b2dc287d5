// Tables, events, and the tokens that lead to them.
#pragma once

#include <string>

#include "db/connection.h"

namespace tabiya::db {

// Times are milliseconds since 1970.
struct TableRow {
  int64_t id = 0;
  std::string state;
  std::string owner;
  int64_t event = 0;
  std::string date;  // As in PGN, in UTC.
  int64_t served = 0;
  int64_t now = 0;
};

struct EventRow {
  int64_t id = 0;
  std::string state;
  std::string owner;
};

inline absl::Status NoSuchTable() { return absl::NotFoundError("there is no such table"); }
inline absl::Status NoSuchEvent() { return absl::NotFoundError("there is no such event"); }

absl::StatusOr<int64_t> AddTable(Connection& connection, const std::string& owner, int64_t event,
                                 const std::string& state);
absl::StatusOr<TableRow> LockTable(Connection& connection, int64_t id);
// Newest first.
absl::StatusOr<std::vector<TableRow>> ListTables(Connection& connection, const std::string& owner,
                                                 int64_t event, int64_t limit);
absl::StatusOr<int64_t> CountTables(Connection& connection, int64_t event);
absl::Status SaveTable(Connection& connection, int64_t id, const std::string& state);

// Says that these could be reached at this moment. The first leaves out those that have not been
// served for `milliseconds`, so that a gap is not hidden before the second has allowed for it.
absl::Status NoteServed(Connection& connection, const std::vector<int64_t>& ids,
                        int64_t milliseconds);
absl::Status NoteResumed(Connection& connection, int64_t id);

// With the id 0 it makes one. Returns the id.
absl::StatusOr<int64_t> SaveEvent(Connection& connection, const EventRow& event);
absl::StatusOr<EventRow> GetEvent(Connection& connection, int64_t id);
absl::StatusOr<std::vector<EventRow>> ListEvents(Connection& connection, const std::string& owner,
                                                 int64_t limit);

absl::StatusOr<int64_t> CountSeatTokens(Connection& connection, const std::string& name);
// Lets the tokens of a table and of its event last for a week from now, as each change of it does.
absl::Status RenewSeats(Connection& connection, int64_t id);
absl::Status RenewSpectators(Connection& connection, int64_t event);

}  // namespace tabiya::db
