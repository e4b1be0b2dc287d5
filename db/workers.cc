#include "db/workers.h"

#include "engine/status.h"

namespace tabiya::db {

absl::StatusOr<int64_t> AddWorker(Connection& connection, const std::string& name,
                                  const std::vector<std::string>& offers, int64_t threads) {
  TABIYA_ASSIGN_OR_RETURN(Rows added, connection.Query(R"sql(
      INSERT INTO workers (name, engines, threads, seen) VALUES ($1, $2, $3, now())
      RETURNING id)sql",
                                                       {name, offers, threads}));
  return added[0].Integer();
}

absl::StatusOr<bool> HasWorker(Connection& connection, int64_t worker) {
  TABIYA_ASSIGN_OR_RETURN(const Rows found,
                          connection.Query("SELECT FROM workers WHERE id = $1::bigint", {worker}));
  return !found.empty();
}

absl::Status SeeWorker(Connection& connection, int64_t worker) {
  // Most calls write nothing.
  return connection.Execute(R"sql(
      UPDATE workers SET seen = now()
      WHERE id = $1::bigint AND seen < now() - interval '5 seconds')sql",
                            {worker});
}

absl::Status SeeWorkerOff(Connection& connection, int64_t worker) {
  return connection.Execute("UPDATE workers SET seen = NULL WHERE id = $1::bigint", {worker});
}

absl::StatusOr<std::vector<std::string>> ListOffers(Connection& connection) {
  return connection.Select("SELECT DISTINCT unnest(engines) FROM live_workers ORDER BY 1", {},
                           &Row::Text);
}

absl::StatusOr<std::vector<std::string>> UnmetNeeds(Connection& connection, int64_t run) {
  return connection.Select(R"sql(
      SELECT unnest(needs) FROM runs
      WHERE id = $1 AND NOT EXISTS (SELECT FROM live_workers WHERE needs <@ engines))sql",
                           {run}, &Row::Text);
}

}  // namespace tabiya::db
