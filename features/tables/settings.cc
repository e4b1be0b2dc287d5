#include "features/tables/settings.h"

#include "base/lines.h"
#include "base/status.h"
#include "coordinator/boards/opponent.h"
#include "features/proposals/rules/policy.h"
#include "features/proposals/rules/proposal.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kLongestName = 60;
constexpr size_t kLongestText = 200;
constexpr uint32_t kLongestTime = 24 * 3600 * 1000;
constexpr uint32_t kMostOdds = 1000;
constexpr double kHeaviestWeight = 100;
constexpr int kMostProposals = 1000;

absl::Status CheckClock(const v1::Clock& clock) {
  if (clock.milliseconds() == 0 || std::max({clock.milliseconds(), clock.increment_milliseconds(),
                                             clock.delay_milliseconds()}) > kLongestTime)
    return Invalid("a table needs a clock, of at most a day");
  return absl::OkStatus();
}

absl::Status CheckMatch(const v1::TableSettings& settings) {
  TABIYA_RETURN_IF_ERROR(CheckClock(settings.clock()));
  if (settings.choosing_milliseconds() == 0 || settings.choosing_milliseconds() > kLongestTime)
    return Invalid("a match needs a choosing time, of at most a day");
  if (!(settings.chooser_weight() >= 0 && settings.chooser_weight() <= kHeaviestWeight))
    return Invalid("the chooser's weight is at most ", kHeaviestWeight);
  if (!settings.fen().empty() || settings.first_takes() != v1::COLOUR_UNSPECIFIED)
    return Invalid("in a match the players pick the positions and the colours");
  TABIYA_RETURN_IF_ERROR(CheckLimit("a role's percentage of the time",
                                    std::max(settings.proposer_time(), settings.chooser_time()),
                                    kMostOdds));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the length of the round", settings.round().size(), kLongestName));
  return Policy::Named(settings.policy()).status();
}

absl::Status CheckSingleGame(v1::TableSettings settings) {
  TABIYA_RETURN_IF_ERROR(CheckClock(settings.clock()));
  for (const v1::TableSettings::Seat& seat : settings.seats()) {
    if (seat.engine_nodes() != 0 || !seat.proposal().empty())
      return Invalid("a single game is between two people, who propose nothing");
  }
  settings.clear_seats();
  settings.clear_clock();
  settings.clear_rule_set();
  settings.clear_fen();
  settings.clear_first_takes();
  return settings.ByteSizeLong() == 0 ? absl::OkStatus()
                                      : Invalid("a single game has none of the options of a match");
}

}  // namespace

absl::Status CheckSettings(const v1::TableSettings& settings) {
  if (settings.seats_size() != 2 ||
      (settings.seats(0).engine_nodes() != 0 && settings.seats(1).engine_nodes() != 0))
    return Invalid("a table has two seats, and a person in at least one; tabiya proposals match "
                   "plays engines");
  for (const v1::TableSettings::Seat& seat : settings.seats()) {
    TABIYA_RETURN_IF_ERROR(CheckLimit("the length of a name", seat.name().size(), kLongestName));
    TABIYA_RETURN_IF_ERROR(
        CheckLimit("the engine's nodes", seat.engine_nodes(), kMaxOpponentNodes));
    if (seat.has_clock()) TABIYA_RETURN_IF_ERROR(CheckClock(seat.clock()));
  }
  return settings.rule_set().empty() ? CheckMatch(settings) : CheckSingleGame(settings);
}

absl::StatusOr<v1::Event> Screened(v1::Event event) {
  event.DiscardUnknownFields();
  if (!IsShortLine(event.name(), kLongestText))
    return Invalid("an event needs a name, of at most ", kLongestText, " bytes");
  event.mutable_settings()->clear_seats();
  event.mutable_settings()->clear_rule_set();
  TABIYA_RETURN_IF_ERROR(CheckMatch(event.settings()));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("an event's proposals", event.proposals_size(), kMostProposals));
  TABIYA_ASSIGN_OR_RETURN(const Policy policy, Policy::Named(event.settings().policy()));
  for (v1::Event::Proposal& given : *event.mutable_proposals()) {
    if (!IsShortLine(given.player(), kLongestName) || given.id().size() > kLongestText ||
        given.fen().size() > kLongestText)
      return Invalid("the proposal of ", Quoted(given.player()),
                     " needs a player's name of at most ", kLongestName,
                     " bytes, and a label and a FEN of at most ", kLongestText);
    given.clear_breaches();
    absl::StatusOr<Position> proposal = given.fen().empty()
                                            ? Invalid("it has no position")
                                            : Position::FromFen(RuleSet(), given.fen());
    if (proposal.ok()) proposal = ProposalOf(*proposal);
    if (!proposal.ok()) {
      given.add_breaches(ValidUtf8(proposal.status().message()));
      continue;
    }
    given.set_fen(proposal->Fen());
    for (const Policy::Breach& breach : policy.Screen(*proposal))
      given.add_breaches(breach.rule + ": " + breach.reason);
  }
  return event;
}

}  // namespace tabiya
