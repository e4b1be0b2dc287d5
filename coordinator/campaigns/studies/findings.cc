#include "coordinator/campaigns/studies/findings.h"

#include <algorithm>

#include "coordinator/stats/intervals.h"
#include "coordinator/stats/messages.h"
#include "proto/measures.h"

namespace tabiya::study {
namespace {

using Figure = v1::StudyCell::Figure;

constexpr double kMostGamesToDecide = 1e9;

// Figures whose intervals are to hold all at once (Bonferroni).
class Family {
 public:
  void Add(const char* measure, const ScoreEstimate& estimate, int64_t samples, Figure* figure) {
    figure->set_measure(measure);
    *figure->mutable_estimate() = ToMessage(estimate, samples);
    members_.push_back(figure->mutable_estimate());
  }

  void Correct() {
    for (v1::Estimate* member : members_) {
      const double chance = kErrorRate / static_cast<double>(members_.size());
      *member = ToMessage(AtErrorRate(FromMessage(*member), chance), member->samples());
    }
  }

 private:
  std::vector<v1::Estimate*> members_;
};

bool IsSelfPlay(const v1::StudyCell& cell) {
  return cell.series() == v1::StudyBlock::SERIES_SELFPLAY;
}

void Compare(const std::string& baseline, v1::StudyResults& results) {
  Family family;
  for (v1::StudyCell& cell : *results.mutable_cells()) {
    const v1::StudyCell* other = CellOf(results, baseline, cell.nodes());
    if (!IsSelfPlay(cell) || other == nullptr || other == &cell) continue;
    for (const char* measure : kComparedMeasures) {
      const v1::Estimate* own = FigureOf(cell.figures(), measure);
      const v1::Estimate* base = FigureOf(other->figures(), measure);
      if (own == nullptr || base == nullptr) continue;
      family.Add(measure, Difference(FromMessage(*own), FromMessage(*base)), own->samples(),
                 cell.add_against_baseline());
    }
  }
  family.Correct();
}

void FitTrends(v1::StudyResults& results) {
  Family family;
  const std::string* last = nullptr;
  for (v1::StudyCell& lowest : *results.mutable_cells()) {
    if (last != nullptr && *last == lowest.subject()) continue;
    last = &lowest.subject();
    for (const char* measure : kComparedMeasures) {
      std::vector<TrendPoint> points;
      int64_t games = 0;
      for (const v1::StudyCell& cell : results.cells()) {
        const v1::Estimate* figure = FigureOf(cell.figures(), measure);
        if (cell.subject() != lowest.subject() || figure == nullptr) continue;
        points.push_back({std::log2(cell.nodes()), cell.games(), FromMessage(*figure)});
        games += cell.games();
      }
      if (points.size() > 1) family.Add(measure, Slope(points), games, lowest.add_trends());
    }
  }
  family.Correct();
}

v1::Decision Decide(const RangeTest& test, const v1::Estimate& estimate, int tests) {
  const RangeTest::Result result = test(FromMessage(estimate), tests);
  v1::Decision decision;
  decision.set_finding(result.finding == RangeTest::Finding::kInside    ? v1::FINDING_SUPPORTED
                       : result.finding == RangeTest::Finding::kOutside ? v1::FINDING_REFUTED
                                                                        : v1::FINDING_OPEN);
  *decision.mutable_estimate() = ToMessage(result.interval, estimate.samples());
  decision.set_confidence(result.confidence);
  const double games = std::floor(result.growth * static_cast<double>(estimate.samples())) + 1;
  if (decision.finding() == v1::FINDING_OPEN && games < kMostGamesToDecide) {
    const double unit =
        std::pow(10, std::max(std::floor(std::log10(games)) - 1, 0.0));  // Two digits.
    decision.set_games_to_decide(std::llround(std::ceil(games / unit) * unit));
  }
  return decision;
}

v1::Decision Judge(const v1::Study::Claim& claim, int claims, const v1::StudyResults& results) {
  const v1::Estimate* own = FigureOf(results, claim.of(), claim.nodes(), claim.measure());
  const v1::Estimate* other =
      FigureOf(results, claim.minus(), claim.minus_nodes(), claim.measure());
  if (own == nullptr || (other == nullptr && !claim.minus().empty())) {
    v1::Decision unknown;
    unknown.set_finding(v1::FINDING_OPEN);
    return unknown;
  }
  const Measure& measure =
      **MeasureNamed(CellOf(results, claim.of(), claim.nodes())->series(), claim.measure());
  RangeTest test{.of_a_distance = other == nullptr && measure.unit == Measure::Unit::kDistance};
  if (claim.has_above()) test.above = claim.above();
  if (claim.has_below()) test.below = claim.below();
  if (other != nullptr) {
    return Decide(test,
                  ToMessage(Difference(FromMessage(*own), FromMessage(*other)),
                            std::max(own->samples(), other->samples())),
                  claims);
  }
  v1::Decision decision = Decide(test, *own, claims);
  // A corrected interval may be stretched past what the measure can be.
  v1::Estimate& shown = *decision.mutable_estimate();
  if (measure.unit == Measure::Unit::kShare || measure.unit == Measure::Unit::kDistance) {
    shown.set_low(std::max(shown.low(), 0.0));
    shown.set_high(std::min(shown.high(), 1.0));
  }
  return decision;
}

// What never happened is measured, for a claim's sake, but is not listed.
bool IsIdle(const Figure& figure) {
  const std::string& name = figure.measure();
  return figure.estimate().value() == 0 &&
         (name.starts_with("ending.") || name.starts_with("wins.") || name == "unplaced_king");
}

}  // namespace

v1::StudyResults Conclude(const v1::Study& study, std::vector<v1::StudyCell> cells) {
  v1::StudyResults results;
  for (v1::StudyCell& cell : cells) {
    if (IsSelfPlay(cell)) {
      *cell.mutable_fairness() = Decide({0.5 - study.margin(), 0.5 + study.margin()},
                                        *FigureOf(cell.figures(), "white_score"), 1);
    }
    if (cell.games() > 0) *results.add_cells() = std::move(cell);
  }
  Compare(study.baseline(), results);
  FitTrends(results);
  for (const v1::Study::Claim& claim : study.claim())
    *results.add_claims() = Judge(claim, study.claim_size(), results);
  for (v1::StudyCell& cell : *results.mutable_cells()) {
    auto& figures = *cell.mutable_figures();
    figures.erase(std::remove_if(figures.begin(), figures.end(), IsIdle), figures.end());
  }
  return results;
}

}  // namespace tabiya::study
