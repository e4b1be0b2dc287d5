#include "features/studies/plan/series.h"

#include <algorithm>

#include "engine/rules/pie.h"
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
      // Opening turns would take the place of the habit.
      if (!duel.habit().empty()) {
        series.heading.mutable_settings()->clear_opening();
        if (study_.diversity() == 0) SetDiversity(kDefaultDiversity, series);
      }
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
    SetOpeningTurns(study_.opening_turns(), series);
    return series;
  }

  void SetOpeningTurns(uint64_t turns, Series& series) const {
    v1::GameSettings& settings = *series.heading.mutable_settings();
    settings.clear_opening();
    if (turns > 0) *settings.mutable_opening() = UsualOpenings(turns, study_.opening_nodes());
  }

  // For games whose first steps are the thing that is measured.
  static void KeepToMainLines(Series& series) {
    if (!series.heading.settings().has_opening()) return;
    v1::Opening& opening = *series.heading.mutable_settings()->mutable_opening();
    opening.set_diversity(opening.main_diversity());
    opening.clear_main_diversity();
  }

  void Add(Series series, Block::Series kind, uint64_t games) {
    if (games == 0) return;
    series.heading.set_series(kind);
    series.games = static_cast<int64_t>(games);
    series.first_block = plan_.empty() ? 0 : plan_.back().EndBlock();
    plan_.push_back(std::move(series));
  }

  void AddCell(const v1::Study::Group& group, const std::string& rule_set, int rung) {
    Series even = Even(rule_set, rule_set, group.nodes(rung));
    if (group.has_opening_turns()) SetOpeningTurns(group.opening_turns(), even);
    even.openings = Openings::Of(group, RuleSet::Parse(rule_set).value()).value();
    even.heading.set_has_listed_openings(!even.openings.lines.empty());
    if (even.heading.has_listed_openings()) KeepToMainLines(even);
    Series series = even;
    if (rung < group.blunder_games_size()) {
      series.blunder_games = static_cast<int64_t>(group.blunder_games(rung));
      series.blunder_nodes = group.blunder_nodes(rung);
    }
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
    KeepToMainLines(series);
    const auto add = [&](Block::Series kind, uint64_t offers, uint64_t games) {
      for (series.place = 0; series.place < static_cast<int>(offers) * PositionsInOffer(pie);
           ++series.place)
        Add(series, kind, games);
    };
    add(Block::SERIES_PIE_RACE, pie.offers(), pie.race_games());
    add(Block::SERIES_PIE_BEST, 1, pie.games());
    if (pie.rule() != v1::Study::Pie::RULE_SIMPLE ||
        !OffersPlacements(RuleSet::Parse(pie.rule_set()).value()))
      return;
    add(Block::SERIES_PIE_KING, 1, pie.games());
    add(Block::SERIES_PIE_OTHER, 1, pie.games());
    add(Block::SERIES_PIE_PAWN, 1, pie.placement_games());
    add(Block::SERIES_PIE_PIECE, 1, pie.placement_games());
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

double NodesOfAGame(const Series& series) {
  constexpr double kSteps = 120;
  // What a step costs beside its search.
  constexpr double kOverhead = 50;
  const v1::GameSettings& settings = series.heading.settings();
  const double checked = static_cast<double>(std::min(series.blunder_games, series.games)) /
                         static_cast<double>(series.games);
  return kSteps * (kOverhead +
                   static_cast<double>(settings.white().nodes() + settings.black().nodes()) / 2) +
         static_cast<double>(settings.opening().nodes() * settings.opening().turns()) +
         checked * kSearchesToCheckAGame * static_cast<double>(series.blunder_nodes);
}

bool IsPaired(const v1::StudyBlock& heading) {
  return heading.series() == Block::SERIES_SKILL || heading.series() == Block::SERIES_DUEL;
}

std::vector<Batch> GamesOf(const Series& series, uint64_t seed, int64_t first, int64_t end,
                           const std::string& fen) {
  const v1::StudyBlock& heading = series.heading;
  const std::vector<std::string>& lines = series.openings.lines;
  GameSeries blank{heading.settings(), RuleSet::Parse(heading.rule_set()).value()};
  blank.paired = IsPaired(heading);
  const std::string& given = fen.empty() ? series.openings.fen : fen;
  const std::string usual = Position::FromFen(blank.rule_set, "")->Fen();
  std::vector<Batch> batches;
  for (int64_t game = first; game < end; ++game) {
    const int64_t number = blank.paired ? game / 2 : game;
    const size_t place =
        (number - (blank.paired ? first / 2 : first)) % std::max<size_t>(lines.size(), 1);
    if (place == batches.size()) {
      batches.push_back({blank});
      if (!lines.empty())
        batches.back().games.settings.mutable_opening()->set_steps(lines[number % lines.size()]);
    }
    Batch& batch = batches[place];
    batch.places.push_back(game - first);
    batch.games.seeds.push_back(SeedOfGame(seed, number));
    const std::string start =
        given.empty() ? DrawnStart(heading.rule_set(), batch.games.seeds.back()) : given;
    batch.games.fens.push_back(start.empty() ? usual : start);
  }
  return batches;
}

Eventual<std::vector<db::GameOutline>> Outline(const std::vector<Batch>& batches,
                                               Inquiry& inquiry) {
  std::vector<db::GameOutline> games;
  Eventual<> all = Done();
  for (const Batch& batch : batches) {
    const auto outlines = inquiry.Outline(batch.games);
    all.Join(outlines);
    if (all.ready()) games.insert(games.end(), outlines->begin(), outlines->end());
  }
  TABIYA_AWAIT(all);
  return games;
}

}  // namespace tabiya::study
