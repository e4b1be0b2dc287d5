// Workers, and the engines that they offer. Every function here belongs in a transaction.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// An offer is an engine's identity or, for an outside engine, also IDENTITY/VARIANT.
absl::StatusOr<int64_t> AddWorker(Connection& connection, const std::string& name,
                                  const std::vector<std::string>& offers, int64_t threads);
absl::StatusOr<bool> HasWorker(Connection& connection, int64_t worker);

// A worker is in touch while it holds a lease, and for half a minute after it was seen.
absl::Status SeeWorker(Connection& connection, int64_t worker);
absl::Status SeeWorkerOff(Connection& connection, int64_t worker);

// Of the workers in touch, each once and in order.
absl::StatusOr<std::vector<std::string>> ListOffers(Connection& connection);

// What a run needs, if no worker in touch offers all of it; else nothing.
absl::StatusOr<std::vector<std::string>> UnmetNeeds(Connection& connection, int64_t run);

}  // namespace tabiya::db
