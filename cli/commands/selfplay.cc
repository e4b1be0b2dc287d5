#include <array>
#include <iostream>

#include "cli/follow.h"
#include "cli/input_files.h"
#include "cli/output/records.h"
#include "cli/output/summary.h"
#include "cli/output/text.h"
#include "cli/position_flags.h"
#include "engine/status.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

// Adjudication, when it is asked for.
constexpr int kAdjudicationSteps = 12;
constexpr int kWinScore = 1000;
constexpr int kDrawScore = 10;
constexpr int kDrawTurn = 80;

struct SideFlags {
  std::optional<uint64_t> nodes, diversity;
  std::string assumes;

  void Declare(Flags& flags, const std::string& side, const std::string& name) {
    flags.Count("--" + side + "-nodes", nodes, 1, kMaxNodes, name + "'s own budget");
    flags.Count("--" + side + "-diversity", diversity, 0, kMaxDiversity, name + "'s own diversity");
    flags.Text("--" + side + "-assumes", assumes, "RULE_SET",
               "In delay: " + name + " looks ahead as if these rules held");
  }
};

struct SelfPlay {
  PositionFlags start;
  std::string openings;
  ReadingFlags reading;
  RunFlags run;
  std::optional<uint64_t> games = 100, nodes = 10'000, seed = 0, diversity = 6,
                          max_turns = kDefaultMaxTurns;
  std::array<SideFlags, 2> sides;
  bool adjudicate = false;

  v1::RunSpec Spec(const RuleSet& rule_set) const {
    v1::RunSpec spec;
    v1::SelfPlay& play = *spec.mutable_selfplay();
    play.set_rule_set(rule_set.name());
    play.set_games(*games);
    play.set_seed(*seed);
    v1::GameSettings& settings = *play.mutable_settings();
    settings.set_max_turns(*max_turns);
    for (Color color : kColors) {
      v1::Player& player = color == kWhite ? *settings.mutable_white() : *settings.mutable_black();
      player.set_nodes(sides[color].nodes.value_or(*nodes));
      player.set_diversity(sides[color].diversity.value_or(*diversity));
      player.set_assumed_rule_set(sides[color].assumes);
    }
    if (adjudicate) {
      v1::Adjudication& rule = *settings.mutable_adjudication();
      rule.set_steps(kAdjudicationSteps);
      rule.set_win_cp(kWinScore);
      rule.set_draw_cp(kDrawScore);
      rule.set_draw_turn(kDrawTurn);
    }
    return spec;
  }

  // The coordinator refuses the same openings, but only counts them.
  static void RefuseUnplayable(v1::InputPosition& opening, const RuleSet& rule_set) {
    if (!opening.error().empty()) return;
    const absl::StatusOr<Position> position = PositionOf(opening);
    opening.set_error(
        MessageOf(position.ok() ? CheckOpening(*position, rule_set) : position.status()));
    if (opening.error().empty()) return;
    std::cerr << Printable(absl::StrCat(opening.file(), ":", opening.line(), ": ", opening.error()))
              << '\n';
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(InputOptions options, start.Options());
    reading.ApplyTo(options);
    RuleSet rule_set = options.rule_set.value_or(RuleSet());
    std::optional<Record> given;
    if (!start.fen.empty() || !start.moves.empty()) {
      if (!openings.empty()) return Invalid("give either --openings, or --fen and --moves");
      given = start.ToRecord(options);
      TABIYA_RETURN_IF_ERROR(given->position.status());
      rule_set = options.rule_set.value_or(given->position->rule_set());
      TABIYA_RETURN_IF_ERROR(CheckOpening(*given->position, rule_set));
    }
    const v1::RunSpec spec = Spec(rule_set);
    TABIYA_RETURN_IF_ERROR(Completed(spec.selfplay().settings(), rule_set).status());
    TABIYA_ASSIGN_OR_RETURN(
        const std::unique_ptr<InputFiles> input,
        InputFiles::Open(openings.empty() ? std::vector<std::string>() : std::vector{openings},
                         options, std::move(given)));
    bool any = false;
    const auto next = [&]() -> absl::StatusOr<std::optional<v1::InputPosition>> {
      TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> opening, input->Next());
      if (opening) RefuseUnplayable(*opening, rule_set);
      any = any || opening;
      if (!any && !openings.empty())
        return Invalid(openings, ": there is no opening to start from");
      return opening;
    };
    return SubmitAndFollow(where, run, spec, next, [&](const Client& client, const v1::Run& done) {
      return run.format == "pgn" ? PrintRecords(client, done, run.format)
                                 : PrintSummary(client, done, run.format);
    });
  }
};

}  // namespace

Command SelfPlayCommand(Flags& program, Where& where) {
  Flags flags =
      program.Subcommand("selfplay", "Play games of the engine against itself, and store them",
                         "tabiya selfplay --variant chessplus --games 1000 --nodes 2000");
  const auto self = std::make_shared<SelfPlay>();
  self->start.Declare(flags);
  flags.Text("--openings", self->openings, "FILE",
             "Start from these positions in turn; chess960 otherwise draws its arrays");
  flags.Count("--games", self->games, 1, kMaxGames, "How many to play");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each step");
  flags.Count("--seed", self->seed, 0, UINT64_MAX, "The same seed gives the same games");
  flags.Count("--diversity", self->diversity, 0, kMaxDiversity,
              "Choose among steps within this many centipawns of the best");
  self->sides[kWhite].Declare(flags, "white", "White");
  self->sides[kBlack].Declare(flags, "black", "Black");
  flags.Count("--max-turns", self->max_turns, 1, kMostTurns,
              "Cut a game short after this many turns of either side");
  flags.Switch("--adjudicate", self->adjudicate,
               "End games that both sides think won or dead drawn");
  self->reading.Declare(flags);
  self->run.Declare(flags, {"table", "json", "csv", "pgn"});
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
