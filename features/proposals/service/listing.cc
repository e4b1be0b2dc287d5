#include "features/proposals/service/listing.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "coordinator/planning/run_kind.h"
#include "features/proposals/plan/judging.h"
#include "features/proposals/plan/preference.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/rules/material.h"
#include "features/proposals/rules/proposal.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using Request = v1::ListProposalsRequest;

constexpr uint32_t kDefaultListed = 50;
// The effort counts a game by its nodes a move, so a search's nodes are divided by a game's length.
constexpr double kStepsOfGame = 128;
// Begins the name of a page among the proposals that lack the figure of the order.
constexpr const char* kUnmeasured = "rest/";

// To the four decimals that are shown, so that a filter agrees with what it lets through.
double Shown(double value) { return std::round(value * 1e4) / 1e4; }

absl::Status SetGroups(const Request& request, db::ProposalQuery& query) {
  for (int verdict : request.verdicts()) {
    if (verdict == 0 || !v1::Judgement::Verdict_IsValid(verdict))
      return Invalid("there is no such verdict");
  }
  for (const std::string& phase : request.phases()) {
    if (std::ranges::count(kPhaseNames, phase) == 0)
      return Invalid("there is no phase ", Quoted(phase),
                     "; there are opening, middlegame, endgame");
  }
  for (int verdict = 1; verdict <= v1::Judgement::Verdict_MAX; ++verdict) {
    if (request.verdicts().empty() || std::ranges::count(request.verdicts(), verdict) > 0)
      query.verdicts.push_back(verdict);
  }
  for (size_t phase = 0; phase < kPhaseNames.size(); ++phase) {
    if (request.phases().empty() || std::ranges::count(request.phases(), kPhaseNames[phase]) > 0)
      query.phases.push_back(static_cast<int>(phase) + 1);
  }
  return absl::OkStatus();
}

absl::StatusOr<db::ProposalQuery> QueryOf(const Request& request) {
  if (!Request::Order_IsValid(request.order())) return Invalid("there is no such order");
  db::ProposalQuery query{
      .tags = {request.tags().begin(), request.tags().end()},
      .order = static_cast<db::ProposalOrder>(std::max<int>(request.order(), 1) - 1),
      .ascending = request.reverse(),
      .limit =
          request.limit() == 0 ? kDefaultListed : std::min(request.limit(), kMaxProposalsListed)};
  TABIYA_RETURN_IF_ERROR(SetGroups(request, query));
  if (!request.material().empty()) {
    TABIYA_ASSIGN_OR_RETURN(const auto pattern, MaterialPattern::Parse(request.material()));
    query.material = pattern.Text();
  }
  if (request.has_max_draw_rate()) query.min_decisiveness = Shown(1 - request.max_draw_rate());
  if (request.has_min_draw_rate()) query.max_decisiveness = Shown(1 - request.min_draw_rate());
  if (request.has_min_preparation()) query.min_preparation = request.min_preparation();
  if (request.page().empty()) return query;
  absl::string_view page = request.page();
  query.unmeasured = absl::ConsumePrefix(&page, kUnmeasured);
  const std::pair<std::string, std::string> parts = absl::StrSplit(page, '/');
  db::ProposalQuery::Place after;
  if (!absl::SimpleAtod(parts.first, &after.figure) || !absl::SimpleAtoi(parts.second, &after.id))
    return Invalid(Quoted(request.page()), " names no page");
  query.after = after;
  return query;
}

// By their canonical positions.
using Asked = std::map<std::string, Position>;

absl::StatusOr<Asked> PositionsAsked(const Request& request) {
  TABIYA_RETURN_IF_ERROR(CheckLimit("the positions", request.fens_size(), kMaxProposalsListed));
  Asked asked;
  for (const std::string& fen : request.fens()) {
    TABIYA_ASSIGN_OR_RETURN(const Position given, Position::FromFen(RuleSet(), fen));
    TABIYA_ASSIGN_OR_RETURN(const Position proposal, ProposalOf(given));
    asked.emplace(proposal.Canonical().first.Fen(), proposal);
  }
  return asked;
}

absl::Status TurnAsAsked(const Asked& asked, v1::Judgement& judgement) {
  const auto wanted = asked.find(judgement.twin_fen());
  if (wanted == asked.end()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(const Position judged, Position::FromFen(RuleSet(), judgement.fen()));
  const Symmetry from = judged.Canonical().second;
  const Symmetry to = wanted->second.Canonical().second;
  TurnJudgement({.flip = from.flip != to.flip, .mirror = from.mirror != to.mirror}, judgement);
  judgement.set_fen(wanted->second.Fen());
  return absl::OkStatus();
}

db::Proposal RowOf(const Position& proposal, const v1::Judgement& judgement) {
  const v1::JudgeSettings& settings = judgement.settings();
  const int64_t games = GamesOf(judgement);
  const int64_t all_games = games + judgement.preparation().here().samples();
  db::Proposal row{
      .effort = static_cast<double>(all_games) * static_cast<double>(settings.nodes()) +
                static_cast<double>(settings.search_nodes()) / kStepsOfGame,
      .merit = Shown(judgement.merit()),
      .white_score = Shown(judgement.white_score()),
      .strong = IsOfStrongPlay(settings),
      .games = games,
      .verdict = judgement.verdict(),
      .phase = static_cast<int>(PhaseOf(proposal.board())) + 1,
      .canonical_fen = judgement.twin_fen(),
      .fen = judgement.fen()};
  if (judgement.has_games_score()) {
    row.low = Shown(judgement.games_score().low());
    row.high = Shown(judgement.games_score().high());
  }
  if (judgement.has_draw_rate()) row.decisiveness = Shown(1 - Shown(judgement.draw_rate().value()));
  if (judgement.difficulty() != 0) row.difficulty = judgement.difficulty();
  if (judgement.has_sharpness()) row.sharpness = Shown(judgement.sharpness().value());
  if (judgement.has_preparation()) row.preparation = Shown(judgement.preparation().value().value());
  for (MaterialPattern::Kind kind : MaterialPattern::kKinds)
    row.material.push_back(MaterialPattern::Of(proposal.board(), kind).Text());
  return row;
}

std::vector<std::string> ListsOf(const db::Run& run) {
  if (run.published) return {run.owner, db::kPublicList};
  return {run.owner};
}

absl::Status ListProposal(db::Connection& connection, const std::string& list, int64_t run,
                          int64_t ordinal, const v1::RunSpec& spec,
                          const v1::JudgedRecord& record) {
  const v1::Judgement& judgement = record.judgement();
  TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(record.position()));
  TABIYA_ASSIGN_OR_RETURN(const Position proposal, ProposalOf(given));
  db::Proposal row = RowOf(proposal, judgement);
  row.run = run;
  row.ordinal = ordinal;
  row.label = record.position().id();
  const v1::Judge& judge = spec.has_find() ? spec.find().judge() : spec.judge();
  row.tags.assign(judge.tags().begin(), judge.tags().end());
  return db::KeepProposal(connection, list, row);
}

// Lists positions afresh, from the judgements that now belong there.
absl::Status Relist(db::Connection& connection, const std::vector<std::string>& lists,
                    const std::vector<std::string>& canonical_fens) {
  constexpr ptrdiff_t kPage = 256;
  for (auto first = canonical_fens.begin(); first != canonical_fens.end();) {
    const auto end = first + std::min(kPage, canonical_fens.end() - first);
    const std::vector<std::string> page(std::exchange(first, end), end);
    for (const std::string& list : lists) {
      TABIYA_ASSIGN_OR_RETURN(const auto rows, db::UnlistPositions(connection, list, page));
      for (const db::JudgedRecord& row : rows) {
        v1::RunSpec spec;
        v1::ExportResponse answer;
        spec.ParseFromString(row.spec);
        answer.ParseFromString(row.answer);
        TABIYA_RETURN_IF_ERROR(
            ListProposal(connection, list, row.run, row.ordinal, spec, answer.judged(0)));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ListJudgement(db::Connection& connection, const db::Run& run, int64_t ordinal,
                           const v1::JudgedRecord& record) {
  const v1::RunSpec spec = SpecOf(run);
  for (const std::string& list : ListsOf(run))
    TABIYA_RETURN_IF_ERROR(ListProposal(connection, list, run.id, ordinal, spec, record));
  return db::MarkListed(connection, run.id, ordinal, record.judgement().twin_fen());
}

absl::Status UnlistJudgements(db::Connection& connection, const db::Run& run, int64_t first) {
  TABIYA_ASSIGN_OR_RETURN(const auto canonical_fens,
                          db::PositionsListedBy(connection, run.id, first));
  TABIYA_RETURN_IF_ERROR(db::UnmarkListed(connection, run.id, first));
  return Relist(connection, ListsOf(run), canonical_fens);
}

absl::Status RelistInPublic(db::Connection& connection, const db::Run& run) {
  TABIYA_ASSIGN_OR_RETURN(const auto canonical_fens, db::PositionsListedBy(connection, run.id, 0));
  return Relist(connection, {db::kPublicList}, canonical_fens);
}

absl::StatusOr<v1::ListProposalsResponse> ListProposals(db::Connection& connection,
                                                        const Caller& caller,
                                                        const Request& request) {
  TABIYA_ASSIGN_OR_RETURN(db::ProposalQuery query, QueryOf(request));
  TABIYA_ASSIGN_OR_RETURN(const Asked asked, PositionsAsked(request));
  for (const auto& [canonical, position] : asked) query.canonical_fens.push_back(canonical);
  query.reader = caller.owner;
  const int64_t limit = query.limit++;  // One more tells whether there is another page.
  TABIYA_ASSIGN_OR_RETURN(auto rows, db::ListProposals(connection, query));
  const int64_t measured = query.unmeasured ? 0 : std::ssize(rows);
  if (request.keep_unmeasured() && !query.unmeasured && measured <= limit) {
    query.unmeasured = true;
    query.after.reset();
    TABIYA_ASSIGN_OR_RETURN(const auto rest, db::ListProposals(connection, query));
    rows.insert(rows.end(), rest.begin(), rest.end());
  }
  v1::ListProposalsResponse response;
  size_t bytes = 0;
  for (const db::ListedProposal& row : rows) {
    v1::ExportResponse answer;
    answer.ParseFromString(row.answer);
    v1::StoredProposal& stored = *response.add_proposals();
    stored.set_proposal(row.place.id);
    stored.set_id(row.label);
    stored.set_run(row.run);
    for (absl::string_view tag : absl::StrSplit(row.tags, '\n', absl::SkipEmpty()))
      stored.add_tags(std::string(tag));
    for (const v1::JudgedRecord& record : answer.judged())
      *stored.mutable_judgement() = record.judgement();
    TABIYA_RETURN_IF_ERROR(TurnAsAsked(asked, *stored.mutable_judgement()));
    bytes += stored.ByteSizeLong();
    if (response.proposals_size() < limit && bytes < kMaxMessageBytes / 2) continue;
    if (&row != &rows.back())
      response.set_next_page(
          absl::StrFormat("%s%.17g/%d", response.proposals_size() > measured ? kUnmeasured : "",
                          row.place.figure, row.place.id));
    break;
  }
  return response;
}

}  // namespace tabiya
