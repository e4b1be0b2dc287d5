// Decides whether a call is served: by its token, its role, its rate and the load.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "coordinator/access/caller.h"
#include "coordinator/access/rates.h"
#include "coordinator/options.h"
#include "db/database.h"

namespace tabiya {

struct Credentials {
  std::string peer;                          // As gRPC writes it: ipv4:HOST:PORT, unix: or fd:N.
  std::optional<std::string> authorization;  // "Bearer TOKEN"
};

struct Access {
  v1::Role role = v1::ROLE_UNSPECIFIED;  // That is any.
  // Its share of what one user may have under way.
  int weight = 1;
  // Such calls are the last to be put off.
  bool urgent = false;
  bool seats = false;       // Whether "any" takes in a seat at a table.
  bool only_reads = false;  // Whether the public may call it, where there is one.
  bool stores = false;      // Whether a user who is over the quota is refused.
};

// Any thread may use it.
class Gate {
 public:
  static constexpr int kMaxUnderWay = 64;
  // The weight of a call that holds a connection of its own, a whole book or a core.
  static constexpr int kHeavy = kMaxUnderWay / 5;

  // A user's name gets the options' `calls_per_second`, and each connection of a worker ten times
  // as many.
  Gate(db::Database& database, const CoordinatorOptions& options)
      : database_(database), options_(options) {}

  // Returns a token that is not stored, so that it is good here alone and ends with this process.
  absl::StatusOr<std::string> IssuePass(Caller caller);

  // The call is under way while the caller is held. One that is only put off gets
  // RESOURCE_EXHAUSTED, with a retry delay.
  absl::StatusOr<std::shared_ptr<const Caller>> Admit(const Credentials& credentials,
                                                      const Access& access);

  // Counts one request on a worker's stream against its connection's rate.
  absl::Status Pace(const std::string& peer);

  // For calls that last: whether the token is still good.
  absl::Status Recheck(const Caller& caller);

 private:
  absl::StatusOr<Caller> Identify(const std::string& token_hash);
  absl::StatusOr<std::shared_ptr<const Caller>> Count(const Caller& caller, int weight);
  absl::Duration NextOpening();

  db::Database& database_;
  const CoordinatorOptions& options_;
  Rates rates_;
  absl::Mutex mutex_;
  std::map<std::string, Caller> passes_ ABSL_GUARDED_BY(mutex_);  // By their hashes.
  std::map<std::string, int> under_way_ ABSL_GUARDED_BY(mutex_);
  absl::Time last_opening_ ABSL_GUARDED_BY(mutex_);
};

// What most methods ask of a user.
inline constexpr Access kUserReads = {.role = v1::ROLE_USER, .only_reads = true};
inline constexpr Access kUserActs = {v1::ROLE_USER};
inline constexpr Access kUserReadsMuch = {
    .role = v1::ROLE_USER, .weight = Gate::kHeavy, .only_reads = true};
inline constexpr Access kUserActsMuch = {v1::ROLE_USER, Gate::kHeavy};
inline constexpr Access kUserStores = {.role = v1::ROLE_USER, .stores = true};
inline constexpr Access kUserStoresMuch = {
    .role = v1::ROLE_USER, .weight = Gate::kHeavy, .stores = true};

}  // namespace tabiya
