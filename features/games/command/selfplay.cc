#include <algorithm>
#include <array>

#include "base/status.h"
#include "features/games/command/commands.h"
#include "features/games/command/flags.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

struct SideFlags {
  std::optional<uint64_t> nodes, diversity;
  std::string assumes, book, habit;

  void Declare(Flags& flags, const std::string& side, const std::string& name) {
    flags.Count("--" + side + "-nodes", nodes, 1, kMaxNodes, name + "'s own budget");
    flags.Count("--" + side + "-diversity", diversity, 0, kMaxDiversity, name + "'s own diversity");
    flags.Text("--" + side + "-book", book, "BOOK", name + "'s own book");
    flags.Text("--" + side + "-habit", habit, "NAME",
               "In chessplus: hold " + name + " to a rule of thumb, such as king-early");
    flags.Text("--" + side + "-assumes", assumes, "RULE_SET",
               "In delay: " + name + " looks ahead as if these rules held");
  }

  bool HasVariety() const { return diversity || !book.empty() || !habit.empty(); }

  v1::Player AppliedTo(v1::Player player) const {
    player.set_nodes(nodes.value_or(player.nodes()));
    player.set_diversity(diversity.value_or(player.diversity()));
    player.set_assumed_rule_set(assumes);
    if (!book.empty()) player.set_book(book);
    player.set_habit(habit);
    return player;
  }
};

struct SelfPlay {
  GameFlags game;
  std::string engine = kOwnEngineName;
  std::array<SideFlags, 2> sides;

  // Whether the user has said where games start, or how they are to vary.
  bool HasVariety() const {
    return game.diversity || game.opening_turns || game.opening_diversity ||
           !(game.start.fen + game.start.moves + game.openings + game.book).empty() ||
           std::ranges::any_of(sides, &SideFlags::HasVariety);
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(v1::Player player, game.Player());
    player.set_diversity(game.diversity.value_or(HasVariety() ? kDefaultDiversity : 0));
    v1::RunSpec spec;
    spec.set_engine(engine);
    v1::SelfPlay& play = *spec.mutable_selfplay();
    play.set_games(*game.games);
    play.set_seed(*game.seed);
    *play.mutable_settings() =
        game.Settings(sides[kWhite].AppliedTo(player), sides[kBlack].AppliedTo(player),
                      /*must_vary=*/IsOutside(engine));
    if (!HasVariety()) {
      *play.mutable_settings()->mutable_opening() =
          UsualOpenings(kDefaultOpeningTurns, game.opening_nodes.value_or(kDefaultOpeningNodes));
    }
    return game.Play(where, [&](const RuleSet& rule_set) {
      play.set_rule_set(rule_set.name());
      return spec;
    });
  }
};

}  // namespace

Command SelfPlayCommand(Flags& program, Where& where) {
  Flags flags =
      program.Subcommand("selfplay", "Play games of an engine against itself, and store them",
                         "tabiya selfplay --variant chessplus --games 1000 --nodes 2000");
  const auto self = std::make_shared<SelfPlay>();
  DeclareEngine(flags, self->engine);
  self->sides[kWhite].Declare(flags, "white", "White");
  self->sides[kBlack].Declare(flags, "black", "Black");
  self->game.Declare(flags, where);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
