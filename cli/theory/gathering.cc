#include "cli/theory/gathering.h"

#include <iostream>
#include <set>

#include "cli/game_flags.h"
#include "cli/output/text.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya::theory {
namespace {

constexpr const char* kRuleSet = "chessplus";

template <typename Games>
void Fill(Games& spec, uint64_t games, uint64_t seed, const v1::Player& first,
          const v1::Player& second) {
  spec.set_rule_set(kRuleSet);
  spec.set_games(games);
  spec.set_seed(seed);
  *spec.mutable_settings()->mutable_white() = first;
  *spec.mutable_settings()->mutable_black() = second;
  *spec.mutable_settings()->mutable_adjudication() = UsualAdjudication();
}

// Returns the run's summary.
absl::StatusOr<v1::Summary> ForEachGame(
    Gathering& gathering, v1::RunSpec spec,
    const std::function<void(const v1::Game&, const Position& end)>& visit) {
  spec.set_engine(gathering.engine);
  TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::Run> run,
                          RunToEnd(gathering.service, gathering.work, spec));
  if (!run) return absl::CancelledError("the games were interrupted");
  gathering.engine = run->spec().engine();
  const Client client(gathering.service.link());
  const RuleSet rule_set = RuleSet::Parse(kRuleSet).value();
  TABIYA_RETURN_IF_ERROR(client.Export(run->run(), [&](const v1::ExportResponse& records) {
    for (const v1::Game& game : records.games())
      visit(game, Position::FromSteps(rule_set, game.fen(), game.result().steps()).value());
    return true;
  }));
  return client.Summarize(run->run());
}

absl::StatusOr<Arm> RunArm(Gathering& gathering, const std::string& habit, uint64_t games,
                           uint64_t seed) {
  Arm arm;
  TABIYA_ASSIGN_OR_RETURN(arm.habit, HabitNamed(habit));
  std::cerr << "Playing " << Grouped(static_cast<int64_t>(games)) << " games held to " << habit
            << ".\n";
  v1::Player held = gathering.player;
  held.set_habit(habit);
  v1::RunSpec spec;
  Fill(*spec.mutable_match(), games, seed, held, gathering.player);
  TABIYA_ASSIGN_OR_RETURN(
      const v1::Summary summary,
      ForEachGame(gathering, spec, [&](const v1::Game& game, const Position& end) {
        arm.broken += Breaks(end, game.swapped() ? kBlack : kWhite, *arm.habit) ? 1 : 0;
      }));
  arm.games = summary.match().games();
  arm.distinct = summary.distinct_games();
  std::ranges::copy(summary.match().pairs_by_points(), arm.pairs.begin());
  return arm;
}

}  // namespace

absl::StatusOr<std::vector<Game>> Gathering::PlayFreely(const std::string& book_hash,
                                                        uint64_t games) {
  std::cerr << "Playing " << Grouped(static_cast<int64_t>(games)) << " free games.\n";
  v1::Player with_book = player;
  with_book.set_book(book_hash);
  v1::RunSpec spec;
  Fill(*spec.mutable_selfplay(), games, seed, with_book, with_book);
  std::vector<Game> played;
  const auto keep = [&](const v1::Game& game, const Position& end) {
    played.push_back(GameOf(end, static_cast<int>(game.result().white_points())));
  };
  TABIYA_RETURN_IF_ERROR(ForEachGame(*this, spec, keep).status());
  return played;
}

absl::StatusOr<std::vector<Experiment>> Gathering::RunExperiments(uint64_t games) {
  std::vector<Experiment> experiments;
  // Each arm has seeds of its own, so that the arms are independent.
  uint64_t arms = 0;
  for (const Guideline& guideline : kGuidelines) {
    Experiment& experiment = experiments.emplace_back(Experiment{guideline.topic});
    TABIYA_ASSIGN_OR_RETURN(experiment.held, RunArm(*this, guideline.habit, games, seed + ++arms));
    TABIYA_ASSIGN_OR_RETURN(experiment.opposite,
                            RunArm(*this, guideline.opposite, games, seed + ++arms));
  }
  return experiments;
}

absl::StatusOr<std::vector<Game>> ReadGames(InputFiles& input, int64_t& refused) {
  const auto points = [&]() -> std::optional<int> {
    const Record& record = input.last();
    if (const std::optional<int> written = record.game.WhitePoints()) return written;
    const std::optional<Outcome> ending = record.position->Ending();
    return ending ? std::optional(ending->white_points) : std::nullopt;
  };
  input.AdmitBy([&](const Position& end) {
    const absl::Status whole = CheckIsWholeGame(end);
    return !whole.ok() || points() ? whole : Invalid("the game has no result");
  });
  std::vector<Game> games;
  while (true) {
    TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::InputPosition> next, input.Next());
    if (!next) return games;
    if (next->error().empty()) {
      games.push_back(GameOf(*input.last().position, *points()));
    } else {
      ++refused;
    }
  }
}

void DropRepeats(std::vector<Game>& games) {
  std::set<std::pair<uint64_t, int>> seen;
  std::erase_if(games, [&](const Game& game) {
    return !seen.emplace(game.digest, game.white_points).second;
  });
}

}  // namespace tabiya::theory
