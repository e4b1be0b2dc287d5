#include "features/books/command/grow.h"

#include <iostream>

#include "base/status.h"
#include "client/input_files.h"
#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/output/books.h"
#include "features/books/plan/settings.h"
#include "proto/engine_name.h"
#include "proto/enums.h"
#include "proto/jobs.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct Grow {
  bool refresh = false;
  std::string name;
  PositionFlags line;
  std::string engine = kOwnEngineName;
  std::string repertoire;
  std::string towards = "both";
  std::vector<std::string> game_files;
  std::string encoding = ReadingFlags().encoding;
  std::optional<uint64_t> depth, ply = 20;
  std::optional<uint64_t> positions, nodes, width, round = kDefaultRound, played = 100,
                                                   games = kDefaultBookGames, game_nodes, seed = 0;
  RunFlags run;

  void Declare(Flags& flags, Where& where) {
    flags.Text("NAME", name, "", "The book");
    flags.Require("NAME");
    flags.Count("--positions", positions, 1, book::kMaxPositions,
                refresh ? "How many to search again; all unless given"
                        : "The size that the book is to have");
    if (!refresh) flags.Require("--positions");
    line.Declare(flags);
    flags.Count("--nodes", nodes, 1, kMaxNodes, "For each search; as last time, or at first 100k");
    flags.Count("--width", width, 1, kMaxWidth,
                "The centipawns that a line may concede for each step by which it is shorter; as "
                "last time, or at first 10");
    flags.Choice("--repertoire", repertoire, {"white", "black"}, "Grow only what this side needs");
    if (!refresh) DeclareDirection(flags);
    flags.Count("--round", round, 1, kLargestRound,
                "Positions planned at a time; twice the cluster's threads keeps it busy");
    flags.Count("--played-positions", played, 0, kMaxPlayedPositions,
                "Last, play games from this many of the most important positions");
    flags.Count("--games", games, 0, kMaxBookGames, "From each of them");
    flags.Count("--game-nodes", game_nodes, 1, kMaxNodes,
                "For each step of those games, and of a sparring partner; a fiftieth of --nodes "
                "unless given");
    flags.Count("--seed", seed, 0, UINT64_MAX, "Of those games, and of sparring");
    DeclareEngine(flags, engine);
    run.Declare(flags, {"table", "json", "csv"});
    where.Declare(flags);
  }

  void DeclareDirection(Flags& flags) {
    flags.Choice("--towards", towards, {"both", "best", "likely", "main", "sparring"},
                 "Add the best steps, the likely ones, both, just the ten main lines, or what an "
                 "engine with --game-nodes plays against the book");
    flags.Count("--depth", depth, 1, kMaxStepsFollowed,
                "With --towards main: stop at so many steps; 16 unless given");
    flags.Repeated("--games-from", game_files, "FILE",
                   "Put the openings of these games in, and grow around them");
    flags.Count("--ply", ply, 1, kMaxStepsFollowed, "How many steps of each of those games");
    flags.Text("--encoding", encoding, "NAME", "Of files with no byte-order mark");
  }

  // Says whether every game could be used.
  absl::StatusOr<bool> ReadGames(const Position& start, v1::Grow& grow) const {
    if (game_files.empty()) return true;
    TABIYA_ASSIGN_OR_RETURN(
        const std::unique_ptr<InputFiles> input,
        InputFiles::Open(game_files, {.rule_set = start.rule_set(), .encoding = encoding}));
    input->AdmitBy([&](const Position& game) {
      if (game.rule_set() != start.rule_set())
        return Invalid("the game is of ", game.rule_set().name(), ", and the book of ",
                       start.rule_set().name());
      if (game.Start().Key() != start.Key())
        return Invalid("the game does not begin at ", start.Fen());
      return absl::OkStatus();
    });
    bool all = true;
    while (true) {
      TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::InputPosition> game, input->Next());
      if (!game) break;
      all = all && game->error().empty();
      if (!game->error().empty()) continue;
      const std::span<const Step> steps = input->last().position->history();
      grow.add_games_from(start.Text(steps.first(std::min<size_t>(steps.size(), *ply))));
      TABIYA_RETURN_IF_ERROR(
          CheckLimit("the games to follow", grow.games_from_size(), kMaxGamesFollowed));
    }
    if (grow.games_from().empty())
      return Invalid("the files hold no game that the book can follow");
    return all;
  }

  v1::RunSpec Spec(const Position& position) const {
    v1::RunSpec spec;
    spec.set_engine(engine);
    v1::Grow& grow = *spec.mutable_grow();
    grow.set_book(name);
    SetPosition(position, grow);
    grow.set_nodes(nodes.value_or(0));
    grow.set_width(width.value_or(0));
    if (!repertoire.empty()) grow.set_repertoire(ValueNamed<v1::Colour>(repertoire).value());
    grow.set_refresh(refresh);
    if (towards != "both") grow.set_towards(ValueNamed<v1::Grow::Towards>(towards).value());
    grow.set_depth(depth.value_or(0));
    grow.set_round(*round);
    grow.set_played_positions(*games == 0 ? 0 : *played);
    grow.set_games(*games);
    grow.set_game_nodes(game_nodes.value_or(0));
    grow.set_seed(*seed);
    return spec;
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (NamedBook::IsFile(name))
      return Invalid("only a stored book grows; first run tabiya book import NAME ", name);
    TABIYA_RETURN_IF_ERROR(CheckBookName(name));
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kCreate));
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(name, session->client()));
    const absl::StatusOr<v1::BookPage> root = book.Page();
    if (refresh || !absl::IsNotFound(root.status())) TABIYA_RETURN_IF_ERROR(root.status());
    const v1::BookInfo before = root.ok() ? root->book() : v1::BookInfo();
    TABIYA_ASSIGN_OR_RETURN(
        const Position position,
        root.ok() ? PositionIn(before.rule_set(), before.fen(), line) : line.ToPosition());
    v1::RunSpec spec = Spec(position);
    TABIYA_ASSIGN_OR_RETURN(const bool all_read, ReadGames(position.Start(), *spec.mutable_grow()));
    spec.mutable_grow()->set_positions(positions.value_or(before.positions()));
    if (!refresh && std::cmp_less(*positions, before.positions())) {
      std::cerr << "warning: the book already has " << Grouped(before.positions())
                << " positions, and --positions is the size of the whole book\n";
    }
    if (const auto last = static_cast<int64_t>(spec.grow().played_positions()); last > 0) {
      std::cerr << "The last " << Grouped(last) << " of the count are the main positions' games, "
                << Grouped(static_cast<int64_t>(*games))
                << " each, which can take longer than the rest; --games 0 plays none.\n";
    }
    const absl::StatusOr<Exit> exit =
        SubmitAndFollow(*session, run, spec, NoPositions,
                        [&](const Client& /*client*/, const v1::Run& /*run*/) -> absl::Status {
                          TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, book.Page());
                          PrintBooks({page.book()}, run.format);
                          return absl::OkStatus();
                        });
    return exit.ok() && *exit == Exit::kDone && !all_read ? Exit::kSomeRefused : exit;
  }
};

Command DeclaredGrowth(Flags flags, Where& where, bool refresh) {
  const auto self = std::make_shared<Grow>();
  self->refresh = refresh;
  self->Declare(flags, where);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace

absl::StatusOr<Exit> RefreshBook(const Where& where, const std::string& name, uint64_t nodes,
                                 const RunFlags& run) {
  return Grow{.refresh = true, .name = name, .nodes = nodes, .games = 0, .run = run}.Run(where);
}

Command GrowBookCommand(Flags& book, Where& where) {
  return DeclaredGrowth(
      book.Subcommand("grow", "Make a book, or add its most important lines",
                      "tabiya book grow mine --variant chessplus --positions 1000"),
      where, /*refresh=*/false);
}

Command RefreshBookCommand(Flags& book, Where& where) {
  return DeclaredGrowth(
      book.Subcommand("refresh",
                      "Search a book again with another engine or budget, important lines first",
                      "tabiya book refresh mine --nodes 1M --positions 200"),
      where, /*refresh=*/true);
}

}  // namespace tabiya
