#include "features/games/command/flags.h"

#include "base/lines.h"
#include "base/status.h"
#include "features/books/command/named_book.h"
#include "features/games/output/games.h"
#include "features/games/plan/spec.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint64_t kDefaultNodes = 10'000;
constexpr uint32_t kOpeningDiversity = 40;

// Puts hashes in place of the words by which the user named books.
absl::Status PinBooks(const Client& client, const RuleSet& rule_set, v1::GameSettings& settings) {
  std::map<std::string, std::string> hashes = {{"", ""}};
  for (v1::Player* player : {settings.mutable_white(), settings.mutable_black()}) {
    if (!hashes.contains(player->book())) {
      TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(player->book(), client));
      TABIYA_ASSIGN_OR_RETURN(hashes[player->book()], book.KeepForPlayers(client, rule_set));
    }
    player->set_book(hashes[player->book()]);
  }
  return absl::OkStatus();
}

}  // namespace

void GameFlags::Declare(Flags& flags, Where& where) {
  start.Declare(flags);
  flags.Text("--openings", openings, "FILE",
             "Start from these positions in turn; chess960 otherwise draws its arrays");
  flags.Count("--games", games, 1, kMaxGames,
              games ? "How many to play"
                    : "How many to play: 200, or with --sprt at most 20k, unless given");
  flags.Count("--nodes", nodes, 1, kMaxNodes, "For each step; 10k unless another limit is given");
  DeclareSoftNodes(flags, soft_nodes);
  flags.Count("--depth", depth, 1, kMaxDepth, "For each step");
  flags.Text(
      "--clock", clock, "TIME",
      "Seconds, as 2+0.02 with an increment or 60d1 with a Bronstein delay; not reproducible");
  flags.Text("--book", book, "BOOK", "Play from this stored book or book file while it lasts");
  flags.Count("--seed", seed, 0, UINT64_MAX, "The same seed gives the same games");
  flags.Count("--diversity", diversity, 0, kMaxDiversity,
              "Choose among steps within this many centipawns of the best");
  flags.Count("--opening-turns", opening_turns, 0, kMaxGameTurns,
              "Have a shallow, varied search play this many turns first");
  flags.Count("--opening-diversity", opening_diversity, 0, kMaxDiversity,
              "The diversity of those turns; 40 unless given");
  flags.Count("--opening-nodes", opening_nodes, 1, kMaxStepNodes,
              "Search each step of the opening with the shipped net and this many nodes");
  flags.Count("--max-turns", max_turns, 1, kMaxGameTurns,
              "Cut a game short after this many turns of either side");
  flags.Switch("--adjudicate", adjudicate, "End games that both sides think won or dead drawn");
  reading.Declare(flags);
  run.Declare(flags, {"table", "json", "csv", "pgn"});
  where.Declare(flags);
}

absl::StatusOr<v1::Player> GameFlags::Player() const {
  v1::Player player;
  player.set_nodes(nodes.value_or(soft_nodes || depth || !clock.empty() ? 0 : kDefaultNodes));
  player.set_soft_nodes(soft_nodes.value_or(0));
  player.set_depth(depth.value_or(0));
  player.set_diversity(diversity.value_or(0));
  player.set_book(ValidUtf8(book));
  if (clock.empty()) return player;
  TABIYA_ASSIGN_OR_RETURN(*player.mutable_clock(), ParseClock(clock));
  return player;
}

v1::GameSettings GameFlags::Settings(v1::Player white, v1::Player black, bool must_vary) const {
  v1::GameSettings settings;
  // Opening turns would take the place of a book or a habit, so diversity varies those games.
  if (!(white.book() + black.book() + white.habit() + black.habit()).empty()) {
    must_vary = false;
    if (!diversity && white.diversity() + black.diversity() == 0) {
      white.set_diversity(kDefaultDiversity);
      black.set_diversity(kDefaultDiversity);
    }
  }
  *settings.mutable_white() = std::move(white);
  *settings.mutable_black() = std::move(black);
  settings.set_max_turns(*max_turns);
  settings.mutable_opening()->set_turns(
      opening_turns.value_or(must_vary && openings.empty() ? kDefaultOpeningTurns : 0));
  settings.mutable_opening()->set_diversity(opening_diversity.value_or(kOpeningDiversity));
  settings.mutable_opening()->set_nodes(opening_nodes.value_or(0));
  if (adjudicate) *settings.mutable_adjudication() = DefaultAdjudication();
  return settings;
}

absl::StatusOr<Exit> GameFlags::Play(
    const Where& where, const std::function<v1::RunSpec(const RuleSet&)>& make_spec) const {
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
  v1::RunSpec spec = make_spec(rule_set);
  TABIYA_RETURN_IF_ERROR(Completed(GameSettingsOf(spec), rule_set).status());
  TABIYA_ASSIGN_OR_RETURN(
      const auto input,
      InputFiles::Open(openings.empty() ? std::vector<std::string>() : std::vector{openings},
                       options, std::move(given)));
  // The coordinator refuses the same openings, but only counts them.
  input->AdmitBy([&](const Position& opening) { return CheckOpening(opening, rule_set); });
  bool any = false;
  const auto next = [&]() -> absl::StatusOr<std::optional<v1::InputPosition>> {
    TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> opening, input->Next());
    any = any || opening;
    if (!any && !openings.empty()) return Invalid(openings, ": there is no opening to start from");
    return opening;
  };
  TABIYA_ASSIGN_OR_RETURN(const auto session, Session::Open(where, IfAbsent::kCreate));
  TABIYA_RETURN_IF_ERROR(PinBooks(session->client(), rule_set, MutableSettingsOf(spec)));
  return SubmitAndFollow(*session, run, spec, next, [&](const Client& client, const v1::Run& done) {
    return run.format == "pgn" ? PrintGames(client, done, run.format)
                               : PrintGamesSummary(client, done, run.format);
  });
}

}  // namespace tabiya
