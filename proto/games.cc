#include "proto/games.h"

#include <algorithm>

#include "base/random.h"
#include "base/status.h"
#include "engine/play/habit.h"
#include "engine/rules/chess.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

absl::Status CompletePlayer(v1::Player& player, const RuleSet& rule_set) {
  TABIYA_RETURN_IF_ERROR(CompleteNodes(player));
  if (player.nodes() == 0 && player.depth() == 0 && !player.has_clock())
    return Invalid("each player needs a budget: nodes, a depth or a clock");
  if (player.has_clock() && player.clock().milliseconds() == 0)
    return Invalid("a clock needs some time to start with");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the depth", player.depth(), kMaxDepth));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the threads", player.threads(), kMaxThreads));
  if (player.threads() == 1) player.clear_threads();
  TABIYA_RETURN_IF_ERROR(CheckLimit("the diversity", player.diversity(), kMaxDiversity));
  if (!player.habit().empty()) {
    TABIYA_ASSIGN_OR_RETURN(const Habit* habit, HabitNamed(player.habit()));
    if (rule_set.variant().name != habit->variant) {
      return Invalid(habit->name, " is a habit of ", habit->variant, ", and the games are of ",
                     rule_set.name());
    }
  }
  if (player.assumed_rule_set().empty()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(const RuleSet assumed, RuleSet::Parse(player.assumed_rule_set()));
  if (assumed.variant().name != "delay" || rule_set.variant().name != "delay") {
    return Invalid("a player can assume other rules only from one delay rule set to another");
  }
  player.set_assumed_rule_set(assumed == rule_set ? "" : assumed.name());
  return absl::OkStatus();
}

Player PlayerOf(const v1::Player& message) {
  using std::chrono::milliseconds;
  Player player{.diversity = static_cast<int>(message.diversity())};
  if (message.nodes() != 0) player.nodes = message.nodes();
  if (message.soft_nodes() != 0) player.soft_nodes = message.soft_nodes();
  if (message.depth() != 0) player.depth = static_cast<int>(message.depth());
  if (message.threads() != 0) player.threads = static_cast<int>(message.threads());
  if (message.has_clock()) {
    const v1::Clock& clock = message.clock();
    player.clock = {milliseconds(clock.milliseconds()),
                    milliseconds(clock.increment_milliseconds()),
                    milliseconds(clock.delay_milliseconds())};
  }
  if (!message.assumed_rule_set().empty())
    player.assumed_rules = RuleSet::Parse(message.assumed_rule_set()).value();
  return player;
}

}  // namespace

absl::StatusOr<v1::GameSettings> Completed(v1::GameSettings settings, const RuleSet& rule_set) {
  TABIYA_RETURN_IF_ERROR(CompletePlayer(*settings.mutable_white(), rule_set));
  TABIYA_RETURN_IF_ERROR(CompletePlayer(*settings.mutable_black(), rule_set));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the turns", settings.max_turns(), kMaxGameTurns));
  if (settings.max_turns() == 0) settings.set_max_turns(kDefaultMaxTurns);
  const v1::Opening& opening = settings.opening();
  TABIYA_RETURN_IF_ERROR(CheckLimit("the opening's turns", opening.turns(), kMaxGameTurns));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the opening's nodes", opening.nodes(), kMaxStepNodes));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the opening's steps", opening.steps().size(), kMaxOpeningBytes));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the opening's diversity",
                                    std::max(opening.diversity(), opening.main_diversity()),
                                    kMaxDiversity));
  if (opening.turns() == 0 && opening.steps().empty()) settings.clear_opening();
  const v1::Adjudication& rule = settings.adjudication();
  TABIYA_RETURN_IF_ERROR(CheckLimit("adjudication's steps", rule.steps(), kMaxGameTurns));
  TABIYA_RETURN_IF_ERROR(CheckLimit("adjudication's turn", rule.draw_turn(), kMaxGameTurns));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the score of a win", rule.win_cp(), kMaxEval));
  if (rule.steps() == 0) {
    settings.clear_adjudication();
  } else if (rule.win_cp() <= rule.draw_cp()) {
    return Invalid("adjudication needs a higher score for a win than for a draw");
  }
  return settings;
}

bool IsReproducible(const v1::GameSettings& settings, const std::string& engine) {
  return std::ranges::none_of(kColors, [&](Color color) {
    const v1::Player& player = SeatOf(settings, color, false);
    return player.has_clock() || player.threads() > 1 || IsOutside(EngineOf(player, engine));
  });
}

absl::Status CheckOpening(const Position& position, const RuleSet& rule_set) {
  if (position.rule_set() != rule_set) {
    return Invalid("the position is one of ", position.rule_set().name(), ", and the games are of ",
                   rule_set.name());
  }
  if (const std::optional<Outcome> ending = position.Ending()) {
    return Invalid("the game is over in this position: ", NameOf(ending->reason));
  }
  return absl::OkStatus();
}

absl::StatusOr<GameToPlay> GameOf(const v1::GameJob& job) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(job.rule_set()));
  TABIYA_ASSIGN_OR_RETURN(Position start, Position::FromFen(rule_set, job.fen()));
  TABIYA_ASSIGN_OR_RETURN(const v1::GameSettings settings, Completed(job.settings(), rule_set));
  const v1::Adjudication& rule = settings.adjudication();
  const v1::Opening& opening = settings.opening();
  TABIYA_ASSIGN_OR_RETURN(std::vector<Step> given, ParseLine(start, opening.steps()));
  return GameToPlay{
      std::move(start),
      {.players = {PlayerOf(SeatOf(settings, kWhite, job.swapped())),
                   PlayerOf(SeatOf(settings, kBlack, job.swapped()))},
       .seed = job.seed(),
       .max_turns = static_cast<int>(settings.max_turns()),
       .adjudication = {static_cast<int>(rule.steps()), static_cast<Score>(rule.win_cp()),
                        static_cast<Score>(rule.draw_cp()), static_cast<int>(rule.draw_turn())},
       .opening = {static_cast<int>(opening.turns()),
                   static_cast<int>(IsMainLine(opening, job.seed()) ? opening.main_diversity()
                                                                    : opening.diversity()),
                   opening.nodes(), std::move(given)}}};
}

v1::GameResult ToMessage(const Position& start, const PlayedGame& game) {
  v1::GameResult message;
  message.set_steps(start.Text(game.steps));
  message.mutable_scores()->Assign(game.scores.begin(), game.scores.end());
  message.set_reason(game.reason);
  message.set_white_points(game.white_points);
  message.set_turns(game.turns);
  return message;
}

v1::Opening UsualOpenings(uint32_t turns, uint64_t nodes) {
  v1::Opening opening;
  opening.set_turns(turns);
  opening.set_nodes(nodes);
  opening.set_main_diversity(12);
  opening.set_diversity(50);
  return opening;
}

v1::Adjudication DefaultAdjudication() {
  v1::Adjudication rule;
  rule.set_steps(12);
  rule.set_win_cp(1000);
  rule.set_draw_cp(10);
  rule.set_draw_turn(80);
  return rule;
}

v1::GameSettings SettingsForGames(uint64_t white_nodes, uint64_t black_nodes) {
  v1::GameSettings settings;
  settings.mutable_white()->set_nodes(white_nodes);
  settings.mutable_black()->set_nodes(black_nodes);
  settings.mutable_white()->set_diversity(kDefaultDiversity);
  settings.mutable_black()->set_diversity(kDefaultDiversity);
  settings.set_max_turns(kDefaultMaxTurns);
  return settings;
}

v1::Job GameTemplate(const std::string& engine, const v1::GameSettings& settings,
                     const RuleSet& rule_set) {
  v1::Job job;
  v1::GameJob& game = *job.mutable_game();
  game.set_engine(engine);
  *game.mutable_settings() = settings;
  game.set_rule_set(rule_set.name());
  game.set_fen(Position::FromFen(rule_set, "")->Fen());
  return job;
}

uint64_t SeedOfGame(uint64_t run_seed, int64_t start) { return Combine(run_seed, start) >> 11; }

std::string DrawnStart(const std::string& rule_set, uint64_t seed) {
  if (rule_set != "chess960") return "";
  return Chess960::ArrayFen(static_cast<int>(Random(seed).Below(Chess960::kArrays)));
}

}  // namespace tabiya
