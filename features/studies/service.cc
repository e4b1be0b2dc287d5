#include "features/studies/service.h"

#include "coordinator/planning/stored_inquiry.h"
#include "features/studies/plan/pie.h"
#include "features/studies/plan/settings.h"
#include "proto/engine_name.h"
#include "stats/power.h"

namespace tabiya {
namespace {

// At the budget where claims are tested, for the subject that has the fewest.
int64_t GamesForAScore(const v1::Study& study) {
  int64_t fewest = INT64_MAX;
  for (const study::Series& series : study::PlanOf(study)) {
    v1::Study::Claim claim;
    claim.set_of(series.heading.subject());
    const std::map<uint64_t, int64_t> games = GamesByBudget(study, claim.of());
    const std::vector<uint64_t> highest = HighestBudgets(study, claim);
    fewest = std::min(fewest, std::max(games.at(highest.front()), games.at(highest.back())));
  }
  return fewest;
}

absl::StatusOr<v1::StudyCost> EstimateStudy(db::Connection& connection, const Caller& caller,
                                            v1::RunSpec spec) {
  if (!spec.has_study()) return Invalid("the run is not a study");
  // An outside engine's games are never shared, and it need not be on offer yet.
  const bool is_own = !IsOutside(spec.engine());
  if (is_own) TABIYA_RETURN_IF_ERROR(Pinning::Pin(connection, caller.owner, spec, {}).status());
  TABIYA_ASSIGN_OR_RETURN(*spec.mutable_study(), Completed(spec.study()));
  StoredInquiry inquiry(connection, {.owner = caller.owner,
                                     .spec = spec.SerializeAsString(),
                                     .job_template = BareJob(caller.owner).SerializeAsString()});
  std::map<std::string, v1::StudyCost::Part> parts;
  for (const study::Series& series : study::PlanOf(spec.study())) {
    int64_t stored = 0;
    if (is_own && series.HasKnownStarts()) {
      for (const study::Batch& batch :
           study::GamesOf(series, spec.study().seed(), 0, series.games)) {
        TABIYA_ASSIGN_OR_RETURN(const int64_t more, inquiry.CountStored(batch.games));
        stored += more;
      }
    }
    const v1::GameSettings& settings = series.heading.settings();
    const double nodes =
        static_cast<double>(settings.white().nodes() + settings.black().nodes()) / 2;
    const int64_t weighed =
        std::max<int64_t>(std::min(series.luck_games, series.games) - stored, 0);
    v1::StudyCost::Part& part = parts[series.heading.rule_set()];
    part.set_games(part.games() + series.games);
    part.set_stored_games(part.stored_games() + stored);
    part.set_step_nodes(part.step_nodes() + nodes * static_cast<double>(series.games - stored));
    part.set_luck_nodes(part.luck_nodes() + nodes * static_cast<double>(weighed));
    const int64_t checked =
        std::max<int64_t>(std::min(series.blunder_games, series.games) - stored, 0);
    part.set_search_nodes(part.search_nodes() +
                          study::kSearchesToCheckAGame *
                              static_cast<double>(checked * series.blunder_nodes));
    part.set_opening_nodes(part.opening_nodes() + static_cast<double>(settings.opening().nodes() *
                                                                      settings.opening().turns()) *
                                                      static_cast<double>(series.games - stored));
  }
  for (const v1::Study::Pie& pie : spec.study().pie()) {
    v1::StudyCost::Part& part = parts[pie.rule_set()];
    for (const std::vector<Position>& positions : study::PiePositions(pie))
      part.set_search_nodes(part.search_nodes() +
                            static_cast<double>(positions.size() * pie.search_nodes()));
  }
  v1::StudyCost cost;
  for (auto& [rule_set, part] : parts) {
    part.set_rule_set(rule_set);
    *cost.add_parts() = part;
  }
  cost.set_games_for_a_score(GamesForAScore(spec.study()));
  cost.set_detectable_difference(std::min(DetectableDifference(cost.games_for_a_score()), 1.0));
  return cost;
}

}  // namespace

void AddStudiesRpcs(RpcTable& rpcs, const ServiceContext& /*context*/) {
  rpcs.AddTransaction(rpc::kEstimateStudy, kUserActsMuch, EstimateStudy);
}

}  // namespace tabiya
