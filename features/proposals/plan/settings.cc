#include "features/proposals/plan/settings.h"

#include <algorithm>

#include "base/status.h"
#include "features/proposals/rules/material.h"
#include "features/proposals/rules/policy.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint64_t kDefaultNodes = 1000;
constexpr size_t kLongestTag = 64;
constexpr int kMaxTags = 16;
constexpr uint32_t kWhole = 100;  // Per cent.

template <typename Number>
Number Or(Number value, std::type_identity_t<Number> usual) {
  return value != 0 ? value : usual;
}

void FillPreparationGames(v1::JudgeSettings& settings) {
  settings.set_preparation_games(
      Or(settings.preparation_games(), std::clamp<uint64_t>(settings.max_games() / 4, 1, 400)));
}

absl::Status Complete(v1::JudgeSettings& settings) {
  settings.set_margin(Or(settings.margin(), 0.05));
  if (!(settings.margin() >= kMinMargin && settings.margin() <= kMaxMargin))
    return Invalid("the margin is from ", kMinMargin, " to ", kMaxMargin);
  settings.set_nodes(Or(settings.nodes(), kDefaultNodes));
  TABIYA_RETURN_IF_ERROR(CheckLimit("nodes", settings.nodes(), kMaxStepNodes));
  settings.set_search_nodes(Or(settings.search_nodes(), 256 * settings.nodes()));
  settings.set_proposer_nodes(Or(settings.proposer_nodes(), 2 * settings.nodes()));
  if (std::min(settings.search_nodes(), settings.proposer_nodes()) < settings.nodes())
    return Invalid("the deep search and the proposer need at least the games' ", settings.nodes(),
                   " nodes");
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("nodes", std::max(settings.search_nodes(), settings.proposer_nodes()), kMaxNodes));
  settings.set_max_games(Or(settings.max_games(), 32));
  settings.set_round_games(Or(settings.round_games(), 8));

  FillPreparationGames(settings);
  return CheckLimit("a position's games",
                    std::max(settings.max_games(), settings.preparation_games()), kMaxJudgedGames);
}

absl::Status Complete(v1::Proposer& player) {
  if (!v1::Proposer::Strategy_IsValid(player.strategy()))
    return Invalid("there is no such strategy");
  player.set_strategy(Or(player.strategy(), v1::Proposer::STRATEGY_EQUAL));
  if (!player.has_clock()) player.set_nodes(Or(player.nodes(), kDefaultNodes));
  player.set_look_nodes(Or(player.look_nodes(), Or(player.nodes(), kDefaultNodes)));
  player.set_preparation_nodes(Or(player.preparation_nodes(), 100'000));
  player.set_bid(Or(player.bid(), kWhole));
  if (player.has_clock() && player.clock().milliseconds() == 0)
    return Invalid("a clock needs some time to start with");
  TABIYA_RETURN_IF_ERROR(CheckLimit("a bid", player.bid(), kWhole));
  return CheckLimit("nodes",
                    std::max({player.nodes(), player.look_nodes(), player.preparation_nodes()}),
                    kMaxStepNodes);
}

}  // namespace

absl::Status CheckTag(const std::string& tag) {
  if (IsShortLine(tag, kLongestTag)) return absl::OkStatus();
  return Invalid("a tag has from 1 to ", kLongestTag, " bytes on one line, unlike ", Quoted(tag));
}

absl::StatusOr<v1::Judge> Completed(v1::Judge judge) {
  // Enough to call most level positions balanced.
  if (judge.escalate() && judge.settings().max_games() == 0)
    judge.mutable_settings()->set_max_games(2000);
  const bool usual_preparation = judge.settings().preparation_games() == 0;
  TABIYA_RETURN_IF_ERROR(Complete(*judge.mutable_settings()));
  // Each stage then has the default for its own games.
  if (judge.escalate() && usual_preparation) judge.mutable_settings()->clear_preparation_games();
  TABIYA_RETURN_IF_ERROR(Policy::Parse(judge.policy()).status());
  TABIYA_RETURN_IF_ERROR(CheckLimit("the tags", judge.tags_size(), kMaxTags));
  for (const std::string& tag : judge.tags()) TABIYA_RETURN_IF_ERROR(CheckTag(tag));
  return judge;
}

absl::StatusOr<v1::ProposalMatches> Completed(v1::ProposalMatches matches) {
  if (matches.matches() == 0) return Invalid("the run needs a number of matches");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the matches", matches.matches(), kMaxProposalMatches));
  TABIYA_RETURN_IF_ERROR(Complete(*matches.mutable_first()));
  TABIYA_RETURN_IF_ERROR(Complete(*matches.mutable_second()));
  matches.set_variety(Or(matches.variety(), 5));
  matches.set_chooser_weight(Or(matches.chooser_weight(), 1));
  if (!(matches.chooser_weight() >= 1 && matches.chooser_weight() <= 100))
    return Invalid("the chooser's weight is from 1 to 100");
  matches.set_proposer_time(Or(matches.proposer_time(), kWhole));
  matches.set_chooser_time(Or(matches.chooser_time(), kWhole));
  TABIYA_RETURN_IF_ERROR(CheckLimit("a role's percentage of time",
                                    std::max(matches.proposer_time(), matches.chooser_time()),
                                    kWhole));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the choosing nodes", matches.choosing_nodes(), kMaxStepNodes));
  TABIYA_RETURN_IF_ERROR(Policy::Parse(matches.policy()).status());
  return matches;
}

absl::StatusOr<v1::Find> Completed(v1::Find find) {
  constexpr uint32_t kDefaultDistance = 10;
  constexpr uint32_t kDistanceOfChanges = 3;
  constexpr uint64_t kFirstSearch = 16;  // In multiples of a game's nodes a move.
  TABIYA_ASSIGN_OR_RETURN(*find.mutable_judge(), Completed(find.judge()));
  if (find.judge().escalate()) return Invalid("finding has stages of its own, and cannot escalate");
  find.set_count(Or(find.count(), 5));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the count", find.count(), kMaxCandidates / kCandidatesForEach));
  find.set_candidates(Or(find.candidates(), kCandidatesForEach * find.count()));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the candidates", find.candidates(), kMaxCandidates));
  find.set_first_nodes(Or(find.first_nodes(), kFirstSearch * find.judge().settings().nodes()));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the first search's nodes", find.first_nodes(), kMaxNodes));
  if (!find.has_distance())
    find.set_distance(find.fen().empty() ? kDefaultDistance : kDistanceOfChanges);
  TABIYA_RETURN_IF_ERROR(CheckLimit("the distance", find.distance(), 64));
  if (!find.material().empty())
    TABIYA_RETURN_IF_ERROR(MaterialPattern::Parse(find.material()).status());
  TABIYA_ASSIGN_OR_RETURN(const Position original, Position::FromFen(RuleSet(), find.fen()));
  if (!find.fen().empty()) find.set_fen(original.Fen());
  return find;
}

std::vector<v1::JudgeSettings> StagesOf(const v1::Judge& judge) {
  constexpr uint64_t kFirstStage = 8;
  constexpr uint64_t kGrowth = 4;
  const uint64_t most = judge.settings().max_games();
  std::vector<v1::JudgeSettings> stages;
  for (uint64_t games = judge.escalate() ? kFirstStage : most;
       stages.empty() || stages.back().max_games() < most; games *= kGrowth) {
    v1::JudgeSettings& stage = stages.emplace_back(judge.settings());
    stage.set_max_games(std::min(games, most));
    FillPreparationGames(stage);
  }
  return stages;
}

}  // namespace tabiya
