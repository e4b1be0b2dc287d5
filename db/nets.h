// Evaluation nets, and the names that they have won. Every function here belongs in a transaction.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

struct NetRow {
  std::string hash;
  std::string parent;
  std::vector<int64_t> runs;
  std::string note;
  std::string created;  // This and the rest are only read.
  std::vector<std::string> names;
  bool tainted = false;
};

// Does nothing if the hash is there already.
absl::Status StoreNet(Connection& connection, const NetRow& net, const std::string& contents);

// By a name, or the first eight or more digits of a hash. NOT_FOUND if there is none.
absl::StatusOr<NetRow> FindNet(Connection& connection, const std::string& id);
absl::StatusOr<std::string> ReadNetContents(Connection& connection, const std::string& hash);
// Newest first.
absl::StatusOr<std::vector<NetRow>> ListNets(Connection& connection, int64_t limit);

// Until the transaction ends, nobody else can promote.
absl::Status LockNames(Connection& connection);
absl::Status NameNet(Connection& connection, const std::string& name, const std::string& hash,
                     int64_t match);

}  // namespace tabiya::db
