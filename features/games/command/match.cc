#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "features/games/command/commands.h"
#include "features/games/command/flags.h"
#include "features/games/plan/spec.h"
#include "proto/engine_name.h"

namespace tabiya {
namespace {

constexpr uint64_t kDefaultGames = 200;
constexpr uint64_t kMaxTestGames = 20'000;

// Takes the options that are a player's and not an engine's out of `text`. A player with a limit of
// its own has none of the common ones.
absl::StatusOr<v1::Player> PlayerOf(const std::string& text, const v1::Player& common) {
  TABIYA_ASSIGN_OR_RETURN(EngineName engine, EngineName::Parse(text));
  v1::Player player;
  player.set_diversity(common.diversity());
  player.set_book(common.book());
  for (const auto& [option, value] : std::exchange(engine.options, {})) {
    const std::string key = absl::AsciiStrToLower(option);
    if (key == "clock") {
      TABIYA_ASSIGN_OR_RETURN(*player.mutable_clock(), ParseClock(value));
    } else if (key == "book") {
      player.set_book(value);
    } else if (key == "habit") {
      player.set_habit(value);
    } else if (key == "nodes" || key == "soft_nodes" || key == "depth" || key == "threads" ||
               key == "diversity") {
      const std::optional<uint64_t> count = ParseCount(value);
      if (!count || (!key.ends_with("nodes") && *count > UINT32_MAX))
        return Invalid(option, " needs a whole number, not ", Quoted(value));
      if (key == "nodes") player.set_nodes(*count);
      if (key == "soft_nodes") player.set_soft_nodes(*count);
      if (key == "depth") player.set_depth(*count);
      if (key == "threads") player.set_threads(*count);
      if (key == "diversity") player.set_diversity(*count);
    } else {
      engine.options[option] = value;
    }
  }
  if (player.nodes() == 0 && player.soft_nodes() == 0 && player.depth() == 0 &&
      !player.has_clock()) {
    player.set_nodes(common.nodes());
    player.set_soft_nodes(common.soft_nodes());
    player.set_depth(common.depth());
    if (common.has_clock()) *player.mutable_clock() = common.clock();
  }
  player.set_engine(engine.Text());
  return player;
}

struct Match {
  GameFlags game{.games = std::nullopt};
  std::vector<std::string> engines;
  std::string sprt;
  std::optional<double> alpha = kDefaultRisk, beta = kDefaultRisk;
  std::optional<uint64_t> round_pairs = kDefaultRoundPairs;

  absl::StatusOr<v1::Sprt> Test() const {
    const std::vector<std::string> bounds = absl::StrSplit(sprt, ',');
    double elo0 = 0;
    double elo1 = 0;
    if (bounds.size() != 2 || !absl::SimpleAtod(bounds[0], &elo0) ||
        !absl::SimpleAtod(bounds[1], &elo1))
      return Invalid("--sprt takes two leads in Elo, as in 0,10; not ", Quoted(sprt));
    v1::Sprt test;
    test.set_elo0(elo0);
    test.set_elo1(elo1);
    test.set_alpha(*alpha);
    test.set_beta(*beta);
    test.set_round_pairs(*round_pairs);
    return test;
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (engines.size() != 2)
      return Invalid("name both players, as in: --engine tabiya --engine tabiya:net=classical");
    TABIYA_ASSIGN_OR_RETURN(const v1::Player common, game.Player());
    v1::RunSpec spec;
    v1::Match& match = *spec.mutable_match();
    match.set_games(game.games.value_or(sprt.empty() ? kDefaultGames : kMaxTestGames));
    match.set_seed(*game.seed);
    TABIYA_ASSIGN_OR_RETURN(const v1::Player first, PlayerOf(engines[0], common));
    TABIYA_ASSIGN_OR_RETURN(const v1::Player second, PlayerOf(engines[1], common));
    *match.mutable_settings() = game.Settings(first, second, /*must_vary=*/true);
    if (!sprt.empty()) {
      TABIYA_ASSIGN_OR_RETURN(*match.mutable_sprt(), Test());
    }
    return game.Play(where, [&](const RuleSet& rule_set) {
      match.set_rule_set(rule_set.name());
      return spec;
    });
  }
};

}  // namespace

Command MatchCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "match", "Play pairs of games between two engines, for their difference in Elo",
      "tabiya match --engine tabiya --engine tabiya:net=classical --nodes 5k --games 200");
  const auto self = std::make_shared<Match>();
  flags.Repeated(
      "--engine", self->engines, "NAME",
      "Twice. After a colon: the engine's options, and its own nodes, soft_nodes, depth, clock, "
      "threads, diversity, book or habit");
  flags.Text("--sprt", self->sprt, "ELO0,ELO1",
             "Stop once the first player's lead looks like the one or the other; in logistic Elo, "
             "where fishtest's bounds are normalised");
  flags.Number("--alpha", self->alpha, 1e-6, 0.49, "The test's chance of a wrong pass");
  flags.Number("--beta", self->beta, 1e-6, 0.49, "The test's chance of a wrong failure");
  flags.Count("--round-pairs", self->round_pairs, 1, kMaxRoundPairs,
              "Look at the test after each round of this many pairs");
  self->game.Declare(flags, where);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
