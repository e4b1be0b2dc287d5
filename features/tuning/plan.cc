#include "features/tuning/plan.h"

#include <set>

#include "engine/search/parameters.h"
#include "engine/search/pruning_and_reductions.h"
#include "stats/spsa.h"

namespace tabiya {
namespace {

// Each trial is a setup of its own, which is stored, so it has several pairs.
constexpr int64_t kGamesOfATrial = 8;
constexpr uint32_t kOpeningDiversity = 40;
constexpr uint32_t kMaxTuningTurns = 400;

Spsa SpsaOf(const v1::Tune& tune) {
  Spsa spsa{.pairs = static_cast<int64_t>(tune.games()) / 2, .last_rate = tune.rate()};
  for (const v1::Tune::Parameter& parameter : tune.parameters()) {
    const Tunable& tunable = *TunableNamed(parameter.name()).value();
    spsa.axes.push_back({tunable.least, tunable.most, parameter.perturbation()});
  }
  return spsa;
}

// As a match's, with `plus` as the first player.
v1::GameSettings SettingsOfTrial(const std::string& engine, const v1::Tune& tune,
                                 const Spsa::Trial& trial) {
  v1::GameSettings settings;
  settings.mutable_white()->set_engine(EngineWithValues(engine, tune, trial.plus));
  settings.mutable_black()->set_engine(EngineWithValues(engine, tune, trial.minus));
  settings.mutable_white()->set_nodes(tune.nodes());
  settings.mutable_black()->set_nodes(tune.nodes());
  settings.mutable_opening()->set_turns(kDefaultOpeningTurns);
  settings.mutable_opening()->set_diversity(kOpeningDiversity);
  settings.set_max_turns(kMaxTuningTurns);
  *settings.mutable_adjudication() = DefaultAdjudication();
  return settings;
}

}  // namespace

absl::StatusOr<v1::Tune> Completed(v1::Tune tune, const EngineName& engine) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(tune.rule_set()));
  tune.set_rule_set(rule_set.name());
  if (tune.games() == 0) tune.set_games(20'000);
  if (tune.nodes() == 0) tune.set_nodes(5000);
  if (tune.rate() == 0) tune.set_rate(0.002);
  if (tune.games() % 2 != 0) return Invalid("the games are in pairs; give an even number");
  if (!(tune.rate() > 0 && tune.rate() <= 1)) return Invalid("the rate is above 0, and at most 1");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the games", tune.games(), kMaxTuningGames));
  TABIYA_RETURN_IF_ERROR(CheckLimit("nodes", tune.nodes(), kMaxNodes));
  if (tune.parameters().empty()) {
    for (const Tunable& tunable : Tunables()) tune.add_parameters()->set_name(tunable.name);
  }
  TABIYA_ASSIGN_OR_RETURN(const ParameterValues changed, engine.Parameters());
  const SearchParameters own = ParametersOf(rule_set, changed);
  std::set<std::string> names;
  for (v1::Tune::Parameter& parameter : *tune.mutable_parameters()) {
    TABIYA_ASSIGN_OR_RETURN(const Tunable* tunable, TunableNamed(parameter.name()));
    if (!names.insert(parameter.name()).second) return Invalid(parameter.name(), " is named twice");
    if (!parameter.has_start()) parameter.set_start(own.*tunable->member);
    TABIYA_RETURN_IF_ERROR(
        ParseParameters({{parameter.name(), absl::StrCat(parameter.start())}}).status());
    const int range = tunable->most - tunable->least;
    if (parameter.perturbation() == 0) parameter.set_perturbation(range / 20.0);
    if (!(parameter.perturbation() > 0 && parameter.perturbation() <= range))
      return Invalid("the perturbation of ", parameter.name(), " is above 0, and at most ", range);
  }
  return tune;
}

v1::TuneRound StartOf(const v1::Tune& tune) {
  v1::TuneRound start;
  for (const v1::Tune::Parameter& parameter : tune.parameters())
    start.add_values(parameter.start());
  return start;
}

int64_t GamesOfRound(const v1::Tune& tune, int64_t round) {
  return std::min(kGamesOfARound, static_cast<int64_t>(tune.games()) - round * kGamesOfARound);
}

Eventual<std::vector<double>> PlayRound(Inquiry& inquiry, const v1::Tune& tune, int64_t round,
                                        const v1::TuneRound& around) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(tune.rule_set()));
  const Spsa spsa = SpsaOf(tune);
  const std::vector values(around.values().begin(), around.values().end());
  Random random(Combine(tune.seed(), round));
  std::vector<double> moves(values.size());
  Eventual<> all = Done();
  const int64_t end = round * kGamesOfARound + GamesOfRound(tune, round);
  for (int64_t first = round * kGamesOfARound; first < end; first += kGamesOfATrial) {
    const Spsa::Trial trial = spsa.Perturb(values, first / 2, random);
    GameSeries series{SettingsOfTrial(inquiry.engine(), tune, trial), rule_set};
    series.paired = true;
    for (int64_t game = first; game < std::min(first + kGamesOfATrial, end); ++game) {
      series.seeds.push_back(SeedOfGame(tune.seed(), game / 2));
      series.fens.push_back(DrawnStart(tune.rule_set(), series.seeds.back()));
    }
    const auto games = inquiry.Outline(series);
    all.Join(games);
    if (!all.ready()) continue;
    double lead = 0;
    for (const db::GameOutline& game : *games)
      lead += (game.place % 2 == 0 ? 1.0 : -1.0) *
              static_cast<double>(game.white_points - kDrawPoints) / kDrawPoints;
    for (size_t i = 0; i < moves.size(); ++i) moves[i] += lead * trial.steps[i];
  }
  TABIYA_AWAIT(all);
  return moves;
}

v1::TuneRound RoundAfter(const v1::Tune& tune, const v1::TuneRound& before,
                         std::span<const double> moves) {
  v1::TuneRound after = before;
  after.set_number(before.number() + 1);
  after.set_games(before.games() + GamesOfRound(tune, before.number()));
  SpsaOf(tune).Move(moves, std::span(after.mutable_values()->mutable_data(), moves.size()));
  return after;
}

std::string EngineWithValues(const std::string& engine, const v1::Tune& tune,
                             std::span<const int> values) {
  EngineName name = EngineName::Parse(engine).value();
  for (int i = 0; i < tune.parameters_size(); ++i)
    name.options[tune.parameters(i).name()] = absl::StrCat(values[i]);
  return name.Text();
}

}  // namespace tabiya
