#include "coordinator/transfer/dump.h"

#include "base/status.h"
#include "coordinator/input_positions.h"
#include "coordinator/planning/jobs.h"
#include "db/inquiries.h"
#include "db/transfer.h"
#include "proto/digest.h"

namespace tabiya {
namespace {

using Parts = std::vector<v1::RunPart>;

// An inquiry may have thousands of results.
constexpr int64_t kRecordsAtOnce = 512;
constexpr int64_t kInquiriesAtOnce = 8;

// The scope says whose the run is, which is no part of it.
v1::Job WithoutScope(const std::string& job_template) {
  v1::Job job;
  job.ParseFromString(job_template);
  job.clear_scope();
  return job;
}

absl::StatusOr<Parts> HeadingOf(db::Connection& connection, const db::Run& run) {
  TABIYA_ASSIGN_OR_RETURN(const auto needs, db::NeedsOf(connection, run.id));
  Parts parts(1);
  v1::RunPart::Heading& heading = *parts[0].mutable_heading();
  *heading.mutable_spec() = SpecOf(run);
  *heading.mutable_job_template() = WithoutScope(run.job_template);
  heading.mutable_needs()->Assign(needs.begin(), needs.end());
  heading.set_ordinals(run.ordinals);
  heading.set_total(run.total);
  heading.set_refused(run.refused);
  return parts;
}

absl::StatusOr<Parts> PositionsOf(db::Connection& connection, int64_t run, int64_t first,
                                  int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(auto positions, ReadInput(connection, run, first, end));
  Parts parts;
  for (v1::InputPosition& position : positions)
    *parts.emplace_back().mutable_position() = std::move(position);
  return parts;
}

absl::StatusOr<Parts> ResultsOf(db::Connection& connection, int64_t run, int64_t first,
                                int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const auto used, db::ReadUsedResults(connection, run, first, end));
  std::vector<std::string> keys;
  for (const db::UsedResult& each : used) keys.push_back(each.key);
  TABIYA_ASSIGN_OR_RETURN(const auto games, db::FindGames(connection, keys));
  auto game = games.begin();
  Parts parts;
  const std::string* last_template = nullptr;
  for (int64_t i = 0; i < std::ssize(used); ++i) {
    const db::UsedResult& each = used[i];
    v1::RunPart::Result result;
    v1::Job& input = *result.mutable_input();
    const auto fits = [&] { return PlanJob(each.job_template, 0, input).key == each.key; };
    if (game != games.end() && game->ordinal == i) {
      input.mutable_game()->set_fen(game->fen);
      input.mutable_game()->set_seed(game->seed);
      input.mutable_game()->set_swapped(!fits());
      *result.mutable_result()->mutable_game() = ResultOf(*game++);
    } else {
      input.mutable_search()->set_rule_set(each.rule_set);
      input.mutable_search()->set_fen(each.fen);
      input.mutable_search()->set_steps(each.steps);
      result.mutable_result()->mutable_search()->ParseFromString(each.result);
    }
    if (!fits()) continue;
    result.set_ordinal(each.ordinal);
    if (each.symmetry >= 0) result.set_symmetry(each.symmetry);
    if (last_template == nullptr || *last_template != each.job_template)
      *parts.emplace_back().mutable_job_template() = WithoutScope(each.job_template);
    last_template = &each.job_template;
    *parts.emplace_back().mutable_result() = std::move(result);
  }
  return parts;
}

absl::StatusOr<Parts> AnswersOf(db::Connection& connection, int64_t run, int64_t first,
                                int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ReadAnswers(connection, run, first, end));
  Parts parts;
  for (const db::ClosedInquiry& row : rows) {
    v1::RunPart::Answer& answer = *parts.emplace_back().mutable_answer();
    answer.set_ordinal(row.ordinal);
    answer.mutable_record()->ParseFromString(row.answer);
    answer.set_counts(row.counts);
  }
  return parts;
}

}  // namespace

absl::Status DumpRun(db::Database& database, const Extensions& extensions, const db::Run& run,
                     const std::function<bool(const v1::RunPart&)>& write) {
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(run));
  TABIYA_RETURN_IF_ERROR(kind->CheckPortable());
  if (run.state != "done")
    return absl::FailedPreconditionError(
        absl::StrCat("run ", run.id, " is ", run.state, ", and not done"));
  Digest digest;
  const auto send = [&](const auto& read) -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(const Parts parts, database.Read(read));
    for (const v1::RunPart& part : parts) {
      digest.Add(part);
      if (!write(part)) return absl::CancelledError("the client has gone");
    }
    return absl::OkStatus();
  };
  const auto send_pages = [&](auto read, int64_t end, int64_t page) -> absl::Status {
    for (int64_t first = 0; first < end; first += page)
      TABIYA_RETURN_IF_ERROR(
          send([&](db::Connection& c) { return read(c, run.id, first, first + page); }));
    return absl::OkStatus();
  };
  TABIYA_ASSIGN_OR_RETURN(const int64_t positions, database.Read([&](db::Connection& c) {
    return db::CountPositions(c, run.id);
  }));
  TABIYA_ASSIGN_OR_RETURN(const auto first_answer, database.Read([&](db::Connection& c) {
    return db::ReadAnswers(c, run.id, 0, 1);
  }));
  TABIYA_RETURN_IF_ERROR(send([&](db::Connection& c) { return HeadingOf(c, run); }));
  TABIYA_RETURN_IF_ERROR(send_pages(PositionsOf, positions, kRecordsAtOnce));
  TABIYA_RETURN_IF_ERROR(send_pages(ResultsOf, run.ordinals,
                                    first_answer.empty() ? kRecordsAtOnce : kInquiriesAtOnce));
  if (!first_answer.empty())
    TABIYA_RETURN_IF_ERROR(send_pages(AnswersOf, run.ordinals, kInquiriesAtOnce));
  v1::RunPart end;
  end.set_end(digest.Finish());
  write(end);
  return absl::OkStatus();
}

}  // namespace tabiya
