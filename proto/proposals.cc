#include "proto/proposals.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/proposals/policy.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint64_t kUsualNodes = 1000;
constexpr size_t kLongestTag = 64;
constexpr int kMostTags = 16;
constexpr uint32_t kWhole = 100;  // Per cent.

template <typename Number>
Number Or(Number value, std::type_identity_t<Number> usual) {
  return value != 0 ? value : usual;
}

absl::Status Complete(v1::JudgeSettings& settings) {
  settings.set_margin(Or(settings.margin(), 0.05));
  if (!(settings.margin() >= kLeastMargin && settings.margin() <= kMostMargin))
    return Invalid("the margin is from ", kLeastMargin, " to ", kMostMargin);
  settings.set_nodes(Or(settings.nodes(), kUsualNodes));
  TABIYA_RETURN_IF_ERROR(CheckLimit("nodes", settings.nodes(), kMostStepNodes));
  settings.set_search_nodes(Or(settings.search_nodes(), 256 * settings.nodes()));
  settings.set_proposer_nodes(Or(settings.proposer_nodes(), 2 * settings.nodes()));
  if (std::min(settings.search_nodes(), settings.proposer_nodes()) < settings.nodes())
    return Invalid("the deep search and the proposer need at least the games' ", settings.nodes(),
                   " nodes");
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("nodes", std::max(settings.search_nodes(), settings.proposer_nodes()), kMaxNodes));
  settings.set_max_games(Or(settings.max_games(), 32));
  settings.set_round_games(Or(settings.round_games(), 8));
  settings.set_preparation_games(
      Or(settings.preparation_games(), std::clamp<uint64_t>(settings.max_games() / 4, 1, 400)));
  return CheckLimit("a position's games",
                    std::max(settings.max_games(), settings.preparation_games()), kMostJudgedGames);
}

absl::Status Complete(v1::Proposer& player) {
  if (!v1::Proposer::Strategy_IsValid(player.strategy()))
    return Invalid("there is no such strategy");
  player.set_strategy(Or(player.strategy(), v1::Proposer::STRATEGY_EQUAL));
  if (!player.has_clock()) player.set_nodes(Or(player.nodes(), kUsualNodes));
  player.set_look_nodes(Or(player.look_nodes(), Or(player.nodes(), kUsualNodes)));
  player.set_preparation_nodes(Or(player.preparation_nodes(), 100'000));
  player.set_bid(Or(player.bid(), kWhole));
  if (player.has_clock() && player.clock().milliseconds() == 0)
    return Invalid("a clock needs some time to start with");
  TABIYA_RETURN_IF_ERROR(CheckLimit("a bid", player.bid(), kWhole));
  return CheckLimit("nodes",
                    std::max({player.nodes(), player.look_nodes(), player.preparation_nodes()}),
                    kMostStepNodes);
}

}  // namespace

absl::Status CheckTag(const std::string& tag) {
  if (IsShortLine(tag, kLongestTag)) return absl::OkStatus();
  return Invalid("a tag has from 1 to ", kLongestTag, " bytes on one line, unlike ", Quoted(tag));
}

absl::StatusOr<v1::Judge> Completed(v1::Judge judge) {
  TABIYA_RETURN_IF_ERROR(Complete(*judge.mutable_settings()));
  TABIYA_RETURN_IF_ERROR(Policy::Parse(judge.policy()).status());
  TABIYA_RETURN_IF_ERROR(CheckLimit("the tags", judge.tags_size(), kMostTags));
  for (const std::string& tag : judge.tags()) TABIYA_RETURN_IF_ERROR(CheckTag(tag));
  return judge;
}

absl::StatusOr<v1::ProposalMatches> Completed(v1::ProposalMatches matches) {
  if (matches.matches() == 0) return Invalid("the run needs a number of matches");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the matches", matches.matches(), kMostProposalMatches));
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
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the choosing nodes", matches.choosing_nodes(), kMostStepNodes));
  TABIYA_RETURN_IF_ERROR(Policy::Parse(matches.policy()).status());
  return matches;
}

}  // namespace tabiya
