#include <iostream>

#include "absl/strings/str_join.h"
#include "cli/books/commands.h"
#include "cli/follow.h"
#include "cli/output/objects.h"
#include "cli/output/text.h"
#include "cli/theory/chapters.h"
#include "cli/theory/gathering.h"
#include "engine/input/lines.h"
#include "engine/status.h"
#include "proto/books.h"
#include "proto/engine_name.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using theory::Evidence;

constexpr uint64_t kMostGames = 1'000'000;

void PrintFindings(const Evidence& evidence, const std::string& format) {
  const ObjectWriter writer(
      format, {{"kind"}, {"name"}, {"text"}, {"effect"}, {"interval"}, {"games"}, {"evidence"}});
  const auto write = [&](const char* kind, const std::string& name, const std::string& text,
                         const std::optional<ScoreEstimate>& effect, int64_t games) {
    writer.Write({{"kind", kind},
                  {"name", name},
                  {"text", text},
                  {"effect", effect ? Object(Rounded(effect->mean)) : Object()},
                  {"interval", effect ? Object::array({Rounded(effect->low), Rounded(effect->high)})
                                      : Object()},
                  {"games", games},
                  {"evidence", effect && ExcludesZero(*effect)}});
  };
  for (const theory::Experiment& each : evidence.experiments) {
    write("experiment", each.held.habit->name,
          absl::StrCat(each.held.habit->rule, ", against: ", each.opposite.habit->rule),
          each.Lead(), each.held.games + each.opposite.games);
  }
  for (const theory::Correlation& each : evidence.correlations)
    write("correlation", each.name, each.text, each.effect, each.games);
}

struct Theory {
  std::string word;
  std::vector<std::string> files;
  std::string encoding = ReadingFlags().encoding;
  std::string engine = kOwnEngineName;
  std::string format = "markdown";
  std::optional<uint64_t> games = 1000, experiment_games, nodes, diversity = 15, seed = 0;
  WorkFlags work;

  uint64_t ExperimentGames() const { return experiment_games.value_or(files.empty() ? 200 : 0); }

  absl::Status ReadFiles(Evidence& evidence, int64_t& refused) const {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse("chessplus"));
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<InputFiles> input,
                            InputFiles::Open(files, {.rule_set = rule_set, .encoding = encoding}));
    TABIYA_ASSIGN_OR_RETURN(evidence.games, theory::ReadGames(*input, refused));
    if (evidence.games.empty()) return Invalid("the files hold no whole game of chessplus");
    evidence.about_games =
        "The free games are those of " + ValidUtf8(absl::StrJoin(files, ", ")) + ".";
    return absl::OkStatus();
  }

  absl::Status Play(const Service& service, NamedBook& book, const Position& start,
                    Evidence& evidence) const {
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage root, book.Page());
    theory::Gathering gathering{service, work, engine, {}, *seed};
    gathering.player.set_nodes(nodes.value_or(GameNodesFor(root.book().sources(0).nodes())));
    gathering.player.set_diversity(*diversity);
    const auto players = [&] {
      return absl::StrCat(
          gathering.engine, " at ", Grouped(static_cast<int64_t>(gathering.player.nodes())),
          " nodes a step, choosing among steps within ", *diversity,
          " centipawns of the best. Games that are won or dead drawn are adjudicated.");
    };
    const uint64_t all =
        (files.empty() ? *games : 0) + 2 * theory::kGuidelines.size() * ExperimentGames();
    if (all > 0)
      std::cerr << "It takes " << Grouped(static_cast<int64_t>(all)) << " games in all.\n";
    if (files.empty()) {
      TABIYA_ASSIGN_OR_RETURN(const std::string hash,
                              book.KeepForPlayers(Client(service.link()), start.rule_set()));
      TABIYA_ASSIGN_OR_RETURN(evidence.games, gathering.PlayFreely(hash, *games));
      evidence.about_games =
          "In the free games both sides play from the book, and then are " + players();
    }
    if (ExperimentGames() == 0) return absl::OkStatus();
    TABIYA_ASSIGN_OR_RETURN(evidence.experiments, gathering.RunExperiments(ExperimentGames()));
    evidence.about_experiments = "The experiments are pairs of games with the colours exchanged, "
                                 "and no book. Both sides are " +
                                 players();
    return absl::OkStatus();
  }

  absl::StatusOr<Exit> Run(const Where& where, const std::string& command) const {
    if (IsOutside(engine)) return Invalid("an outside engine does not play chessplus; use tabiya");
    if (ExperimentGames() % 2 != 0)
      return Invalid("--experiment-games are in pairs; give an even number");
    Evidence evidence{.commands = {command}};
    int64_t refused = 0;
    if (!files.empty()) TABIYA_RETURN_IF_ERROR(ReadFiles(evidence, refused));
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, Client(service->link())));
    TABIYA_ASSIGN_OR_RETURN(const book::Graph* graph, book.Whole());
    TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(graph->heading().rule_set, ""));
    TABIYA_RETURN_IF_ERROR(theory::CheckIsWholeGame(start));
    TABIYA_ASSIGN_OR_RETURN(evidence.book, theory::FirstEntries(book, start));
    const absl::Status played = Play(*service, book, start, evidence);
    if (absl::IsCancelled(played)) return Exit::kInterrupted;
    TABIYA_RETURN_IF_ERROR(played);

    const int64_t all = std::ssize(evidence.games);
    theory::DropRepeats(evidence.games);
    absl::StrAppend(&evidence.about_games,
                    " Only distinct games count: ", Grouped(std::ssize(evidence.games)), " of ",
                    Grouped(all), ".");
    evidence.correlations = theory::CorrelationsOf(evidence.games);
    if (format == "json" || format == "csv") {
      PrintFindings(evidence, format);
    } else {
      std::cout << (format == "html" ? report::Html : report::Markdown)(theory::ReportOf(evidence));
    }
    return refused > 0 ? Exit::kSomeRefused : Exit::kDone;
  }
};

}  // namespace

Command TheoryCommand(Flags& book, Where& where) {
  Flags flags = book.Subcommand(
      "theory", "Write guidelines for entering pieces, from a Chess+ book and games",
      "tabiya book theory books/chessplus.book --format html > theory.html");
  const auto self = std::make_shared<Theory>();
  NamedBook::Declare(flags, self->word);
  flags.Choice("--format", self->format, {"markdown", "html", "json", "csv"},
               "The report; or in json and csv, the effects alone");
  flags.Count("--games", self->games, 1, kMostGames, "Free games to play");
  flags.Repeated("--pgn", self->files, "FILE", "Take the free games from this file instead");
  flags.Text("--encoding", self->encoding, "NAME", "Of files with no byte-order mark");
  flags.Count("--experiment-games", self->experiment_games, 0, kMostGames,
              "For each of the ten held players: 200, or with --pgn none, unless given");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes,
              "For each step; a fiftieth of the book's first budget unless given");
  flags.Count("--diversity", self->diversity, 1, kMaxDiversity,
              "Choose among steps within this many centipawns of the best");
  flags.Count("--seed", self->seed, 0, INT64_MAX, "The same seed gives the same games");
  DeclareEngine(flags, self->engine);
  self->work.Declare(flags);
  where.Declare(flags);
  // A database's URL may hold a password.
  return {flags, [self, flags, &where] {
            return self->Run(where, flags.CommandLine(
                                        {"--data", "--database", "--coordinator", "--token-file"}));
          }};
}

}  // namespace tabiya
