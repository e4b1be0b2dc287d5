// Jobs that are computed again by other workers. Every function here belongs in a transaction.
#pragma once

#include "db/leases.h"
#include "db/workers.h"

namespace tabiya::db {

// An audit in which no two of so many results agree is left as it is.
inline constexpr int kMaxVotes = 5;

struct Audit {
  std::string key;
  int64_t run = 0;
  int64_t setup_id = 0;
  Bytes input;
  int64_t worker = 0;
  std::string vote;  // The digest of that worker's result, which is the stored one.
};

absl::Status OpenAudits(Connection& connection, const std::vector<Audit>& audits);

struct WaitingAudit {
  WaitingJob job;  // It is not for its voters.
  // Nor is it for these parties: the voters', unless it is undisputed and no other party is in
  // touch.
  std::vector<std::string> not_for_parties;
};

// Locks a block of those that some of these workers, who all make these offers, could do. Disputes
// come first, but not those that the coordinator's `engine` can settle.
absl::StatusOr<std::vector<WaitingAudit>> ClaimAudits(Connection& connection,
                                                      const std::vector<const Worker*>& workers,
                                                      int64_t count, const std::string& engine);

struct Dispute {
  std::string key;
  std::string job;  // A Job message.
};

// One or none, of those that need no more than `engine`. For an hour it is given to nobody else.
absl::StatusOr<std::vector<Dispute>> ClaimDispute(Connection& connection,
                                                  const std::string& engine);

struct Vote {
  int64_t worker = 0;
  std::string digest;
  std::string party;  // Only read.
};

// Locks the audit. None if it is over.
absl::StatusOr<std::vector<Vote>> ReadVotes(Connection& connection, const std::string& key);
// All the audit's votes, with this one last. None if it is over, or the worker has voted before.
absl::StatusOr<std::vector<Vote>> AddVote(Connection& connection, const std::string& key,
                                          const Vote& vote);
// For a try that gave no result.
absl::Status MissAudit(Connection& connection, const std::string& lease, const std::string& key);
// Ends it, and convicts the losers.
absl::Status CloseAudit(Connection& connection, const std::string& key,
                        const std::vector<int64_t>& winners, const std::vector<int64_t>& losers);

// Forgets undisputed audits that nobody has been able to do: after three tries, a week or 10,000
// newer ones, or once their run is cancelled.
absl::Status PruneAudits(Connection& connection);

}  // namespace tabiya::db
