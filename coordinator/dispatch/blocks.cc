#include "coordinator/dispatch/blocks.h"

#include <algorithm>
#include <list>

#include "absl/random/random.h"
#include "base/uuid.h"
#include "db/audits.h"
#include "db/queue.h"
#include "db/runs.h"
#include "engine/search/search.h"

namespace tabiya {
namespace {

// With the jobs' templates and one last job, a lease must fit in a message.
constexpr size_t kMostInputBytes = 1 << 20;
constexpr uint32_t kMostAudits = 16;

// A token is no secret, since it is good only for its worker.
std::string NewLeaseToken() {
  thread_local absl::BitGen random;
  std::array<unsigned char, kUuidBytes> bytes;
  for (unsigned char& byte : bytes) byte = absl::Uniform<unsigned char>(random);
  return FormatUuid(bytes);
}

class Block {
 public:
  Block(int64_t run, const CoordinatorOptions& options, std::span<Claimant* const> claimants)
      : run_(run), term_(options.lease_term), claimants_(claimants) {}

  // Belongs in a transaction, which may be tried again.
  absl::Status Claim(db::Connection& connection) {
    leases_.clear();
    stored_.clear();
    lethal_.clear();
    for (Claimant* claimant : claimants_) claimant->lease.Clear();
    TABIYA_ASSIGN_OR_RETURN(jobs_, Lock(connection));
    if (jobs_.empty()) return absl::OkStatus();
    TABIYA_ASSIGN_OR_RETURN(const auto barred, db::BarredAmong(connection, Ids()));
    std::set<int64_t> setups;
    for (const db::WaitingAudit& each : jobs_) setups.insert(each.job.setup_id);
    TABIYA_ASSIGN_OR_RETURN(templates_, db::ReadTemplates(connection, setups));
    jobs_.remove_if([&](const db::WaitingAudit& each) { return SetApart(each.job); });
    for (Claimant* claimant : claimants_) {
      claimant->worker.barred = std::ranges::count(barred, claimant->worker.id) > 0;
      if (!claimant->worker.barred) Deal(*claimant);
    }
    return db::OpenLeases(connection, leases_, term_);
  }

  // In a transaction of its own, since it locks runs.
  absl::Status SettleTheRest(db::Connection& connection) const {
    TABIYA_RETURN_IF_ERROR(db::CompleteStoredJobs(connection, stored_));
    for (const db::Failure& failure : lethal_) {
      TABIYA_RETURN_IF_ERROR(db::FailJob(connection, failure));
      TABIYA_RETURN_IF_ERROR(db::ReleaseLeases(connection, failure.worker, {failure.lease}));
    }
    return absl::OkStatus();
  }

  bool HasRest() const { return !stored_.empty() || !lethal_.empty(); }

  int64_t DealtWith() const {
    int64_t jobs = std::ssize(stored_);
    for (const db::Lease& lease : leases_) jobs += std::ssize(lease.keys);
    return jobs;
  }

 private:
  uint32_t MostFor(const Claimant& claimant) const {
    return run_ == 0 ? std::min(claimant.most, kMostAudits) : claimant.most;
  }

  std::vector<int64_t> Ids() const {
    std::vector<int64_t> ids;
    for (const Claimant* claimant : claimants_) ids.push_back(claimant->worker.id);
    return ids;
  }

  // A job of a run is for every party.
  absl::StatusOr<std::list<db::WaitingAudit>> Lock(db::Connection& connection) const {
    int64_t count = 0;
    std::vector<const db::Worker*> workers;
    for (const Claimant* claimant : claimants_) {
      count += MostFor(*claimant);
      workers.push_back(&claimant->worker);
    }
    std::list<db::WaitingAudit> block;
    if (run_ == 0) {
      TABIYA_ASSIGN_OR_RETURN(auto audits,
                              db::ClaimAudits(connection, workers, count, EngineIdentity()));
      std::ranges::move(audits, std::back_inserter(block));
    } else {
      TABIYA_ASSIGN_OR_RETURN(auto jobs, db::ClaimJobs(connection, run_, Ids(), count));
      for (db::WaitingJob& job : jobs) block.push_back({std::move(job)});
    }
    return block;
  }

  // Whether it is for nobody. A job can be given up only under a lease, so it gets one.
  bool SetApart(const db::WaitingJob& job) {
    if (job.stored) {
      stored_.push_back(job.key);
    } else if (job.losses >= db::kMaxLosses) {
      const db::Lease& lease = leases_.emplace_back(
          db::Lease{NewLeaseToken(), claimants_[0]->worker.id, run_, {job.key}});
      lethal_.push_back({lease.worker, lease.token, job.key,
                         absl::StrCat("the job is set aside: ", job.losses,
                                      " workers died or hung while they held it"),
                         /*last=*/true});
    }
    return job.stored || job.losses >= db::kMaxLosses;
  }

  void Deal(Claimant& claimant) {
    v1::LeaseResponse& response = claimant.lease;
    db::Lease lease{"", claimant.worker.id, run_};
    size_t bytes = 0;
    for (auto next = jobs_.begin();
         next != jobs_.end() && lease.keys.size() < MostFor(claimant) && !response.alone();) {
      const db::WaitingJob& job = next->job;
      if (std::ranges::count(job.not_for, lease.worker) +
              std::ranges::count(next->not_for_parties, claimant.worker.party) >
          0) {
        ++next;
        continue;
      }
      const bool alone = job.losses >= db::kLossesToBeAlone;
      bytes += job.input.size();
      if (!lease.keys.empty() && (alone || bytes >= kMostInputBytes)) break;
      response.set_alone(alone);
      v1::LeasedJob& leased = *response.add_jobs();
      leased.set_key(lease.keys.emplace_back(job.key));
      leased.mutable_job()->ParseFromString(templates_.at(job.setup_id) + job.input);
      next = jobs_.erase(next);
    }
    if (lease.keys.empty()) return;
    response.set_lease(lease.token = NewLeaseToken());
    response.set_lease_milliseconds(term_.count());
    leases_.push_back(std::move(lease));
  }

  const int64_t run_;  // Zero for audits.
  const std::chrono::milliseconds term_;
  const std::span<Claimant* const> claimants_;
  std::list<db::WaitingAudit> jobs_;
  std::map<int64_t, std::string> templates_;
  std::vector<db::Lease> leases_;
  std::vector<std::string> stored_;
  std::vector<db::Failure> lethal_;
};

}  // namespace

absl::StatusOr<int64_t> DealJobs(db::Database& database, const CoordinatorOptions& options,
                                 int64_t run, std::span<Claimant* const> claimants) {
  Block block(run, options, claimants);
  if (const absl::Status claimed =
          database.Transact([&](db::Connection& c) { return block.Claim(c); });
      !claimed.ok()) {
    for (Claimant* claimant : claimants) claimant->lease.Clear();
    return claimed;
  }
  if (block.HasRest())
    TABIYA_RETURN_IF_ERROR(
        database.Transact([&](db::Connection& c) { return block.SettleTheRest(c); }));
  return block.DealtWith();
}

absl::StatusOr<int64_t> DealAudits(db::Database& database, const CoordinatorOptions& options,
                                   std::span<Claimant* const> claimants) {
  return DealJobs(database, options, /*run=*/0, claimants);
}

}  // namespace tabiya
