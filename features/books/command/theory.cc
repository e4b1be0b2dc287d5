#include "features/books/plan/theory.h"

#include "base/lines.h"
#include "client/follow.h"
#include "client/input_files.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn_writer.h"
#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/output/theory/report.h"
#include "features/books/theory/entering.h"

namespace tabiya {
namespace {

// Says the result as the coordinator takes it.
std::string ResultOperation(const PgnGame& game) {
  const std::optional<int> points = game.WhitePoints();
  return points ? FormatOperations({{"c9", QuoteText(PgnResult(*points))}}) : "";
}

struct Theory {
  std::string word;
  std::vector<std::string> files;
  std::string encoding = ReadingFlags().encoding;
  std::string engine = kOwnEngineName;
  std::optional<uint64_t> games = 1000, experiment_games, nodes = kDefaultTheoryNodes,
                          diversity = 15, seed = 0;
  RunFlags run{.format = "markdown"};

  absl::StatusOr<v1::RunSpec> Spec(const Client& client) const {
    v1::RunSpec spec;
    spec.set_engine(engine);
    v1::Theory& theory = *spec.mutable_theory();
    theory.set_book(ValidUtf8(word));
    theory.set_games(*games);
    theory.set_experiment_games(experiment_games.value_or(files.empty() ? 200 : 0));
    theory.set_nodes(*nodes);
    theory.set_diversity(*diversity);
    theory.set_seed(*seed);
    if (!NamedBook::IsFile(word)) return spec;
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, client));
    TABIYA_ASSIGN_OR_RETURN(const book::Graph* graph, book.Whole());
    TABIYA_ASSIGN_OR_RETURN(*theory.mutable_book_file(),
                            book.KeepForPlayers(client, graph->header().rule_set));
    return spec;
  }

  absl::StatusOr<Exit> Run(const Where& where, const std::string& command) const {
    if (IsOutside(engine)) return Invalid("an outside engine does not play chessplus; use tabiya");
    if (experiment_games.value_or(0) % 2 != 0)
      return Invalid("--experiment-games are in pairs; give an even number");
    TABIYA_ASSIGN_OR_RETURN(
        const std::unique_ptr<InputFiles> input,
        InputFiles::Open(files, {.rule_set = theory::ChessPlus(), .encoding = encoding}));
    input->KeepAllSteps();
    // The coordinator refuses the same games, but only counts them.
    input->AdmitBy([&](const Position& end) {
      v1::InputPosition game;
      game.set_operations(ResultOperation(input->last().game));
      return PointsOfGivenGame(game, end).status();
    });
    bool any = files.empty();
    const auto next = [&]() -> absl::StatusOr<std::optional<v1::InputPosition>> {
      TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> game, input->Next());
      if (!game && !any) return Invalid("the files hold no whole game of chessplus");
      any = true;
      if (game) game->set_operations(ResultOperation(input->last().game));
      return game;
    };
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kCreate));
    TABIYA_ASSIGN_OR_RETURN(const v1::RunSpec spec, Spec(session->client()));
    return SubmitAndFollow(
        *session, run, spec, next, [&](const Client& client, const v1::Run& done) {
          // A report on some of the games would pass for the whole.
          return done.failed() > 0 ? absl::OkStatus()
                                   : theory::PrintTheory(client, done, run.format, command);
        });
  }
};

}  // namespace

Command TheoryCommand(Flags& book, Where& where) {
  Flags flags = book.Subcommand(
      "theory", "Write guidelines for entering pieces, from a Chess+ book and games",
      "tabiya book theory books/chessplus.book --format html > theory.html");
  const auto self = std::make_shared<Theory>();
  NamedBook::Declare(flags, self->word);
  flags.Choice("--format", self->run.format, {"markdown", "html", "json", "csv"},
               "The report; or in json and csv, the effects alone");
  flags.Count("--games", self->games, 1, kMaxTheoryGames, "Free games to play");
  flags.Repeated("--pgn", self->files, "FILE", "Take the free games from this file instead");
  flags.Text("--encoding", self->encoding, "NAME", "Of files with no byte-order mark");
  flags.Count("--experiment-games", self->experiment_games, 0, kMaxTheoryGames,
              "For each of the ten held players: 200, or with --pgn none, unless given");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each step");
  flags.Count("--diversity", self->diversity, 1, kMaxDiversity,
              "Choose among steps within this many centipawns of the best");
  flags.Count("--seed", self->seed, 0, INT64_MAX, "The same seed gives the same games");
  DeclareEngine(flags, self->engine);
  self->run.work.Declare(flags);
  self->run.DeclareDetach(flags);
  where.Declare(flags);
  // A database's URL may hold a password.
  return {flags, [self, flags, &where] {
            return self->Run(where, flags.CommandLine(
                                        {"--data", "--database", "--coordinator", "--token-file"}));
          }};
}

}  // namespace tabiya
