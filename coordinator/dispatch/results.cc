#include "coordinator/dispatch/results.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "coordinator/result_checks.h"
#include "coordinator/verification/audits.h"
#include "db/leases.h"
#include "db/queue.h"
#include "db/quotas.h"
#include "db/runs.h"

namespace tabiya {
namespace {

constexpr size_t kMaxErrorBytes = 500;

// A worker's words, made fit to store and to print.
std::string ErrorText(const absl::Status& status) {
  std::string text(status.message().substr(0, kMaxErrorBytes));
  std::ranges::replace_if(text, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return "the job failed: " + text;
}

class ResultGroup {
 public:
  ResultGroup(db::Connection& connection, std::span<const WorkersReport> reports)
      : connection_(connection), reports_(reports), responses_(reports.size()) {}

  absl::StatusOr<std::vector<v1::ReportResponse>> Accept(double audit_share) {
    TABIYA_RETURN_IF_ERROR(Collect());
    TABIYA_RETURN_IF_ERROR(KeepThoseGiven());
    TABIYA_RETURN_IF_ERROR(KeepThoseWanted());
    TABIYA_RETURN_IF_ERROR(Check());
    TABIYA_RETURN_IF_ERROR(Store(audit_share));
    TABIYA_RETURN_IF_ERROR(Complete());
    return std::move(responses_);
  }

 private:
  struct Result {
    const v1::ReportedResult* reported = nullptr;
    size_t report = 0;
    int place = 0;  // In its report.
    int64_t worker = 0;
    int64_t nth = 0;  // Of its worker's results.
    int64_t run = 0;  // Zero for an audit.
    const db::WantedJob* job = nullptr;
    bool valid = false;

    const std::string& key() const { return reported->key(); }
  };

  void SetVerdict(const Result& result, v1::ReportResponse::Verdict verdict) {
    responses_[result.report].set_verdicts(result.place, verdict);
  }

  // The results of workers in good standing.
  absl::Status Collect() {
    std::map<std::pair<int64_t, std::string>, int64_t> counts;
    for (const WorkersReport& report : reports_)
      counts[{report.request->worker(), report.party}] += report.request->results_size();
    TABIYA_ASSIGN_OR_RETURN(const auto workers, db::CountReports(connection_, counts));
    std::map<std::pair<int64_t, std::string>, int64_t> earlier;
    for (const db::Worker& worker : workers) {
      if (!worker.barred)
        earlier[{worker.id, worker.party}] = worker.reported - counts[{worker.id, worker.party}];
    }
    for (size_t i = 0; i < reports_.size(); ++i) {
      const v1::ReportRequest& request = *reports_[i].request;
      const auto so_far = earlier.find({request.worker(), reports_[i].party});
      for (int place = 0; place < request.results_size(); ++place) {
        responses_[i].add_verdicts(v1::ReportResponse::VERDICT_DROPPED);
        if (so_far != earlier.end())
          results_.push_back(
              {&request.results(place), i, place, request.worker(), ++so_far->second});
      }
    }
    return absl::OkStatus();
  }

  absl::Status KeepThoseGiven() {
    std::set<std::string> tokens;
    for (const Result& result : results_) tokens.insert(result.reported->lease());
    TABIYA_ASSIGN_OR_RETURN(auto leases,
                            db::FindLeases(connection_, {tokens.begin(), tokens.end()}));
    std::ranges::sort(leases, {}, &db::Lease::token);
    for (db::Lease& lease : leases) std::ranges::sort(lease.keys);
    tokens.clear();
    std::vector<Result> given;
    for (const Result& result : results_) {
      const auto lease =
          std::ranges::lower_bound(leases, result.reported->lease(), {}, &db::Lease::token);
      if (lease == leases.end() || lease->token != result.reported->lease() ||
          lease->worker != result.worker || !std::ranges::binary_search(lease->keys, result.key()))
        continue;
      given.emplace_back(result).run = lease->run;
      tokens.insert(lease->token);
    }
    results_ = std::move(given);
    leases_.assign(tokens.begin(), tokens.end());
    // Rows are locked in this order, so that two groups cannot deadlock.
    std::ranges::stable_sort(results_, {}, &Result::key);
    return absl::OkStatus();
  }

  absl::Status KeepThoseWanted() {
    std::array<std::vector<std::string>, 2> keys;
    for (const Result& result : results_) keys.at(result.run == 0 ? 1 : 0).push_back(result.key());
    std::set<int64_t> setups;
    for (size_t i = 0; i < keys.size(); ++i) {
      TABIYA_ASSIGN_OR_RETURN(wanted_.at(i),
                              db::FindWantedJobs(connection_, keys.at(i), /*as_audits=*/i == 1));
      std::ranges::sort(wanted_.at(i), {}, &db::WantedJob::key);
      for (const db::WantedJob& job : wanted_.at(i)) setups.insert(job.setup_id);
    }
    for (Result& result : results_) {
      const std::vector<db::WantedJob>& wanted = wanted_.at(result.run == 0 ? 1 : 0);
      const auto job = std::ranges::lower_bound(wanted, result.key(), {}, &db::WantedJob::key);
      if (job != wanted.end() && job->key == result.key()) result.job = &*job;
    }
    std::erase_if(results_, [](const Result& result) { return result.job == nullptr; });
    TABIYA_ASSIGN_OR_RETURN(const auto templates, db::ReadTemplates(connection_, setups));
    for (const auto& [id, bytes] : templates) {
      templates_[id].ParseFromString(bytes);
      templates_[id].clear_variants();  // They are most of it, and no check needs them.
    }
    return absl::OkStatus();
  }

  absl::Status Check() {
    for (Result& result : results_) {
      if (result.run == 0) {
        TABIYA_ASSIGN_OR_RETURN(const auto verdict,
                                TakeVote(connection_, result.worker, *result.reported));
        SetVerdict(result, verdict);
      } else if (const absl::Status status = AddRow(result); status.ok()) {
        result.valid = true;
      } else {
        failures_.push_back(
            {result.worker, result.reported->lease(), result.key(), ErrorText(status)});
        SetVerdict(result, v1::ReportResponse::VERDICT_FAILED);
      }
    }
    std::erase_if(results_, [](const Result& result) { return !result.valid; });
    return absl::OkStatus();
  }

  absl::Status AddRow(const Result& result) {
    v1::Job job = templates_.at(result.job->setup_id);
    job.MergeFromString(result.job->input);
    const v1::JobResult& found = result.reported->result();
    if (found.has_error()) return Invalid(found.error());
    if (job.has_search() && found.has_search())
      return Keep(CheckedRow(job.search(), found.search()), result, evaluations_);
    if (job.has_game() && found.has_game())
      return Keep(CheckedRow(job.game(), found.game()), result, games_);
    return Invalid("the result is not of the job's kind");
  }

  template <typename Row>
  static absl::Status Keep(absl::StatusOr<Row> row, const Result& result, std::vector<Row>& rows) {
    if (!row.ok()) return row.status();
    row->key = result.key();
    row->worker = result.worker;
    row->setup_id = result.job->setup_id;
    rows.push_back(*std::move(row));
    return absl::OkStatus();
  }

  absl::Status Store(double audit_share) {
    TABIYA_ASSIGN_OR_RETURN(const auto searched, db::StoreEvaluations(connection_, evaluations_));
    TABIYA_ASSIGN_OR_RETURN(const auto played, db::StoreGames(connection_, games_));
    std::unordered_set<std::string> fresh(searched.begin(), searched.end());
    fresh.insert(played.begin(), played.end());
    std::vector<db::Audit> audits;
    for (const Result& result : results_) {
      if (fresh.erase(result.key()) == 0) continue;
      stored_.push_back(result.key());
      SetVerdict(result, v1::ReportResponse::VERDICT_ACCEPTED);
      const v1::Job& shared = templates_.at(result.job->setup_id);
      // Admins have no scope, and no quota.
      if (!shared.scope().empty())
        bytes_by_run_[result.run] +=
            db::kBytesOfARow + static_cast<int64_t>(result.reported->ByteSizeLong());
      if (shared.nonce() == 0 && IsDrawnForAudit(audit_share, result.nth))
        audits.push_back({result.key(),
                          result.run,
                          result.job->setup_id,
                          {result.job->input},
                          result.worker,
                          VoteOf(result.reported->result())});
    }
    return db::OpenAudits(connection_, audits);
  }

  // As late as can be, since it locks the runs until the commit.
  absl::Status Complete() {
    std::vector<std::string> keys;
    for (const Result& result : results_) keys.push_back(result.key());
    TABIYA_RETURN_IF_ERROR(db::CompleteJobs(connection_, keys, stored_));
    for (const auto& [run, bytes] : bytes_by_run_)
      TABIYA_RETURN_IF_ERROR(db::ChargeRun(connection_, run, bytes));
    for (const db::Failure& failure : failures_)
      TABIYA_RETURN_IF_ERROR(db::FailJob(connection_, failure));
    return db::CloseLeases(connection_, leases_);
  }

  db::Connection& connection_;
  const std::span<const WorkersReport> reports_;
  std::vector<v1::ReportResponse> responses_;
  std::vector<Result> results_;  // Those that have passed so far.
  std::vector<std::string> leases_;
  std::vector<std::string> stored_;                   // The keys of the results that were new.
  std::array<std::vector<db::WantedJob>, 2> wanted_;  // By runs, and as audits.
  std::map<int64_t, v1::Job> templates_;
  std::vector<db::Evaluation> evaluations_;
  std::vector<db::Game> games_;
  std::vector<db::Failure> failures_;
  std::map<int64_t, int64_t> bytes_by_run_;
};

}  // namespace

absl::StatusOr<std::vector<v1::ReportResponse>> AcceptResults(
    db::Connection& connection, std::span<const WorkersReport> reports, double audit_share) {
  return ResultGroup(connection, reports).Accept(audit_share);
}

}  // namespace tabiya
