#include "features/studies/command/cost.h"

#include <algorithm>
#include <ctime>

#include "absl/time/time.h"
#include "base/status.h"
#include "engine/play/game.h"
#include "proto/games.h"

namespace tabiya::study {
namespace {

constexpr uint64_t kTrialNodes = 400;
constexpr int kMaxTrialGames = 8;
constexpr int kTrialGamesInAll = 40;

// Other work on the machine does not count.
double ThreadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return absl::ToDoubleSeconds(absl::DurationFromTimespec(now));
}

absl::StatusOr<double> SecondsFor(const v1::StudyCost::Part& part, int games) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(part.rule_set()));
  const Player player{.nodes = kTrialNodes, .diversity = kDefaultDiversity};
  double searches = 0;
  double turns = 0;
  double outcomes = 0;  // Of chance.
  const double start = ThreadSeconds();
  for (uint64_t seed = 0; seed < static_cast<uint64_t>(games); ++seed) {
    TABIYA_ASSIGN_OR_RETURN(Position position,
                            Position::FromFen(rule_set, DrawnStart(part.rule_set(), seed)));
    OwnEngine white(player.TableKibibytes());
    OwnEngine black(player.TableKibibytes());
    TABIYA_ASSIGN_OR_RETURN(
        const PlayedGame game,
        PlayGame(position, {{player, player}, seed, kDefaultMaxTurns}, {&white, &black}));
    turns += game.turns;
    for (Step step : game.steps) {
      const bool chosen = position.ToAct() != Actor::kChance;
      searches += chosen ? 1 : 0;
      outcomes += chosen ? 0 : static_cast<double>(position.Steps().size());
      position.Play(step);
    }
  }
  const double for_a_node = (ThreadSeconds() - start) / searches / kTrialNodes;
  return for_a_node * ((part.step_nodes() * searches + part.luck_nodes() * outcomes) / games +
                       part.opening_nodes() * searches / turns + part.search_nodes());
}

}  // namespace

absl::StatusOr<double> SecondsFor(const v1::StudyCost& cost) {
  const int games =
      std::clamp(kTrialGamesInAll / std::max(cost.parts_size(), 1), 1, kMaxTrialGames);
  double seconds = 0;
  for (const v1::StudyCost::Part& part : cost.parts()) {
    if (part.games() == part.stored_games()) continue;
    TABIYA_ASSIGN_OR_RETURN(const double more, SecondsFor(part, games));
    seconds += more;
  }
  return seconds;
}

}  // namespace tabiya::study
