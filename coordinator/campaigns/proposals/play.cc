#include "coordinator/campaigns/proposals/play.h"

#include "coordinator/campaigns/games.h"
#include "engine/status.h"
#include "proto/engine_name.h"
#include "proto/games.h"

namespace tabiya {

v1::GameSettings SettingsForGames(uint64_t white_nodes, uint64_t black_nodes) {
  v1::GameSettings settings;
  settings.mutable_white()->set_nodes(white_nodes);
  settings.mutable_black()->set_nodes(black_nodes);
  settings.mutable_white()->set_diversity(kUsualDiversity);
  settings.mutable_black()->set_diversity(kUsualDiversity);
  settings.set_max_turns(kDefaultMaxTurns);
  return settings;
}

GameSeries SeriesOf(const v1::GameSettings& settings, const Position& start, uint64_t seed,
                    int64_t first, int64_t end) {
  GameSeries series{settings, start.Fen()};
  for (int64_t game = first; game < end; ++game) series.seeds.push_back(SeedOfGame(seed, game));
  return series;
}

Color PreferredBy(const v1::Line& line, const Position& position) {
  const int score = line.has_mate() ? line.mate() : line.cp();
  if (score == 0) return position.board().side;
  return score > 0 ? kWhite : kBlack;
}

bool IsMisjudged(const v1::Line& look, const v1::Line& deep, double least_lead) {
  constexpr double kLeastPreference = 0.01;
  return (look.white_score() > 0.5) != (deep.white_score() > 0.5) &&
         LeadOf(look) >= kLeastPreference && LeadOf(deep) >= least_lead;
}

v1::Estimate ToMessage(const ScoreEstimate& estimate, int64_t samples) {
  v1::Estimate message;
  message.set_value(estimate.mean);
  message.set_low(estimate.low);
  message.set_high(estimate.high);
  message.set_samples(samples);
  return message;
}

absl::Status CheckOwnEngine(const v1::RunSpec& spec) {
  if (!IsOutside(spec.engine())) return absl::OkStatus();
  return Invalid("an outside engine would play one game of a proposal again and again; use tabiya");
}

}  // namespace tabiya
