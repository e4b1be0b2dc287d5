// Workers, and the engines that they offer.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct Worker {
  int64_t id = 0;
  std::string name;
  std::string party;  // The name of its token.
  // An offer is an engine's identity or, for an outside engine, also IDENTITY/VARIANT.
  std::vector<std::string> offers;
  int64_t threads = 0;
  int64_t only_run = 0;
  int64_t reported = 0;
  bool barred = false;
  std::string reason;  // Why it is.
};

// Takes the name, party, offers and threads. It is barred if one of that name and party is.
absl::StatusOr<int64_t> AddWorker(Connection& connection, const Worker& worker);

// Those of `ids` that have joined.
absl::StatusOr<std::vector<Worker>> ReadWorkers(Connection& connection,
                                                const std::vector<int64_t>& ids);
absl::StatusOr<std::vector<int64_t>> BarredAmong(Connection& connection,
                                                 const std::vector<int64_t>& ids);

// Adds to the results that workers have reported, by their ids and parties, and returns those that
// there are. Nobody can bar them until the transaction ends.
absl::StatusOr<std::vector<Worker>> CountReports(
    Connection& connection, const std::map<std::pair<int64_t, std::string>, int64_t>& results);

struct Presence {
  int64_t worker = 0;
  bool has_stream = false;
  int64_t only_run = 0;
};

// A worker is in touch while its coordinator calls this every few seconds, and for half a minute
// after it has joined or lost its stream. `changed` is in the order of the ids.
absl::Status NotePresence(Connection& connection, int64_t coordinator,
                          const std::vector<Presence>& changed);
absl::Status SeeWorkerOff(Connection& connection, int64_t worker);

// Of the workers in touch, each once and in order.
absl::StatusOr<std::vector<std::string>> ListOffers(Connection& connection);

// What a run needs, if no worker in touch offers all of it; else nothing.
absl::StatusOr<std::vector<std::string>> UnmetNeeds(Connection& connection, int64_t run);

// The first signature that is kept for an engine stands.
absl::Status KeepSignature(Connection& connection, const std::string& engine, uint64_t signature);
absl::StatusOr<std::optional<uint64_t>> FindSignature(Connection& connection,
                                                      const std::string& engine);

struct ListedWorker {
  Worker worker;
  std::string joined;
  bool in_touch = false;
  std::vector<int64_t> runs;  // Of its leases; 0 is audits.
  int64_t jobs = 0;           // That it holds.
  int64_t running_runs = 0;
  int64_t servable_runs = 0;
  int64_t audits_passed = 0;
  int64_t audits_failed = 0;
};

struct WorkerQuery {
  std::vector<int64_t> ids;  // If there are none, those in touch or barred, or `all`.
  bool all = false;
  int64_t before = INT64_MAX;
  int64_t limit = 0;
};

// Newest first.
absl::StatusOr<std::vector<ListedWorker>> ListWorkers(Connection& connection,
                                                      const WorkerQuery& query);

}  // namespace tabiya::db
