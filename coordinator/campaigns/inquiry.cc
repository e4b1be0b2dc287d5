#include "coordinator/campaigns/inquiry.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "coordinator/campaigns/games.h"
#include "db/evaluations.h"
#include "engine/status.h"
#include "proto/engine_name.h"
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

v1::GameSettings SettingsForGames(uint64_t white_nodes, uint64_t black_nodes) {
  v1::GameSettings settings;
  settings.mutable_white()->set_nodes(white_nodes);
  settings.mutable_black()->set_nodes(black_nodes);
  settings.mutable_white()->set_diversity(kUsualDiversity);
  settings.mutable_black()->set_diversity(kUsualDiversity);
  settings.set_max_turns(kDefaultMaxTurns);
  return settings;
}

GameSeries SeriesOf(const v1::GameSettings& settings, const Position& start, uint64_t seed,
                    int64_t first, int64_t end) {
  GameSeries series{settings, start.rule_set(), start.Fen()};
  for (int64_t game = first; game < end; ++game) series.seeds.push_back(SeedOfGame(seed, game));
  return series;
}

absl::Status CheckOwnEngine(const v1::RunSpec& spec) {
  if (!IsOutside(spec.engine())) return absl::OkStatus();
  return Invalid("an outside engine would play one game again and again; use tabiya");
}

std::vector<std::string> Inquiry::Jobs::Keys() const {
  std::vector<std::string> keys(each.size());
  std::ranges::transform(each, keys.begin(), &db::PlannedJob::key);
  return keys;
}

Inquiry::Inquiry(db::Connection& connection, const db::Run& run)
    : connection_(connection),
      run_(run.id),
      engine_(SpecOf(run).engine()),
      scope_(ScopeOf(run.owner)) {
  v1::Job job;
  job.ParseFromString(run.job_template);
  nonce_ = job.nonce();
}

absl::StatusOr<std::vector<v1::SearchResult>> Inquiry::Search(std::span<const Question> questions,
                                                              uint64_t nodes, uint32_t lines) {
  v1::SearchSettings settings;
  settings.set_nodes(nodes);
  settings.set_lines(lines);
  Jobs jobs;
  jobs.job_template.set_version(kJobVersion);
  jobs.job_template.set_scope(scope_);
  jobs.job_template.mutable_search()->set_engine(engine_);
  TABIYA_ASSIGN_OR_RETURN(*jobs.job_template.mutable_search()->mutable_settings(),
                          Completed(settings));
  if (!IsReproducible(settings, engine_)) jobs.job_template.set_nonce(nonce_);
  const std::string shared = jobs.job_template.SerializeAsString();
  std::vector<Symmetry> symmetries;
  for (const Question& question : questions) {
    const auto [twin, symmetry] = question.position.Canonical();
    std::set<std::string> excluded;
    for (Step step : question.excluded) excluded.insert(twin.Text(step.Transformed(symmetry)));
    v1::Job input;
    input.mutable_search()->set_excluded(absl::StrJoin(excluded, " "));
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

absl::StatusOr<std::vector<v1::SearchResult>> Inquiry::Search(std::span<const Position> positions,
                                                              uint64_t nodes, uint32_t lines) {
  std::vector<Question> questions;
  for (const Position& position : positions) questions.push_back({position});
  return Search(questions, nodes, lines);
}

absl::StatusOr<v1::SearchResult> Inquiry::Search(const Position& position, uint64_t nodes,
                                                 uint32_t lines) {
  TABIYA_ASSIGN_OR_RETURN(auto results, Search(std::span(&position, 1), nodes, lines));
  return std::move(results[0]);
}

absl::StatusOr<Inquiry::Jobs> Inquiry::JobsOf(const GameSeries& series) const {
  TABIYA_ASSIGN_OR_RETURN(const v1::GameSettings settings,
                          Completed(series.settings, series.rule_set));
  const std::string& engine = series.engine.empty() ? engine_ : series.engine;
  Jobs jobs{GameTemplate(engine, settings, series.rule_set)};
  jobs.job_template.set_version(kJobVersion);
  jobs.job_template.set_scope(scope_);
  if (!IsReproducible(settings, engine)) jobs.job_template.set_nonce(nonce_);
  const std::string shared = jobs.job_template.SerializeAsString();
  v1::Job input;
  for (size_t i = 0; i < series.seeds.size(); ++i) {
    input.mutable_game()->set_fen(series.fens.empty() ? series.fen : series.fens[i]);
    input.mutable_game()->set_seed(series.seeds[i]);
    input.mutable_game()->set_swapped(series.paired && i % 2 != 0);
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

absl::StatusOr<int64_t> Inquiry::CountStored(const GameSeries& series) const {
  TABIYA_ASSIGN_OR_RETURN(const Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::FindGameOutlines(connection_, jobs.Keys()));
  return std::ssize(rows);
}

absl::Status Inquiry::Expect(Jobs jobs, const std::vector<int64_t>& found) {
  for (int64_t place : found) read_.push_back(jobs.each[place].key);
  if (found.size() == jobs.each.size()) return absl::OkStatus();
  for (int64_t place : found) jobs.each[place].key.clear();
  std::erase_if(jobs.each, [](const db::PlannedJob& job) { return job.key.empty(); });
  missing_.push_back(std::move(jobs));
  return absl::OutOfRangeError("a result is still to come");
}

absl::Status Inquiry::NoteUses(int64_t ordinal) {
  std::set<std::string> seen;
  std::erase_if(read_, [&](const std::string& key) { return !seen.insert(key).second; });
  return db::NoteUses(connection_, run_, ordinal, std::exchange(read_, {}));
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
