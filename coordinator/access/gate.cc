#include "coordinator/access/gate.h"

#include "absl/strings/strip.h"
#include "base/content_hash.h"
#include "base/status.h"
#include "coordinator/access/allowance.h"
#include "coordinator/access/tokens.h"
#include "db/quotas.h"
#include "db/tokens.h"
#include "proto/enums.h"
#include "proto/link.h"

namespace tabiya {
namespace {

// Calls that wait for a connection to the database.
constexpr int kMaxWaiting = 64;
constexpr int kMaxWaitingIfUrgent = 512;
// Those who are turned away are asked back one after another, so that however many there are, their
// retries do not become the load.
constexpr absl::Duration kBetweenOpenings = absl::Milliseconds(3);
constexpr absl::Duration kShortestDelay = absl::Milliseconds(200);
constexpr absl::Duration kLongestDelay = absl::Seconds(20);
constexpr double kWorkersRate = 10;

absl::Status PutOff(const std::string& reason, absl::Duration delay) {
  return WithRetryDelay(absl::ResourceExhaustedError(reason + "; try again shortly"), delay);
}

absl::Status Spend(Rates& rates, const std::string& caller, double rate) {
  const absl::Duration wait = rates.Spend(caller, rate, absl::Now());
  if (wait <= absl::ZeroDuration()) return absl::OkStatus();
  return PutOff(absl::StrCat("the limit is ", rate, " calls a second"), wait);
}

}  // namespace

absl::Status Gate::Pace(const std::string& peer) {
  return Spend(rates_, peer, options_.calls_per_second * kWorkersRate);
}

absl::StatusOr<std::shared_ptr<const Caller>> Gate::Admit(const Credentials& credentials,
                                                          const Access& access) {
  const bool in_process = credentials.peer.starts_with("fd:");
  if (!credentials.authorization) {
    if (in_process) return std::make_shared<const Caller>(Caller{.in_process = true});
    // A socket in the file system is guarded by its permissions.
    if (!credentials.peer.starts_with("unix:"))
      return absl::UnauthenticatedError(
          "this coordinator needs a token; set TABIYA_TOKEN to one from tabiya tokens create");
  }
  if (access.urgent && database_.waiting() >= kMaxWaitingIfUrgent)
    return PutOff("the coordinator is overloaded", kShortestDelay);
  if (!access.urgent && database_.waiting() >= kMaxWaiting)
    return PutOff("the coordinator is overloaded", NextOpening());
  if (!credentials.authorization) return std::make_shared<const Caller>();

  TABIYA_ASSIGN_OR_RETURN(
      const Caller caller,
      Identify(ContentHash(absl::StripPrefix(*credentials.authorization, kTokenPrefix))));
  if (!caller.IsAdmin() && access.role != v1::ROLE_UNSPECIFIED && access.role != caller.role) {
    return absl::PermissionDeniedError(absl::StrCat("this needs a token of the role ",
                                                    WordFor(access.role), ", and yours is of ",
                                                    WordFor(caller.role)));
  }
  if (caller.role == v1::ROLE_SEAT && access.role != v1::ROLE_SEAT && !access.seats)
    return absl::PermissionDeniedError("this token is for a seat at a table, and no more");
  const bool works = access.role == v1::ROLE_WORKER;
  TABIYA_RETURN_IF_ERROR(works ? Pace(credentials.peer)
                               : Spend(rates_, caller.owner, options_.calls_per_second));
  if (access.stores && !caller.IsAdmin()) {
    TABIYA_ASSIGN_OR_RETURN(const int64_t bytes, database_.Read([&](db::Connection& c) {
      return db::BytesStoredBy(c, caller.owner);
    }));
    TABIYA_RETURN_IF_ERROR(CheckQuota(bytes, options_.users_most_bytes));
  }
  return Count(caller, caller.IsAdmin() || works ? 0 : access.weight);
}

absl::StatusOr<std::string> Gate::IssuePass(Caller caller) {
  TABIYA_ASSIGN_OR_RETURN(std::string secret, NewSecret());
  caller.token_hash = ContentHash(secret);
  const absl::MutexLock lock(&mutex_);
  passes_[caller.token_hash] = caller;
  return secret;
}

absl::Duration Gate::NextOpening() {
  const absl::MutexLock lock(&mutex_);
  const absl::Time now = absl::Now();
  last_opening_ =
      std::clamp(last_opening_ + kBetweenOpenings, now + kShortestDelay, now + kLongestDelay);
  return last_opening_ - now;
}

absl::Status Gate::Recheck(const Caller& caller) {
  return caller.token_hash.empty() ? absl::OkStatus() : Identify(caller.token_hash).status();
}

absl::StatusOr<Caller> Gate::Identify(const std::string& token_hash) {
  if (const absl::MutexLock lock(&mutex_); passes_.contains(token_hash))
    return passes_.at(token_hash);
  const auto token =
      database_.Read([&](db::Connection& c) { return db::FindToken(c, token_hash); });
  // The cause names the server, and the caller may be a stranger.
  if (!token.ok())
    return absl::UnavailableError("PostgreSQL cannot be reached from the coordinator");
  if (!*token) return absl::UnauthenticatedError("the token is unknown or revoked, or has run out");
  Caller caller{.role = ValueNamed<v1::Role>((*token)->role).value(), .token_hash = token_hash};
  if (!caller.IsAdmin()) caller.owner = (*token)->name;
  return caller;
}

absl::StatusOr<std::shared_ptr<const Caller>> Gate::Count(const Caller& caller, int weight) {
  if (weight == 0) return std::make_shared<const Caller>(caller);
  const absl::MutexLock lock(&mutex_);
  int& under_way = under_way_[caller.owner];
  if (under_way + weight > kMaxUnderWay)
    return PutOff("you have too many calls under way", absl::Seconds(1));
  under_way += weight;
  return std::shared_ptr<const Caller>(new Caller(caller),
                                       [this, &under_way, weight](const Caller* done) {
                                         const absl::MutexLock relock(&mutex_);
                                         under_way -= weight;
                                         delete done;
                                       });
}

}  // namespace tabiya
