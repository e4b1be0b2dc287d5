#include "features/proposals/command/flags.h"

#include <iostream>

#include "base/lines.h"
#include "base/status.h"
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
                          InputFiles::OpenAny(files, position, reading));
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
  flags.Count("--max-games", max_games, 1, kMaxJudgedGames,
              max_games ? "For each position; balanced takes some 900"
                        : "For each position: 32, or with --escalate 2000, unless given; balanced "
                          "takes some 900");
  flags.Number("--margin", margin, kMinMargin, kMaxMargin,
               "How far from a half a balanced score may be");
  flags.Count("--nodes", nodes, 1, kMaxNodes,
              "For each move of a game, and for a chooser's quick search");
  flags.Count("--search-nodes", search_nodes, 1, kMaxNodes,
              "For the deep search; 256 times --nodes unless given");
  flags.Count("--proposer-nodes", proposer_nodes, 1, kMaxNodes,
              "For each move of a prepared proposer; twice --nodes unless given");
  flags.Count("--preparation-games", preparation_games, 1, kMaxJudgedGames,
              "A quarter of --max-games, up to 400, unless given");
  flags.Count("--round-games", round_games, 1, kMaxJudgedGames,
              "The fewest games between two tests of a verdict");
  flags.Count("--seed", seed, 0, UINT64_MAX, "The same seed gives the same games");
  flags.Switch("--always-play", always_play,
               "Play games even if the search finds a position lopsided");
  flags.Repeated("--tag", tags, "TEXT", "Mark the positions in the database");
  flags.Text("--engine", engine, "NAME", "tabiya or tabiya:net=NET");
  DeclareDetails(flags, details);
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
  settings.set_preparation_games(preparation_games.value_or(0));
  settings.set_always_play(always_play);
  judge.set_escalate(escalate);
  for (const std::string& tag : tags) judge.add_tags(ValidUtf8(tag));
  v1::RunSpec spec;
  spec.set_engine(engine);
  TABIYA_ASSIGN_OR_RETURN(*spec.mutable_judge(), Completed(std::move(judge)));
  return spec;
}

}  // namespace tabiya
