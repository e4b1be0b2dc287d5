#include "coordinator/planning/inquiry.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "coordinator/planning/run_kind.h"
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

std::vector<std::string> Distinct(std::vector<std::string> keys) {
  std::set<std::string> seen;
  std::erase_if(keys, [&](const std::string& key) { return !seen.insert(key).second; });
  return keys;
}

}  // namespace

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

Inquiry::Inquiry(const db::Run& run) : engine_(SpecOf(run).engine()) {
  common_.ParseFromString(run.job_template);
  nonce_ = common_.nonce();
  common_.clear_nonce();
  common_.clear_kind();
}

Calibration Inquiry::CalibrationFor(const RuleSet& rule_set) const {
  return CalibrationOf(common_, rule_set).value_or(Calibration::Shipped(rule_set));
}

Eventual<std::vector<v1::SearchResult>> Inquiry::Search(std::span<const SearchQuery> queries,
                                                        const SearchTerms& terms) {
  v1::SearchSettings settings;
  settings.set_nodes(terms.nodes);
  settings.set_lines(terms.lines);
  settings.set_depth(terms.depth);
  const std::string& engine = terms.engine.empty() ? engine_ : terms.engine;
  Jobs jobs{common_};
  if (!terms.tablebases) jobs.job_template.clear_tablebases();
  jobs.job_template.mutable_search()->set_engine(engine);
  TABIYA_ASSIGN_OR_RETURN(*jobs.job_template.mutable_search()->mutable_settings(),
                          Completed(settings));
  if (!IsReproducible(settings, engine)) jobs.job_template.set_nonce(nonce_);
  const std::string shared = jobs.job_template.SerializeAsString();
  std::vector<Symmetry> symmetries;
  for (const SearchQuery& query : queries) {
    const auto [canonical, symmetry] = query.position.Canonical();
    std::set<std::string> excluded;
    for (Step step : query.excluded) excluded.insert(canonical.Text(step.Transformed(symmetry)));
    v1::Job input;
    input.mutable_search()->set_excluded(absl::StrJoin(excluded, " "));
    SetPosition(canonical, *input.mutable_search());
    jobs.each.push_back(PlanJob(shared, 0, input));
    symmetries.push_back(symmetry);
  }
  TABIYA_ASSIGN_OR_RETURN(const auto stored, FindEvaluations(jobs.Keys()));
  std::vector<v1::SearchResult> results(stored.size());
  std::vector<int64_t> found;
  for (int64_t i = 0; i < std::ssize(stored); ++i) {
    if (stored[i].empty()) continue;
    results[i].ParseFromString(stored[i]);
    Unmirror(symmetries[i], *results[i].mutable_lines());
    Calibrate(jobs.job_template, queries[i].position, results[i]);
    found.push_back(i);
  }
  TABIYA_AWAIT(Expect(std::move(jobs), found));
  return results;
}

Eventual<std::vector<v1::SearchResult>> Inquiry::Search(std::span<const Position> positions,
                                                        uint64_t nodes, uint32_t lines) {
  std::vector<SearchQuery> queries;
  for (const Position& position : positions) queries.push_back({position});
  return Search(queries, {nodes, lines});
}

Eventual<v1::SearchResult> Inquiry::Search(const SearchQuery& query, const SearchTerms& terms) {
  TABIYA_ASSIGN_OR_AWAIT(auto results, Search(std::span(&query, 1), terms));
  return std::move(results[0]);
}

Eventual<v1::SearchResult> Inquiry::Search(const Position& position, uint64_t nodes,
                                           uint32_t lines) {
  return Search(SearchQuery{position}, {nodes, lines});
}

absl::StatusOr<Inquiry::Jobs> Inquiry::JobsOf(const GameSeries& series) const {
  TABIYA_ASSIGN_OR_RETURN(const v1::GameSettings settings,
                          Completed(series.settings, series.rule_set));
  const std::string& engine = series.engine.empty() ? engine_ : series.engine;
  Jobs jobs{GameTemplate(engine, settings, series.rule_set)};
  jobs.job_template.MergeFrom(common_);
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

Eventual<std::vector<v1::GameResult>> Inquiry::Play(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(const auto rows, FindGames(jobs.Keys()));
  TABIYA_AWAIT(Expect(std::move(jobs), PlacesOf(rows, &db::Game::ordinal)));
  std::vector<v1::GameResult> results(rows.size());
  std::ranges::transform(rows, results.begin(), ResultOf);
  return results;
}

Eventual<std::vector<db::GameOutline>> Inquiry::Outline(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(auto rows, FindGameOutlines(jobs.Keys()));
  TABIYA_AWAIT(Expect(std::move(jobs), PlacesOf(rows, &db::GameOutline::place)));
  return rows;
}

absl::StatusOr<int64_t> Inquiry::CountStored(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(const Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(const auto rows, FindGameOutlines(jobs.Keys()));
  return std::ssize(rows);
}

absl::StatusOr<std::map<size_t, v1::GameResult>> Inquiry::PlayedSoFar(const GameSeries& series) {
  TABIYA_ASSIGN_OR_RETURN(const Jobs jobs, JobsOf(series));
  TABIYA_ASSIGN_OR_RETURN(const auto rows, FindGames(jobs.Keys()));
  std::map<size_t, v1::GameResult> results;
  for (const db::Game& row : rows) results[row.ordinal] = ResultOf(row);
  return results;
}

Eventual<> Inquiry::Expect(Jobs jobs, const std::vector<int64_t>& found) {
  if (found.size() == jobs.each.size()) {
    for (db::PlannedJob& job : jobs.each) read_.push_back(std::move(job.key));
    return Done();
  }
  for (int64_t place : found) jobs.each[place].key.clear();
  std::erase_if(jobs.each, [](const db::PlannedJob& job) { return job.key.empty(); });
  for (db::PlannedJob& job : jobs.each) job.ordinal = ordinal_;
  missing_.push_back(std::move(jobs));
  return NotYet();
}

void Inquiry::Checkpoint(const google::protobuf::Message& state) {
  checkpoint_ = state.SerializeAsString();
  read_by_checkpoint_ = read_.size();
}

Eventual<const Inquiry::Shared*> Inquiry::Share(const db::CheckpointKey& key,
                                                std::unique_ptr<Shared> message,
                                                const std::function<Eventual<>(Shared&)>& compute) {
  if (const auto known = shared_.find(key); known != shared_.end()) {
    if (known->second == nullptr) return NotYet();
    return known->second.get();
  }
  std::unique_ptr<Shared>& kept = shared_[key];
  TABIYA_ASSIGN_OR_RETURN(const std::optional<std::string> stored, FindCheckpoint(key));
  if (stored) {
    message->ParseFromString(*stored);
  } else {
    std::vector<std::string> read = std::exchange(read_, {});
    const Eventual<> computed = compute(*message);
    std::swap(read, read_);
    TABIYA_AWAIT(computed);
    TABIYA_RETURN_IF_ERROR(NoteUses(key.ordinal, Distinct(std::move(read))));
    TABIYA_RETURN_IF_ERROR(SaveCheckpoint(key, message->SerializeAsString()));
  }
  return (kept = std::move(message)).get();
}

void Inquiry::Begin(int64_t ordinal) {
  ordinal_ = ordinal;
  missing_.clear();
  read_.clear();
  checkpoint_.reset();
}

absl::Status Inquiry::Finish() { return NoteUses(ordinal_, Distinct(std::exchange(read_, {}))); }

// What was read after the checkpoint will be read again.
absl::StatusOr<std::vector<Inquiry::Jobs>> Inquiry::Suspend() {
  if (checkpoint_) {
    read_.resize(read_by_checkpoint_);
    TABIYA_RETURN_IF_ERROR(Finish());
    TABIYA_RETURN_IF_ERROR(SaveCheckpoint({ordinal_}, *checkpoint_));
  }
  return std::exchange(missing_, {});
}

}  // namespace tabiya
