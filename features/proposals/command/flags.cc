#include "features/proposals/command/flags.h"

#include <iostream>

#include "base/lines.h"
#include "base/status.h"
#include "client/follow.h"
#include "features/proposals/people/difficulty.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/rules/policy.h"
#include "proto/jobs.h"

namespace tabiya {

void CandidateFlags::Declare(Flags& flags) {
  flags.List("FILE", files, "FEN, EPD, PGN, CSV, TSV or Lichess links; - is standard input");
  position.Declare(flags);
  flags.Text("--policy", policy, "POLICY", "permissive, tournament or a TOML file");
  reading.Declare(flags);
}

absl::StatusOr<std::string> CandidateFlags::PolicyText() const {
  return policy.empty() ? std::string() : Policy::Read(policy);
}

absl::StatusOr<std::unique_ptr<InputFiles>> CandidateFlags::Open(
    const std::string& policy_text) const {
  TABIYA_ASSIGN_OR_RETURN(Policy filter, Policy::Parse(policy_text));
  TABIYA_ASSIGN_OR_RETURN(std::unique_ptr<InputFiles> input,
                          InputFiles::OpenAny(files, position.OrChess(), reading));
  input->AdmitBy([filter = std::move(filter),
                  told = reading.ply || !position.moves.empty()](const Position& given) mutable {
    if (!given.history().empty() && !std::exchange(told, true))
      std::cerr << "Each game gives its last position. --ply N takes an earlier one, and proposals "
                   "find looks for a good one.\n";
    return filter.Admit(given).status();
  });
  return input;
}

void DeclareDetails(Flags& flags, std::optional<uint64_t>& details) {
  flags.Count("--details", details, 0, 1'000'000,
              "In a table, write this many of the first out in full, with their lines");
}

void JudgeFlags::Declare(Flags& flags) {
  flags.Number("--margin", margin, kMinMargin, kMaxMargin,
               "How far from a half a balanced score may be");
  flags.Count("--level", level, kLeastRating, kMostRating,
              "Add the practical score between players of this rating");
  DeclareEngine(flags, engine);
  flags.Text("--second-opinion", second_opinion, "NAME", "Show this engine's verdict too");
  flags.Repeated("--tag", tags, "TEXT", "Mark the positions in the database");
  DeclareDetails(flags, details);
  flags.Count("--search-nodes", search_nodes, 1, kMaxNodes,
              "For the deepest search of a position in doubt; 4,096,000 unless given");
  flags.Count("--playout-nodes", playout_nodes, 1, kMaxNodes,
              "For each move of the first play-outs; 8,000 unless given");
  flags.Count("--proposer-nodes", proposer_nodes, 1, kMaxNodes,
              "For each position of the main line, in looking for traps; 40,000 unless given");
  flags.Count("--max-games", max_games, 1, kMaxJudgedGames,
              "For each position: 8 play-outs, or 32 games of self-play, unless given");
  flags.Switch("--always-play", always_play,
               "Take the verdict from self-play at --nodes, and not from strong play");
  flags.Count("--nodes", nodes, 1, kMaxNodes,
              "For the first search, and for each move of self-play");
  flags.Count("--round-games", round_games, 1, kMaxJudgedGames,
              "The fewest games of self-play between two tests of a verdict");
  flags.Count("--seed", seed, 0, UINT64_MAX,
              "The same seed gives the same self-play and candidates");
  flags.Tolerate({"--preparation-games"});
}

absl::StatusOr<v1::RunSpec> JudgeFlags::Spec() const {
  v1::Judge judge;
  v1::JudgeSettings& settings = *judge.mutable_settings();
  settings.set_margin(margin.value_or(0));
  settings.set_nodes(nodes.value_or(0));
  settings.set_search_nodes(search_nodes.value_or(0));
  settings.set_max_games(max_games.value_or(0));
  settings.set_round_games(round_games.value_or(0));
  settings.set_seed(seed.value_or(0));
  settings.set_proposer_nodes(proposer_nodes.value_or(0));
  settings.set_playout_nodes(playout_nodes.value_or(0));
  settings.set_level(level.value_or(0));
  settings.set_second_opinion(ValidUtf8(second_opinion));
  settings.set_always_play(always_play);
  judge.set_escalate(escalate);
  for (const std::string& tag : tags) judge.add_tags(ValidUtf8(tag));
  v1::RunSpec spec;
  spec.set_engine(engine);
  TABIYA_ASSIGN_OR_RETURN(*spec.mutable_judge(), Completed(std::move(judge)));
  return spec;
}

}  // namespace tabiya
