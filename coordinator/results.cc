#include "coordinator/results.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "db/evaluations.h"
#include "db/leases.h"
#include "db/queue.h"
#include "engine/search/search.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kMaxErrorBytes = 500;

// A worker's words, made fit to store and to print.
std::string ErrorText(const absl::Status& status) {
  std::string text(status.message().substr(0, kMaxErrorBytes));
  std::ranges::replace_if(text, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return "the job failed: " + text;
}

// Whether the result could be right. Only recomputing it could show that it is.
absl::Status Check(const v1::SearchJob& job, const v1::SearchResult& result) {
  const v1::SearchSettings& settings = job.settings();
  if (result.lines_size() == 0 || result.lines_size() > static_cast<int>(settings.lines())) {
    return Invalid("the result has ", result.lines_size(), " lines");
  }
  if (result.nodes() > (settings.nodes() != 0 ? settings.nodes() : INT64_MAX) ||
      result.depth() > kMaxDepth) {
    return Invalid("the result is past its budget");
  }
  TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(job));
  for (const v1::Line& line : result.lines()) {
    const int64_t score = line.has_mate() ? line.mate() : line.cp();
    if (line.score_case() == v1::Line::SCORE_NOT_SET || std::abs(score) > kMaxEval ||
        !(line.white_score() >= 0 && line.white_score() <= 1)) {
      return Invalid("a score is out of range");
    }
    TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> steps, ParseLine(position, line.steps()));
    if (position.ToAct() != Actor::kChance && steps.empty() != position.Ending().has_value()) {
      return Invalid("a line must have steps unless the game is over");
    }
  }
  return absl::OkStatus();
}

db::Evaluation RowOf(const v1::SearchJob& job, const v1::SearchResult& result) {
  const v1::Line& best = result.lines(0);
  return {.rule_set = job.rule_set(),
          .fen = job.fen(),
          .steps = job.steps(),
          .result = {result.SerializeAsString()},
          .nodes = static_cast<int64_t>(result.nodes()),
          .depth = result.depth(),
          .cp = best.has_cp() ? std::optional(best.cp()) : std::nullopt,
          .mate = best.has_mate() ? std::optional(best.mate()) : std::nullopt,
          .white_score = best.white_score()};
}

// The valid results of one report.
class Batch {
 public:
  absl::Status Add(const db::GivenJob& given, const v1::ReportedResult& reported) {
    v1::Job job;
    job.ParseFromString(given.job);
    const v1::JobResult& result = reported.result();
    if (result.has_error()) return Invalid(result.error());
    if (job.has_search() && result.has_search()) {
      TABIYA_RETURN_IF_ERROR(Check(job.search(), result.search()));
      db::Evaluation& row = evaluations_.emplace_back(RowOf(job.search(), result.search()));
      row.key = reported.key();
      row.setup_id = given.setup_id;
    } else {
      return Invalid("the result is not of the job's kind");
    }
    keys_.push_back(reported.key());
    return absl::OkStatus();
  }

  // Returns the keys that had no result before.
  absl::StatusOr<std::set<std::string>> Store(db::Connection& connection, int64_t worker) const {
    TABIYA_ASSIGN_OR_RETURN(const auto searched,
                            db::StoreEvaluations(connection, worker, evaluations_));
    TABIYA_RETURN_IF_ERROR(db::CompleteJobs(connection, keys_));
    return std::set(searched.begin(), searched.end());
  }

 private:
  std::vector<std::string> keys_;
  std::vector<db::Evaluation> evaluations_;
};

}  // namespace

absl::StatusOr<v1::ReportResponse> AcceptResults(db::Connection& connection,
                                                 const v1::ReportRequest& request) {
  std::vector<std::string> tokens;
  std::vector<std::string> keys;
  v1::ReportResponse response;
  for (const v1::ReportedResult& reported : request.results()) {
    tokens.push_back(reported.lease());
    keys.push_back(reported.key());
    response.add_verdicts(v1::ReportResponse::VERDICT_DROPPED);
  }
  TABIYA_ASSIGN_OR_RETURN(const auto given,
                          db::FindGivenJobs(connection, request.worker(), tokens, keys));
  Batch batch;
  std::vector<int> valid;
  std::vector<std::pair<int, std::string>> failures;
  for (const db::GivenJob& job : given) {
    const int index = static_cast<int>(job.index);
    if (const absl::Status status = batch.Add(job, request.results(index)); status.ok()) {
      valid.push_back(index);
    } else {
      failures.emplace_back(index, ErrorText(status));
    }
  }
  TABIYA_ASSIGN_OR_RETURN(std::set<std::string> fresh, batch.Store(connection, request.worker()));
  for (int index : valid) {
    if (fresh.erase(keys[index]) > 0)
      response.set_verdicts(index, v1::ReportResponse::VERDICT_ACCEPTED);
  }
  for (const auto& [index, error] : failures) {
    TABIYA_RETURN_IF_ERROR(db::FailJob(connection, tokens[index], keys[index], error));
    response.set_verdicts(index, v1::ReportResponse::VERDICT_FAILED);
  }
  TABIYA_RETURN_IF_ERROR(db::CloseLeases(connection, tokens));
  return response;
}

}  // namespace tabiya
