#include "features/studies/plan/series.h"

#include <algorithm>

#include "features/studies/plan/settings.h"
#include "proto/games.h"

namespace tabiya::study {
namespace {

using Block = v1::StudyBlock;

class Planner {
 public:
  explicit Planner(const v1::Study& study) : study_(study) {}

  std::vector<Series> Run() {
    for (const v1::Study::Group& group : study_.group()) {
      for (const std::string& rule_set : group.rule_sets()) {
        for (int rung = 0; rung < group.nodes_size(); ++rung) AddCell(group, rule_set, rung);
      }
    }
    for (int table = 0; table < study_.pie_size(); ++table) AddPie(table);
    for (const v1::Study::Duel& duel : study_.duel()) {
      Series series = Even(duel.name(), duel.rule_set(), duel.nodes());
      series.heading.mutable_settings()->mutable_white()->set_nodes(duel.first_nodes());
      series.heading.mutable_settings()->mutable_white()->set_habit(duel.habit());
      Add(series, Block::SERIES_DUEL, duel.games());
    }
    for (int table = 0; table < study_.proposals_size(); ++table) {
      const v1::Study::Proposals& proposals = study_.proposals(table);
      Series series = Even(proposals.name(), RuleSet().name(), proposals.nodes());
      *series.heading.mutable_settings() = SettingsForGames(proposals.nodes(), proposals.nodes());
      series.table = table;
      Add(series, Block::SERIES_PROPOSALS, 2 * proposals.matches());
    }
    return std::move(plan_);
  }

 private:
  static void SetDiversity(uint64_t diversity, Series& series) {
    v1::GameSettings& settings = *series.heading.mutable_settings();
    settings.mutable_white()->set_diversity(diversity);
    settings.mutable_black()->set_diversity(diversity);
  }

  Series Even(const std::string& subject, const std::string& rule_set, uint64_t nodes) const {
    Series series;
    series.heading.set_subject(subject);
    series.heading.set_rule_set(rule_set);
    series.heading.set_nodes(nodes);
    *series.heading.mutable_settings() = SettingsForGames(nodes, nodes);
    series.heading.mutable_settings()->set_max_turns(study_.max_turns());
    SetDiversity(study_.diversity(), series);
    return series;
  }

  void Add(Series series, Block::Series kind, uint64_t games) {
    if (games == 0) return;
    series.heading.set_series(kind);
    series.games = static_cast<int64_t>(games);
    series.first_block = plan_.empty() ? 0 : plan_.back().EndBlock();
    plan_.push_back(std::move(series));
  }

  void AddCell(const v1::Study::Group& group, const std::string& rule_set, int rung) {
    const Series even = Even(rule_set, rule_set, group.nodes(rung));
    Series series = even;
    series.width = group.width();
    if (HasChance(RuleSet::Parse(rule_set).value()))
      series.luck_games = static_cast<int64_t>(group.luck_games());
    Add(series, Block::SERIES_SELFPLAY,
        group.has_width() ? GamesForWidth(group.width()) : group.games(rung));
    series = even;
    series.heading.mutable_settings()->mutable_white()->set_nodes(2 * group.nodes(rung));
    Add(series, Block::SERIES_SKILL, group.skill_games(rung));
    series = even;
    SetDiversity(study_.diversity() / 2, series);
    Add(series, Block::SERIES_HALVED, rung == 0 ? group.halved_games() : 0);
  }

  void AddPie(int table) {
    const v1::Study::Pie& pie = study_.pie(table);
    Series series = Even(pie.name(), pie.rule_set(), pie.nodes());
    series.table = table;
    const auto add = [&](Block::Series kind, uint64_t offers, uint64_t games) {
      for (series.place = 0; series.place < static_cast<int>(offers) * PositionsInOffer(pie);
           ++series.place)
        Add(series, kind, games);
    };
    add(Block::SERIES_PIE_RACE, pie.offers(), pie.race_games());
    add(Block::SERIES_PIE_BEST, 1, pie.games());
    if (pie.rule() != v1::Study::Pie::RULE_SIMPLE) return;
    add(Block::SERIES_PIE_KING, 1, pie.games());
    add(Block::SERIES_PIE_OTHER, 1, pie.games());
  }

  const v1::Study& study_;
  std::vector<Series> plan_;
};

}  // namespace

bool Series::HasKnownStarts() const {
  return IsPaired(heading) || heading.series() == Block::SERIES_SELFPLAY ||
         heading.series() == Block::SERIES_HALVED;
}

std::vector<Series> PlanOf(const v1::Study& study) { return Planner(study).Run(); }

const Series& SeriesAt(const std::vector<Series>& plan, int64_t block) {
  return *std::ranges::upper_bound(plan, block, {}, &Series::EndBlock);
}

bool IsPaired(const v1::StudyBlock& heading) {
  return heading.series() == Block::SERIES_SKILL || heading.series() == Block::SERIES_DUEL;
}

GameSeries GamesOf(const v1::StudyBlock& heading, uint64_t seed, int64_t first, int64_t end,
                   const std::string& fen) {
  GameSeries series{heading.settings(), RuleSet::Parse(heading.rule_set()).value()};
  series.paired = IsPaired(heading);
  const std::string start = fen.empty() ? Position::FromFen(series.rule_set, "")->Fen() : fen;
  for (int64_t game = first; game < end; ++game) {
    series.seeds.push_back(SeedOfGame(seed, series.paired ? game / 2 : game));
    const std::string drawn = DrawnStart(heading.rule_set(), series.seeds.back());
    series.fens.push_back(drawn.empty() ? start : drawn);
  }
  return series;
}

}  // namespace tabiya::study
