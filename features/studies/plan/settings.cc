#include "features/studies/plan/settings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/rules/pie.h"
#include "engine/rules/sweep.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/rules/proposal.h"
#include "features/studies/measures/names.h"
#include "features/studies/plan/openings.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using Numbers = google::protobuf::RepeatedField<uint64_t>;
using Study = v1::Study;

constexpr uint64_t kDefaultStudyNodes = 1000;
constexpr uint64_t kDefaultGames = 400;
constexpr uint64_t kDefaultLuckGames = 200;
constexpr uint64_t kMostUsualBlunderGames = 250;
constexpr uint64_t kDeeper = 16;  // A search that judges another has so many times its nodes.
constexpr uint64_t kUsualOffers = 20;
constexpr size_t kMaxCells = 400;
constexpr size_t kMaxStudyBytes = 256 << 10;
constexpr size_t kLongestStudyName = 64;

// Puts a field's name before an error, or before the path that the error has from within it.
absl::Status At(const std::string& field, const absl::Status& status, const char* link = ": ") {
  return status.ok() ? status : Invalid(field, link, status.message());
}

template <typename Number>
absl::Status CheckRange(const std::string& field, Number value, std::type_identity_t<Number> least,
                        std::type_identity_t<Number> most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return Invalid(field, ": it is from ", least, " to ", most, ", not ", value);
}

absl::Status CheckNodes(const std::string& field, uint64_t nodes) {
  return CheckRange(field, nodes, 1, kMaxStepNodes);
}

absl::Status CheckGames(const std::string& field, uint64_t games, uint64_t least = 2) {
  return CheckRange(field, games, least, kMaxSeriesGames);
}

absl::Status CheckName(const std::string& name) {
  if (IsShortLine(name, kLongestStudyName)) return absl::OkStatus();
  return Invalid("name: it needs one of 1 to ", kLongestStudyName, " bytes, on one line");
}

absl::Status Spread(const std::string& field, int budgets, uint64_t least, Numbers& numbers,
                    uint64_t most = kMaxSeriesGames) {
  if (numbers.size() == 1) numbers.Resize(budgets, uint64_t{numbers[0]});
  if (numbers.size() != budgets) {
    return Invalid(field, ": give one number, or one for each of the ", budgets, " budgets, not ",
                   numbers.size());
  }
  for (uint64_t number : numbers) TABIYA_RETURN_IF_ERROR(CheckRange(field, number, least, most));
  return absl::OkStatus();
}

// A group with a ladder of its own takes a list of games only if that is a single number.
void Inherit(const Study::Group& main, Study::Group& group) {
  const auto fits = [&](const Numbers& games) {
    return group.nodes().empty() || games.size() == 1;
  };
  if (group.games().empty() && !group.has_width()) {
    if (main.has_width()) group.set_width(main.width());
    if (fits(main.games())) *group.mutable_games() = main.games();
  }
  if (group.skill_games().empty() && fits(main.skill_games()))
    *group.mutable_skill_games() = main.skill_games();
  if (group.blunder_games().empty() && fits(main.blunder_games()))
    *group.mutable_blunder_games() = main.blunder_games();
  if (group.blunder_nodes().empty() && fits(main.blunder_nodes()))
    *group.mutable_blunder_nodes() = main.blunder_nodes();
  if (group.nodes().empty()) *group.mutable_nodes() = main.nodes();
  if (group.fen().empty() && group.openings().empty()) *group.mutable_openings() = main.openings();
  if (group.fen().empty()) group.set_fen(main.fen());
  if (!group.has_halved_games() && main.has_halved_games())
    group.set_halved_games(main.halved_games());
  if (!group.has_luck_games() && main.has_luck_games()) group.set_luck_games(main.luck_games());
  if (!group.has_opening_turns() && main.has_opening_turns())
    group.set_opening_turns(main.opening_turns());
  if (!group.has_exploratory()) group.set_exploratory(main.exploratory());
}

absl::Status CompleteBlunders(const Numbers& games, Study::Group& group) {
  const int budgets = group.nodes_size();
  if (group.blunder_games().empty()) {
    for (uint64_t count : games)
      group.add_blunder_games(std::min((count + 3) / 4, kMostUsualBlunderGames));
  }
  TABIYA_RETURN_IF_ERROR(Spread("blunder_games", budgets, 0, *group.mutable_blunder_games()));
  Numbers& deeper = *group.mutable_blunder_nodes();
  if (deeper.empty()) {
    for (uint64_t nodes : group.nodes()) deeper.Add(kDeeper * nodes);
  }
  return Spread("blunder_nodes", budgets, 1, deeper, kMaxNodes);
}

class Completion {
 public:
  explicit Completion(Study& study) : study_(study), main_(study.main()) {}

  absl::Status Run() {
    TABIYA_RETURN_IF_ERROR(CompleteSettings());
    auto groups = std::move(*study_.mutable_group());
    study_.clear_group();
    study_.clear_main();
    if (!main_.rule_sets().empty()) {
      Study::Group first = main_;
      TABIYA_RETURN_IF_ERROR(Complete(first));
    }
    TABIYA_RETURN_IF_ERROR(CompleteEach("group", groups));
    TABIYA_RETURN_IF_ERROR(CompleteEach("pie", *study_.mutable_pie()));
    TABIYA_RETURN_IF_ERROR(CompleteEach("duel", *study_.mutable_duel()));
    TABIYA_RETURN_IF_ERROR(CompleteEach("proposals", *study_.mutable_proposals()));
    if (cells_ == 0) return Invalid(R"(rule_sets: name at least one, as in ["chess", "balanced"])");
    TABIYA_RETURN_IF_ERROR(At("baseline", CompleteBaseline()));
    return CompleteEach("claim", *study_.mutable_claim());
  }

 private:
  template <typename Tables>
  absl::Status CompleteEach(const char* field, Tables& tables) {
    for (int i = 0; i < tables.size(); ++i)
      TABIYA_RETURN_IF_ERROR(At(absl::StrCat(field, "[", i, "]"), Complete(tables[i]), "."));
    return absl::OkStatus();
  }

  absl::Status CompleteSettings() {
    TABIYA_RETURN_IF_ERROR(CheckName(study_.name()));
    if (study_.title().empty()) study_.set_title(study_.name());
    if (!study_.has_margin()) study_.set_margin(0.02);
    if (!study_.has_diversity()) study_.set_diversity(0);
    if (!study_.has_opening_turns()) study_.set_opening_turns(kDefaultOpeningTurns);
    if (!study_.has_opening_nodes()) study_.set_opening_nodes(kDefaultOpeningNodes);
    if (!study_.has_max_turns()) study_.set_max_turns(kDefaultMaxTurns);
    if (main_.nodes().empty()) main_.add_nodes(kDefaultStudyNodes);
    TABIYA_RETURN_IF_ERROR(CheckRange("seed", study_.seed(), 0, INT64_MAX));
    TABIYA_RETURN_IF_ERROR(CheckRange("margin", study_.margin(), 0.001, kMaxMargin));
    TABIYA_RETURN_IF_ERROR(CheckRange("diversity", study_.diversity(), 0, kMaxDiversity));
    TABIYA_RETURN_IF_ERROR(CheckRange("opening_turns", study_.opening_turns(), 0, kMaxGameTurns));
    TABIYA_RETURN_IF_ERROR(CheckNodes("opening_nodes", study_.opening_nodes()));
    return CheckRange("max_turns", study_.max_turns(), 1, kMaxGameTurns);
  }

  absl::Status CompleteEffort(Study::Group& group) const {
    const Numbers& nodes = group.nodes();
    for (uint64_t budget : nodes) TABIYA_RETURN_IF_ERROR(CheckNodes("nodes", budget));
    if (std::adjacent_find(nodes.begin(), nodes.end(), std::greater_equal()) != nodes.end())
      return Invalid("nodes: each budget must be higher than the one before");
    Numbers games = group.games();
    if (group.has_width()) {
      if (!games.empty()) return Invalid("width: give either games or a width");
      TABIYA_RETURN_IF_ERROR(CheckRange("width", group.width(), 0.005, 0.5));
      games.Add(GamesForWidth(group.width()));
    }
    if (games.empty()) games.Add(kDefaultGames);
    TABIYA_RETURN_IF_ERROR(Spread("games", nodes.size(), 2, games));
    if (!group.has_width()) *group.mutable_games() = games;
    if (group.skill_games().empty()) {
      for (uint64_t count : games) group.add_skill_games(count / 8 * 2);
    }
    TABIYA_RETURN_IF_ERROR(Spread("skill_games", nodes.size(), 0, *group.mutable_skill_games()));
    for (uint64_t count : group.skill_games()) {
      if (count % 2 != 0) return Invalid("skill_games: they are in pairs; give even numbers");
    }
    TABIYA_RETURN_IF_ERROR(CompleteBlunders(games, group));
    if (!group.has_halved_games()) group.set_halved_games(games[0] / 4);
    if (study_.diversity() == 0) group.set_halved_games(0);
    if (!group.has_luck_games()) group.set_luck_games(kDefaultLuckGames);
    TABIYA_RETURN_IF_ERROR(CheckGames("halved_games", group.halved_games(), 0));
    return CheckGames("luck_games", group.luck_games(), 0);
  }

  // A rule set that is named again is left as it was first.
  absl::Status Complete(Study::Group& group) {
    if (group.rule_sets().empty()) return Invalid("rule_sets: name at least one");
    Inherit(main_, group);
    TABIYA_RETURN_IF_ERROR(CompleteEffort(group));
    TABIYA_RETURN_IF_ERROR(CheckRange("opening_turns", group.opening_turns(), 0, kMaxGameTurns));
    const auto sweeps = group.rule_sets();
    group.clear_rule_sets();
    for (int i = 0; i < sweeps.size(); ++i) {
      const std::string field = absl::StrCat("rule_sets[", i, "]");
      const absl::StatusOr<std::vector<RuleSet>> swept = Sweep(sweeps[i], kMaxCells);
      TABIYA_RETURN_IF_ERROR(At(field, swept.status()));
      for (const RuleSet& rule_set : *swept) {
        if (budgets_.contains(rule_set.name())) continue;
        TABIYA_RETURN_IF_ERROR(study::Openings::Of(group, rule_set).status());
        group.add_rule_sets(rule_set.name());
        TABIYA_RETURN_IF_ERROR(
            At(field, Add(rule_set.name(), {group.nodes().begin(), group.nodes().end()})));
      }
    }
    if (!group.rule_sets().empty()) *study_.add_group() = group;
    return absl::OkStatus();
  }

  absl::Status Add(const std::string& subject, const std::vector<uint64_t>& budgets) {
    cells_ += budgets.size();
    budgets_[subject].insert(budgets_[subject].end(), budgets.begin(), budgets.end());
    if (cells_ <= kMaxCells) return absl::OkStatus();
    return Invalid("a study has at most ", kMaxCells, " rule sets times budgets");
  }

  // A name may come again in the next table, with a higher budget.
  template <typename Table>
  absl::Status CompleteNamed(Table& table) {
    TABIYA_RETURN_IF_ERROR(CheckName(table.name()));
    if (!table.has_nodes()) table.set_nodes(main_.nodes(0));
    TABIYA_RETURN_IF_ERROR(CheckNodes("nodes", table.nodes()));
    const auto* before = dynamic_cast<const Table*>(std::exchange(last_table_, &table));
    const bool goes_on =
        before != nullptr && before->name() == table.name() && before->nodes() < table.nodes();
    // Another program's name for a variant, such as "standard", is free to take.
    const absl::StatusOr<RuleSet> rule_set = RuleSet::Parse(table.name());
    if ((budgets_.contains(table.name()) && !goes_on) ||
        (rule_set.ok() && rule_set->name() == table.name()))
      return Invalid("name: ", Quoted(table.name()), " is taken, by a rule set or another table");
    return At("name", Add(table.name(), {table.nodes()}));
  }

  template <typename Table>
  absl::StatusOr<RuleSet> CompleteGames(Table& table, const char* usual_rule_set) {
    TABIYA_RETURN_IF_ERROR(CompleteNamed(table));
    if (!table.has_games()) table.set_games(kDefaultGames);
    TABIYA_RETURN_IF_ERROR(CheckGames("games", table.games()));
    absl::StatusOr<RuleSet> rule_set =
        RuleSet::Parse(table.rule_set().empty() ? usual_rule_set : table.rule_set());
    TABIYA_RETURN_IF_ERROR(At("rule_set", rule_set.status()));
    table.set_rule_set(rule_set->name());
    return rule_set;
  }

  absl::Status Complete(Study::Pie& pie) {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, CompleteGames(pie, "antiprechess"));
    if (pie.rule() != Study::Pie::RULE_EXTENDED) pie.set_rule(Study::Pie::RULE_SIMPLE);
    const bool simple = pie.rule() == Study::Pie::RULE_SIMPLE;
    if (!simple && !OffersPlacements(rule_set))
      return Invalid("rule: the extended pie is for antiprechess");
    const uint64_t all = FirstOffers(rule_set).size();
    const bool places = simple && OffersPlacements(rule_set);
    if (!pie.has_offers()) pie.set_offers(places ? all : std::min(all, simple ? kUsualOffers : 8));
    if (places && pie.offers() != all) return Invalid("offers: this pie races all ", all);
    if (!pie.has_placement_games()) pie.set_placement_games(pie.games());
    // Only where pawns are in hand is there a choice between a pawn and a piece.
    if (!places || Position::FromFen(rule_set, "")->board().InHand(kWhite, kPawn) == 0)
      pie.set_placement_games(0);
    TABIYA_RETURN_IF_ERROR(CheckGames("placement_games", pie.placement_games(), 0));
    if (!pie.has_race_games()) pie.set_race_games(std::max<uint64_t>(pie.games() / 8, 2));
    if (!pie.has_search_nodes()) pie.set_search_nodes(kDeeper * pie.nodes());
    TABIYA_RETURN_IF_ERROR(CheckRange("offers", pie.offers(), 1, all));
    TABIYA_RETURN_IF_ERROR(CheckRange("race_games", pie.race_games(), 2, 2000));
    return CheckRange("search_nodes", pie.search_nodes(), 1, kMaxNodes);
  }

  absl::Status Complete(Study::Duel& duel) {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, CompleteGames(duel, "chess"));
    if (duel.games() % 2 != 0) return Invalid("games: they are in pairs; give an even number");
    if (!duel.has_first_nodes()) duel.set_first_nodes(duel.nodes());
    TABIYA_RETURN_IF_ERROR(CheckNodes("first_nodes", duel.first_nodes()));
    v1::GameSettings settings;
    settings.mutable_white()->set_habit(duel.habit());
    settings.mutable_white()->set_nodes(duel.first_nodes());
    settings.mutable_black()->set_nodes(duel.nodes());
    return At("habit", Completed(settings, rule_set).status());
  }

  absl::Status Complete(Study::Proposals& proposals) {
    TABIYA_RETURN_IF_ERROR(CompleteNamed(proposals));
    if (!proposals.has_matches()) proposals.set_matches(kDefaultGames / 2);
    TABIYA_RETURN_IF_ERROR(CheckRange("matches", proposals.matches(), 1, kMaxProposalMatches));
    if (proposals.first() == 0) proposals.set_first(v1::Proposer::STRATEGY_EQUAL);
    if (proposals.second() == 0) proposals.set_second(v1::Proposer::STRATEGY_EQUAL);
    if (proposals.positions().empty() || proposals.positions_size() > kMaxMatchCandidates)
      return Invalid("file: the players need from 1 to ", kMaxMatchCandidates, " positions");
    for (int i = 0; i < proposals.positions_size(); ++i) {
      absl::StatusOr<Position> position = Position::FromFen(RuleSet(), proposals.positions(i));
      if (position.ok()) position = ProposalOf(*position);
      TABIYA_RETURN_IF_ERROR(At(absl::StrCat("positions[", i, "]"), position.status()));
      proposals.set_positions(i, position->Fen());
    }
    return absl::OkStatus();
  }

  // Puts a subject's own name in place of the one given, and returns its budgets.
  absl::StatusOr<std::vector<uint64_t>> Find(std::string& subject) const {
    if (budgets_.contains(subject)) return budgets_.at(subject);
    if (const auto rule_set = RuleSet::Parse(subject); rule_set.ok()) subject = rule_set->name();
    if (budgets_.contains(subject)) return budgets_.at(subject);
    return Invalid("the study has nothing called ", Quoted(subject), "; it has ",
                   absl::StrJoin(budgets_, "; ",
                                 [](std::string* out, const auto& known) { *out += known.first; }));
  }

  absl::Status CompleteBaseline() {
    if (study_.baseline().empty()) {
      if (!study_.group().empty()) study_.set_baseline(study_.group(0).rule_sets(0));
      return absl::OkStatus();
    }
    TABIYA_RETURN_IF_ERROR(RuleSet::Parse(study_.baseline()).status());
    return Find(*study_.mutable_baseline()).status();
  }

  absl::Status CheckCell(const char* field, std::string& subject, const char* nodes_field,
                         uint64_t nodes, const std::string& measure) const {
    const absl::StatusOr<std::vector<uint64_t>> budgets = Find(subject);
    TABIYA_RETURN_IF_ERROR(At(field, budgets.status()));
    if (std::ranges::count(*budgets, nodes) == 0) {
      return Invalid(nodes_field, ": ", subject, " is played at ", absl::StrJoin(*budgets, ", "),
                     " nodes, not at ", nodes);
    }
    return At("measure", MeasureNamed(KindOfCell(study_, subject), measure).status());
  }

  absl::Status Complete(Study::Claim& claim) const {
    if (claim.text().empty()) return Invalid("text: say what is claimed");
    const absl::StatusOr<std::vector<uint64_t>> budgets = Find(*claim.mutable_of());
    TABIYA_RETURN_IF_ERROR(At("of", budgets.status()));
    if (!claim.minus().empty())
      TABIYA_RETURN_IF_ERROR(At("minus", Find(*claim.mutable_minus()).status()));
    if (!claim.has_nodes()) {
      // The one with more games, and among equals the higher.
      std::vector<uint64_t> highest = HighestBudgets(study_, claim);
      if (highest.empty()) highest = {budgets->back()};
      const std::map<uint64_t, int64_t> games = GamesByBudget(study_, claim.of());
      claim.set_nodes(games.at(highest.front()) > games.at(highest.back()) ? highest.front()
                                                                           : highest.back());
    }
    TABIYA_RETURN_IF_ERROR(
        CheckCell("of", *claim.mutable_of(), "nodes", claim.nodes(), claim.measure()));
    if (claim.has_minus_nodes() && claim.minus().empty()) claim.set_minus(claim.of());
    if (!claim.minus().empty()) {
      if (!claim.has_minus_nodes()) claim.set_minus_nodes(claim.nodes());
      TABIYA_RETURN_IF_ERROR(CheckCell("minus", *claim.mutable_minus(), "minus_nodes",
                                       claim.minus_nodes(), claim.measure()));
      if (claim.minus() == claim.of() && claim.minus_nodes() == claim.nodes())
        return Invalid("minus: that is the same figure; name another, or give minus_nodes");
    }
    if (!claim.has_above() && !claim.has_below())
      return Invalid("above: a claim needs a threshold: above, below or both");
    const Measure* measure = *MeasureNamed(KindOfCell(study_, claim.of()), claim.measure());
    // This catches 52 written for 52%.
    const double most = measure->IsFraction() ? 1 : 1e9;
    TABIYA_RETURN_IF_ERROR(CheckRange("above", claim.above(), -most, most));
    TABIYA_RETURN_IF_ERROR(CheckRange("below", claim.below(), -most, most));
    if (claim.has_above() && claim.has_below() && claim.above() >= claim.below())
      return Invalid("below: nothing is both above ", claim.above(), " and below ", claim.below());
    return absl::OkStatus();
  }

  Study& study_;
  Study::Group main_;
  std::map<std::string, std::vector<uint64_t>> budgets_;
  size_t cells_ = 0;
  const google::protobuf::Message* last_table_ = nullptr;
};

}  // namespace

absl::StatusOr<v1::Study> Completed(v1::Study study) {
  TABIYA_RETURN_IF_ERROR(Completion(study).Run());
  if (study.ByteSizeLong() > kMaxStudyBytes)
    return Invalid("name: with its positions, a study has at most ", kMaxStudyBytes, " bytes");
  return study;
}

v1::StudyBlock::Series KindOfCell(const v1::Study& study, const std::string& subject) {
  const auto among = [&](const auto& tables) {
    return std::any_of(tables.begin(), tables.end(),
                       [&](const auto& table) { return table.name() == subject; });
  };
  if (among(study.pie())) return v1::StudyBlock::SERIES_PIE_BEST;
  if (among(study.duel())) return v1::StudyBlock::SERIES_DUEL;
  return among(study.proposals()) ? v1::StudyBlock::SERIES_PROPOSALS
                                  : v1::StudyBlock::SERIES_SELFPLAY;
}

std::map<uint64_t, int64_t> GamesByBudget(const v1::Study& study, const std::string& subject) {
  std::map<uint64_t, int64_t> games;
  for (const Study::Group& group : study.group()) {
    if (std::ranges::count(group.rule_sets(), subject) == 0) continue;
    for (int rung = 0; rung < group.nodes_size(); ++rung) {
      games[group.nodes(rung)] = group.has_width() ? GamesForWidth(group.width())
                                                   : static_cast<int64_t>(group.games(rung));
    }
  }
  const auto add = [&](const auto& tables, auto count) {
    for (const auto& table : tables) {
      if (table.name() == subject)
        games[table.nodes()] = static_cast<int64_t>(std::invoke(count, table));
    }
  };
  add(study.pie(), &Study::Pie::games);
  add(study.duel(), &Study::Duel::games);
  add(study.proposals(), &Study::Proposals::matches);
  return games;
}

std::vector<uint64_t> HighestBudgets(const v1::Study& study, const v1::Study::Claim& claim) {
  const auto others = GamesByBudget(study, claim.minus().empty() ? claim.of() : claim.minus());
  std::vector<uint64_t> budgets;
  for (const auto& [nodes, games] : GamesByBudget(study, claim.of())) {
    if (others.contains(nodes)) budgets.push_back(nodes);
  }
  if (budgets.size() > 2) budgets.erase(budgets.begin(), budgets.end() - 2);
  return budgets;
}

int64_t GamesForWidth(double width) {
  return static_cast<int64_t>(std::ceil(kZ95 * kZ95 / (width * width)));
}

}  // namespace tabiya
