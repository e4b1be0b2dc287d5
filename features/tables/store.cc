#include "features/tables/store.h"

#include "base/status.h"

namespace tabiya::db {
namespace {

constexpr const char* kTableColumns = R"sql(
      SELECT id, state, owner, event_id, to_char(created AT TIME ZONE 'UTC', 'YYYY.MM.DD'),
             (extract(epoch FROM served) * 1000)::bigint,
             (extract(epoch FROM clock_timestamp()) * 1000)::bigint FROM )sql";

absl::Status RenewTokens(Connection& connection, const char* names, int64_t id) {
  return connection.Execute(
      absl::StrCat("UPDATE tokens SET expires = now() + interval '7 days' WHERE role = 'seat' AND "
                   "expires NOT BETWEEN now() + interval '167 hours' AND now() + interval '8 days' "
                   "AND name IN (",
                   names, ")"),
      {id});
}

}  // namespace

absl::StatusOr<int64_t> AddTable(Connection& connection, const std::string& owner, int64_t event,
                                 const std::string& state) {
  return connection.SelectOne<int64_t>(
      "INSERT INTO match_tables (owner, event_id, state) VALUES ($1, $2, $3) RETURNING id",
      {owner, event, Bytes{state}});
}

absl::StatusOr<TableRow> LockTable(Connection& connection, int64_t id) {
  // The time is read once the lock is held.
  return connection.SelectOne<TableRow>(
      absl::StrCat(kTableColumns, "(SELECT * FROM match_tables WHERE id = $1 FOR UPDATE) locked"),
      {id}, NoSuchTable());
}

absl::StatusOr<std::vector<TableRow>> ListTables(Connection& connection, const std::string& owner,
                                                 int64_t event, int64_t limit) {
  return connection.Select<TableRow>(
      absl::StrCat(kTableColumns,
                   "match_tables WHERE owner = $1 AND event_id = $2 ORDER BY id DESC LIMIT $3"),
      {owner, event, limit});
}

absl::StatusOr<int64_t> CountTables(Connection& connection, int64_t event) {
  return connection.SelectOne<int64_t>("SELECT count(*) FROM match_tables WHERE event_id = $1",
                                       {event});
}

absl::Status SaveTable(Connection& connection, int64_t id, const std::string& state) {
  TABIYA_ASSIGN_OR_RETURN(
      const bool changed,
      connection.Exists(
          "UPDATE match_tables SET state = $2 WHERE id = $1 AND state <> $2 RETURNING id",
          {id, Bytes{state}}));
  return changed ? RenewSeats(connection, id) : absl::OkStatus();
}

absl::Status NoteServed(Connection& connection, const std::vector<int64_t>& ids,
                        int64_t milliseconds) {
  return connection.Execute(R"sql(
      UPDATE match_tables SET served = clock_timestamp() WHERE id IN (
        SELECT id FROM match_tables WHERE id = ANY($1) AND served > now() - $2 * interval '1 ms'
        FOR UPDATE SKIP LOCKED))sql",
                            {ids, milliseconds});
}

absl::Status NoteResumed(Connection& connection, int64_t id) {
  return connection.Execute("UPDATE match_tables SET served = clock_timestamp() WHERE id = $1",
                            {id});
}

absl::StatusOr<int64_t> SaveEvent(Connection& connection, const EventRow& event) {
  if (event.id == 0) {
    return connection.SelectOne<int64_t>(
        "INSERT INTO events (owner, state) VALUES ($1, $2) RETURNING id",
        {event.owner, Bytes{event.state}});
  }
  return connection.SelectOne<int64_t>(
      "UPDATE events SET state = $3 WHERE id = $1 AND owner = $2 RETURNING id",
      {event.id, event.owner, Bytes{event.state}}, NoSuchEvent());
}

absl::StatusOr<EventRow> GetEvent(Connection& connection, int64_t id) {
  return connection.SelectOne<EventRow>("SELECT id, state, owner FROM events WHERE id = $1", {id},
                                        NoSuchEvent());
}

absl::StatusOr<std::vector<EventRow>> ListEvents(Connection& connection, const std::string& owner,
                                                 int64_t limit) {
  return connection.Select<EventRow>(
      "SELECT id, state, owner FROM events WHERE owner = $1 ORDER BY id DESC LIMIT $2",
      {owner, limit});
}

absl::StatusOr<int64_t> CountSeatTokens(Connection& connection, const std::string& name) {
  return connection.SelectOne<int64_t>(
      "SELECT count(*) FROM tokens WHERE role = 'seat' AND name = $1", {name});
}

absl::Status RenewSeats(Connection& connection, int64_t id) {
  return RenewTokens(connection, R"sql(
      $1::bigint || '/0', $1 || '/1', $1 || '/watch', (SELECT 'event/' || event_id FROM match_tables WHERE id = $1))sql",
                     id);
}

absl::Status RenewSpectators(Connection& connection, int64_t event) {
  return RenewTokens(connection, "'event/' || $1::bigint", event);
}

}  // namespace tabiya::db
