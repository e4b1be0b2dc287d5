#include "engine/play/game.h"

#include <algorithm>

#include "base/status.h"
#include "engine/play/dice.h"
#include "engine/rules/flag_fall.h"
#include "engine/search/search.h"

namespace tabiya {
namespace {

// A player keeps its transposition table through a game, so it gets room for this many steps'
// searches.
constexpr uint64_t kStepsRemembered = 4;
constexpr uint64_t kOpeningNodes = 400;
// For the size of a table: a usual speed, the share of a clock that a step gets, and the nodes of a
// search that has only a depth.
constexpr uint64_t kNodesPerMillisecond = 2000;
constexpr int kStepsPerClock = 10;
constexpr uint64_t kNodesOfDepth = 250'000;

// Keeps the record, rolls the dice and calls the end: all that playing and replaying share.
class Referee {
 public:
  Referee(Position start, const GameSettings& settings)
      : position_(std::move(start)),
        settings_(settings),
        first_turn_(position_.board().TurnIndex()),
        dice_(Mix(settings.seed)),
        game_{.digest = position_.Key()} {}

  const Position& position() const { return position_; }
  const PlayedGame& game() const { return game_; }

  bool CallEnd() {
    game_.turns = position_.board().TurnIndex() - first_turn_;
    const auto end = [&](const char* reason, int white_points) {
      game_.reason = reason;
      game_.white_points = white_points;
      return true;
    };
    if (const std::optional<Outcome> outcome = position_.Ending())
      return end(NameOf(outcome->reason), outcome->white_points);
    if (!position_.AtTurnStart()) return false;
    const Adjudication& rule = settings_.adjudication;
    if (rule.steps > 0 && std::ssize(game_.scores) >= rule.steps) {
      const auto [least, most] =
          std::minmax_element(game_.scores.end() - rule.steps, game_.scores.end());
      if (*least >= rule.win_score) return end(kAdjudicatedWin, PointsForWin(kWhite));
      if (*most <= -rule.win_score) return end(kAdjudicatedWin, PointsForWin(kBlack));
      if (game_.turns >= rule.draw_turn && std::max(-*least, *most) <= rule.draw_score)
        return end(kAdjudicatedDraw, kDrawPoints);
    }
    return game_.turns >= settings_.max_turns && end(kLengthLimit, kDrawPoints);
  }

  bool IsInOpening() const {
    return game_.steps.size() < settings_.opening.steps.size() ||
           game_.turns < given_turns_ + settings_.opening.turns;
  }

  // The next step, if it is no player's to choose.
  std::optional<Step> FixedStep() {
    if (game_.steps.size() < settings_.opening.steps.size())
      return settings_.opening.steps[game_.steps.size()];
    if (position_.ToAct() == Actor::kChance) return Roll(position_, dice_);
    return std::nullopt;
  }

  // Ends the game on time, if the actor has a clock that could have run out.
  bool CallFlag() {
    const Actor actor = position_.ToAct();
    if (actor == Actor::kChance || IsInOpening() ||
        !settings_.players[static_cast<int>(actor)].clock)
      return false;
    game_.reason = kTimeForfeit;
    game_.white_points = PointsAtFlagFall(position_, static_cast<Color>(actor));
    return true;
  }

  Score LastScore() const { return game_.scores.empty() ? 0 : game_.scores.back(); }

  void Play(Step step, Score score) {
    position_.Play(step);
    game_.digest = IsInOpening() ? position_.Key() : Combine(game_.digest, step.bits());
    game_.steps.push_back(step);
    game_.scores.push_back(score);
    if (game_.steps.size() <= settings_.opening.steps.size())
      given_turns_ = position_.board().TurnIndex() - first_turn_;
  }

 private:
  // White's.
  int PointsForWin(Color winner) const {
    return Outcome::Win(winner, Reason::kCheckmate, position_.WinPoints()).white_points;
  }

  Position position_;
  const GameSettings& settings_;
  const int first_turn_;
  int given_turns_ = 0;
  Random dice_;
  PlayedGame game_;
};

}  // namespace

uint64_t Player::TableKibibytes() const {
  uint64_t usual = nodes != UINT64_MAX || clock ? nodes : kNodesOfDepth;
  usual = std::min(usual, soft_nodes);
  if (clock) {
    const auto time = clock->base / kStepsPerClock + clock->increment + clock->delay;
    usual = std::min(usual, kNodesPerMillisecond * time.count() * threads);
  }
  return TableKibibytesFor(kStepsRemembered * usual);
}

absl::StatusOr<PlayedGame> PlayGame(Position position, const GameSettings& settings,
                                    const std::array<Engine*, 2>& engines, StopToken* stop_token) {
  Referee referee(std::move(position), settings);
  const Opening& opening = settings.opening;
  const Player opening_player{opening.nodes > 0 ? opening.nodes : kOpeningNodes, opening.diversity};
  std::optional<OwnEngine> opener;
  if (opening.turns > 0 || !opening.steps.empty()) {
    opener.emplace(TableKibibytesFor(opening_player.nodes),
                   opening.nodes > 0 ? NetChoice() : NetChoice(nullptr));
  }
  std::array clocks = {Clock(settings.players[kWhite].clock.value_or(TimeControl())),
                       Clock(settings.players[kBlack].clock.value_or(TimeControl()))};
  while (!referee.CallEnd() && (stop_token == nullptr || stop_token->GoOn())) {
    const Actor actor = referee.position().ToAct();
    const std::optional<Step> fixed = referee.FixedStep();
    if (actor == Actor::kChance) {
      referee.Play(fixed.value(), referee.LastScore());
      continue;
    }

    const auto side = static_cast<Color>(actor);
    const Player& player = referee.IsInOpening() ? opening_player : settings.players[side];
    SearchRequest request{.nodes = player.nodes,
                          .depth = player.depth,
                          .tether = stop_token,
                          .threads = player.threads,
                          .diversity = player.diversity,
                          .seed = Combine(settings.seed, referee.game().steps.size()),
                          .assumed_rules = player.assumed_rules,
                          .soft_nodes = player.soft_nodes};
    if (fixed) {
      // A step that is given is searched too, for its score.
      request.excluded = referee.position().Steps();
      std::erase(request.excluded, *fixed);
    }
    if (player.clock) request.clocks = {clocks[kWhite].Reading(), clocks[kBlack].Reading()};
    Engine& engine = referee.IsInOpening() ? *opener : *engines[side];
    const auto start = std::chrono::steady_clock::now();
    TABIYA_ASSIGN_OR_RETURN(const SearchResult result, engine.Search(referee.position(), request));
    if (!clocks[side].Spend(player.clock ? std::chrono::steady_clock::now() - start
                                         : Clock::Duration()) &&
        referee.CallFlag())
      break;
    referee.Play(result.lines[0].steps[0], result.WhiteScore());
    if (player.clock && referee.position().ToAct() != actor) clocks[side].Press();
  }
  return referee.game();
}

absl::StatusOr<PlayedGame> ReplayGame(Position position, const GameSettings& settings,
                                      const std::vector<std::string>& steps,
                                      const std::vector<Score>& scores) {
  if (steps.size() != scores.size())
    return Invalid("the game has ", steps.size(), " steps and ", scores.size(), " scores");
  Referee referee(std::move(position), settings);
  for (size_t i = 0; i < steps.size(); ++i) {
    if (referee.CallEnd()) return Invalid("the game goes on after its end, at step ", i + 1);
    if (scores[i] < -kWin || scores[i] > kWin)
      return Invalid("the score of step ", i + 1, " is out of range");
    TABIYA_ASSIGN_OR_RETURN(const Step step, referee.position().Find(steps[i]));
    if (step != referee.FixedStep().value_or(step)) {
      return Invalid(i < settings.opening.steps.size() ? "the opening does not have "
                                                       : "chance did not choose ",
                     steps[i], " at step ", i + 1);
    }
    referee.Play(step, scores[i]);
  }
  if (!referee.CallEnd() && !referee.CallFlag()) return Invalid("the game stops before its end");
  return referee.game();
}

}  // namespace tabiya
