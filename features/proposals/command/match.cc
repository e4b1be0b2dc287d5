#include "absl/strings/str_split.h"
#include "base/status.h"
#include "client/follow.h"
#include "features/proposals/command/commands.h"
#include "features/proposals/command/flags.h"
#include "features/proposals/output/matches.h"
#include "features/proposals/plan/settings.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

absl::Status SetOption(const std::string& option, const std::string& value, v1::Proposer& player) {
  if (option == "clock") {
    TABIYA_ASSIGN_OR_RETURN(*player.mutable_clock(), ParseClock(value));
    return absl::OkStatus();
  }
  if (option != "nodes" && option != "look" && option != "prepare" && option != "bid")
    return Invalid("a player has no option ", Quoted(option),
                   "; it has nodes, clock, look, prepare and bid");
  const uint64_t count = ParseCount(value).value_or(0);
  if (count == 0) return Invalid(option, " needs a whole number above zero, not ", Quoted(value));
  if (option == "nodes") player.set_nodes(count);
  if (option == "look") player.set_look_nodes(count);
  if (option == "prepare") player.set_preparation_nodes(count);
  if (option == "bid") player.set_bid(std::min<uint64_t>(count, UINT32_MAX));
  return absl::OkStatus();
}

struct Match {
  CandidateFlags candidates;
  RunFlags run;
  std::string first = "equal", second = "equal", clock, engine = "tabiya";
  std::optional<uint64_t> matches = 100, nodes, seed = 0, variety = 5, choosing_nodes,
                          proposer_time = 100, chooser_time = 100;
  std::optional<double> chooser_weight = 1;
  bool in_sequence = false;
  bool armageddon = false;

  // STRATEGY or STRATEGY:OPTION=VALUE,... A player's own limit replaces --nodes and --clock.
  absl::StatusOr<v1::Proposer> PlayerOf(const std::string& text) const {
    const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits(':', 1));
    v1::Proposer player;
    TABIYA_ASSIGN_OR_RETURN(const auto strategy, ValueNamed<v1::Proposer::Strategy>(parts.first));
    player.set_strategy(strategy);
    for (absl::string_view setting : absl::StrSplit(parts.second, ',', absl::SkipEmpty())) {
      const std::pair<std::string, std::string> option =
          absl::StrSplit(setting, absl::MaxSplits('=', 1));
      TABIYA_RETURN_IF_ERROR(SetOption(option.first, option.second, player));
    }
    if (player.nodes() != 0 || player.has_clock()) return player;
    player.set_nodes(nodes.value_or(0));
    if (!clock.empty()) TABIYA_RETURN_IF_ERROR(SetOption("clock", clock, player));
    return player;
  }

  absl::StatusOr<v1::ProposalMatches> Matches() const {
    v1::ProposalMatches spec;
    spec.set_matches(matches.value_or(0));
    spec.set_seed(seed.value_or(0));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_first(), PlayerOf(first));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_second(), PlayerOf(second));
    if (!armageddon && spec.first().bid() + spec.second().bid() > 0)
      return Invalid("a bid needs --armageddon");
    spec.set_variety(variety.value_or(0));
    spec.set_choosing_nodes(choosing_nodes.value_or(0));
    spec.set_chooser_weight(chooser_weight.value_or(0));
    spec.set_proposer_time(proposer_time.value_or(0));
    spec.set_chooser_time(chooser_time.value_or(0));
    spec.set_in_sequence(in_sequence);
    spec.set_armageddon(armageddon);
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_policy(), candidates.PolicyText());
    return Completed(std::move(spec));
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    v1::RunSpec spec;
    spec.set_engine(engine);
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_proposal_matches(), Matches());
    TABIYA_ASSIGN_OR_RETURN(const auto input, candidates.Open(spec.proposal_matches().policy()));
    return SubmitAndFollow(
        where, run, spec, [&] { return input->Next(); },
        [&](const Client& client, const v1::Run& done) {
          return (run.format == "pgn" ? PrintProposalMatches : PrintProposalMatchSummary)(
              client, done, run.format);
        });
  }
};

}  // namespace

Command MatchProposalsCommand(Flags& proposals, Where& where) {
  Flags flags = proposals.Subcommand(
      "match", "Play two-board matches between players who propose from some positions",
      "tabiya proposals match examples/proposals.epd --first one-sided --second equal");
  const auto self = std::make_shared<Match>();
  self->candidates.Declare(flags);
  flags.Text(
      "--first", self->first, "PLAYER",
      "equal, one-sided or gamble. After a colon: its own nodes, clock, look, prepare or bid");
  flags.Text("--second", self->second, "PLAYER", "The same");
  flags.Count("--matches", self->matches, 1, kMaxProposalMatches, "How many to play");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each move; 1,000 unless there is a clock");
  flags.Text("--clock", self->clock, "TIME",
             "For each board, as 2+0.02 with an increment or 60d1 with a Bronstein delay; not "
             "reproducible");
  flags.Count("--seed", self->seed, 0, UINT64_MAX, "The same seed gives the same matches");
  flags.Count("--variety", self->variety, 1, kMaxMatchCandidates,
              "A player proposes one of this many that suit it best");
  flags.Count("--choosing-nodes", self->choosing_nodes, 1, kMaxNodes,
              "The choosing time: a longer quick search forfeits the board");
  flags.Number("--chooser-weight", self->chooser_weight, 1, 100,
               "What a result counts on the board where a player chose");
  flags.Count("--proposer-time", self->proposer_time, 1, 100,
              "The percentage of its budget that a proposer has");
  flags.Count("--chooser-time", self->chooser_time, 1, 100,
              "The percentage of its budget that a chooser has");
  flags.Switch("--in-sequence", self->in_sequence, "Start the second board when the first is over");
  flags.Switch("--armageddon", self->armageddon,
               "Each bids a percentage of its budget, and the lower bidder wins a tie");
  flags.Text("--engine", self->engine, "NAME", "tabiya or tabiya:net=NET");
  self->run.Declare(flags, {"table", "json", "csv", "pgn"});
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
