#include "features/training/loop/round.h"

#include <iostream>

#include "base/status.h"
#include "features/training/service.h"
#include "proto/engine_name.h"
#include "proto/games.h"

namespace tabiya {
namespace {

// Games to learn from start wider than those of a test, and stray a little all the way.
constexpr uint32_t kLearningOpeningDiversity = 100;
constexpr uint32_t kLearningDiversity = 6;
constexpr uint32_t kTestOpeningDiversity = 40;
constexpr uint32_t kMaxTurns = 400;

std::string EngineWith(const std::string& net) {
  return EngineName{kOwnEngineName, {{kNetOption, net}}}.Text();
}

v1::GameSettings SettingsOf(const Loop& loop, uint32_t opening_diversity, uint32_t diversity) {
  v1::GameSettings settings = SettingsForGames(loop.nodes, loop.nodes);
  settings.mutable_white()->set_diversity(diversity);
  settings.mutable_black()->set_diversity(diversity);
  settings.set_max_turns(kMaxTurns);
  *settings.mutable_adjudication() = DefaultAdjudication();
  settings.mutable_opening()->set_turns(kDefaultOpeningTurns);
  settings.mutable_opening()->set_diversity(opening_diversity);
  return settings;
}

}  // namespace

absl::StatusOr<std::optional<LoopRound>> PlayRound(const Session& session, Loop& loop, int round) {
  const Client client = session.client();
  const absl::StatusOr<v1::Net> holder = client.Call(rpc::kGetNet, IdOfNet(loop.name));
  if (!holder.ok() && !absl::IsNotFound(holder.status())) return holder.status();
  const std::string current = holder.ok() ? holder->info().hash() : loop.against;
  const uint64_t seed = Combine(loop.fit.settings.seed, round) >> 12;

  std::cerr << "Round " << round << ": playing with the net " << current << ".\n";
  v1::RunSpec spec;
  spec.set_engine(EngineWith(current));
  v1::SelfPlay& play = *spec.mutable_selfplay();
  play.set_rule_set(loop.fit.rule_set.name());
  play.set_games(loop.games);
  play.set_seed(2 * seed);
  *play.mutable_settings() = SettingsOf(loop, kLearningOpeningDiversity, kLearningDiversity);
  TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::Run> played, RunToEnd(session, loop.work, spec));
  if (!played) return std::nullopt;

  loop.fit.sampling.runs.push_back(played->run());
  FitRequest request = loop.fit;
  if (request.from.empty()) request.from = current;
  LoopRound result;
  TABIYA_ASSIGN_OR_RETURN(result.fit, FitNet(client, request));

  spec.Clear();
  v1::Match& match = *spec.mutable_match();
  match.set_rule_set(loop.fit.rule_set.name());
  match.set_games(loop.match_games);
  match.set_seed(2 * seed + 1);
  match.mutable_sprt()->set_elo1(loop.elo);
  *match.mutable_settings() = SettingsOf(loop, kTestOpeningDiversity, 0);
  match.mutable_settings()->mutable_white()->set_engine(EngineWith(result.fit.net.info().hash()));
  match.mutable_settings()->mutable_black()->set_engine(EngineWith(current));
  TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::Run> tested, RunToEnd(session, loop.work, spec));
  if (!tested) return std::nullopt;
  result.match = *tested;
  TABIYA_ASSIGN_OR_RETURN(result.summary, client.Summarize(tested->run()));
  result.promoted = result.summary.match().verdict() == v1::MatchSummary::VERDICT_PASSED;
  if (result.promoted)
    TABIYA_RETURN_IF_ERROR(
        client.Call(rpc::kPromote, Promotion(loop.name, tested->run())).status());
  return result;
}

}  // namespace tabiya
