#include "coordinator/campaigns/inquiry.h"

#include <algorithm>

#include "coordinator/campaigns/games.h"
#include "db/evaluations.h"
#include "engine/status.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

template <typename Row>
std::vector<int64_t> PlacesOf(const std::vector<Row>& rows, int64_t Row::* place) {
  std::vector<int64_t> places(rows.size());
  std::ranges::transform(rows, places.begin(), place);
  return places;
}

}  // namespace

std::vector<std::string> Inquiry::Jobs::Keys() const {
  std::vector<std::string> keys(each.size());
  std::ranges::transform(each, keys.begin(), &db::PlannedJob::key);
  return keys;
}

Inquiry::Inquiry(db::Connection& connection, const db::Run& run)
    : connection_(connection), run_(run.id), engine_(SpecOf(run).engine()) {
  v1::Job job;
  job.ParseFromString(run.job_template);
  nonce_ = job.nonce();
}

absl::StatusOr<std::vector<v1::SearchResult>> Inquiry::Search(std::span<const Position> positions,
                                                              uint64_t nodes, uint32_t lines) {
  v1::SearchSettings settings;
  settings.set_nodes(nodes);
  settings.set_lines(lines);
  Jobs jobs;
  jobs.job_template.set_version(kJobVersion);
  jobs.job_template.mutable_search()->set_engine(engine_);
  TABIYA_ASSIGN_OR_RETURN(*jobs.job_template.mutable_search()->mutable_settings(),
                          Completed(settings));
  const std::string shared = jobs.job_template.SerializeAsString();
  std::vector<Symmetry> symmetries;
  for (const Position& position : positions) {
    const auto [twin, symmetry] = position.Canonical();
    v1::Job input;
    SetPosition(twin, *input.mutable_search());
    jobs.each.push_back(PlanJob(shared, 0, input));
    symmetries.push_back(symmetry);
  }
  TABIYA_ASSIGN_OR_RETURN(const auto stored, db::FindEvaluations(connection_, jobs.Keys()));
  std::vector<v1::SearchResult> results(stored.size());
  std::vector<int64_t> found;
  for (int64_t i = 0; i < std::ssize(stored); ++i) {
    if (stored[i].empty()) continue;
    results[i].ParseFromString(stored[i]);
    TurnBack(symmetries[i], *results[i].mutable_lines());
    found.push_back(i);
  }
  TABIYA_RETURN_IF_ERROR(Expect(std::move(jobs), found));
  return results;
}

absl::StatusOr<v1::SearchResult> Inquiry::Search(const Position& position, uint64_t nodes,
                                                 uint32_t lines) {
  TABIYA_ASSIGN_OR_RETURN(auto results, Search(std::span(&position, 1), nodes, lines));
  return std::move(results[0]);
}

absl::StatusOr<Inquiry::Jobs> Inquiry::JobsOf(const GameSeries& series) const {
  TABIYA_ASSIGN_OR_RETURN(const v1::GameSettings settings, Completed(series.settings, RuleSet()));
  Jobs jobs{GameTemplate(engine_, settings, RuleSet())};
  jobs.job_template.set_version(kJobVersion);
  if (!IsReproducible(settings, engine_)) jobs.job_template.set_nonce(nonce_);
  const std::string shared = jobs.job_template.SerializeAsString();
  v1::Job input;
  input.mutable_game()->set_fen(series.fen);
  for (uint64_t seed : series.seeds) {
    input.mutable_game()->set_seed(seed);
    jobs.each.push_back(PlanJob(shared, 0, input));
  }
  return jobs;
}

absl::StatusOr<std::vector<v1::GameResult>> Inquiry::Play(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::FindGames(connection_, jobs.Keys()));
  TABIYA_RETURN_IF_ERROR(Expect(std::move(jobs), PlacesOf(rows, &db::Game::ordinal)));
  std::vector<v1::GameResult> results(rows.size());
  std::ranges::transform(rows, results.begin(), ResultOf);
  return results;
}

absl::StatusOr<std::vector<db::GameOutline>> Inquiry::Outline(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(auto rows, db::FindGameOutlines(connection_, jobs.Keys()));
  TABIYA_RETURN_IF_ERROR(Expect(std::move(jobs), PlacesOf(rows, &db::GameOutline::place)));
  return rows;
}

absl::Status Inquiry::Expect(Jobs jobs, const std::vector<int64_t>& found) {
  if (found.size() == jobs.each.size()) return absl::OkStatus();
  for (int64_t place : found) jobs.each[place].key.clear();
  std::erase_if(jobs.each, [](const db::PlannedJob& job) { return job.key.empty(); });
  missing_.push_back(std::move(jobs));
  return absl::OutOfRangeError("a result is still to come");
}

absl::StatusOr<int64_t> Inquiry::QueueMissing(int64_t ordinal) {
  int64_t queued = 0;
  for (Jobs& jobs : std::exchange(missing_, {})) {
    for (db::PlannedJob& job : jobs.each) job.ordinal = ordinal;
    TABIYA_ASSIGN_OR_RETURN(const int64_t setup,
                            db::KeepSetup(connection_, SetupOf(jobs.job_template)));
    TABIYA_ASSIGN_OR_RETURN(const int64_t added,
                            db::EnqueueForInquiry(connection_, run_, setup, jobs.each));
    queued += added;
  }
  return queued;
}

}  // namespace tabiya
