#include "features/studies/measures/findings.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "features/studies/measures/names.h"
#include "features/studies/plan/settings.h"
#include "proto/estimates.h"
#include "stats/intervals.h"
#include "stats/power.h"

namespace tabiya::study {
namespace {

using Figure = v1::StudyCell::Figure;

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

// What a test is of: a figure or the difference of two, from estimates that are roughly normal. A
// distance from an even score is not, so it comes from the scores.
class Estimand {
 public:
  explicit Estimand(bool is_distance) : is_distance_(is_distance) {}

  // The first figure, and then any that is taken from it.
  void Add(const v1::StudyCell& cell, const std::string& measure) {
    const auto add = [&](const v1::Estimate& part) {
      parts_.push_back({FromMessage(part), part.samples()});
    };
    const bool is_first = parts_.empty();
    if (is_distance_ && cell.has_best_offer()) {
      std::ranges::for_each(cell.best_offer().scores(), add);
    } else {
      add(*FigureOf(
          cell.figures(),
          is_distance_ ? absl::StrReplaceAll(measure, {{"imbalance", "white_score"}}) : measure));
    }
    if (is_first) first_parts_ = parts_.size();
  }

  v1::Decision Decide(const RangeTest& test, int tests) const {
    using enum RangeTest::Finding;
    std::vector<ScoreEstimate> seen(parts_.size());
    std::ranges::transform(parts_, seen.begin(), &SampledEstimate::estimate);
    const RangeTest::Result result = test(FigureFrom(seen), tests);
    v1::Decision decision;
    decision.set_finding(result.finding == kInside    ? v1::FINDING_SUPPORTED
                         : result.finding == kOutside ? v1::FINDING_REFUTED
                                                      : v1::FINDING_OPEN);
    *decision.mutable_estimate() =
        ToMessage(result.interval, std::max(parts_.front().samples, parts_.back().samples));
    decision.set_confidence(result.confidence);
    if (result.finding != kOpen) return decision;
    const auto decides = [&](std::span<const ScoreEstimate> parts) {
      return test(FigureFrom(parts), tests).finding != kOpen;
    };
    if (const std::optional<double> games = SampleSizeForHalfPower(parts_, decides)) {
      const double unit =
          std::pow(10, std::max(std::floor(std::log10(*games)) - 1, 0.0));  // Two digits.
      decision.set_games_to_decide(std::llround(std::ceil(*games / unit) * unit));
    }
    return decision;
  }

 private:
  ScoreEstimate FigureFrom(std::span<const ScoreEstimate> parts) const {
    const auto figure = [&](std::span<const ScoreEstimate> own) {
      return is_distance_ ? LargestImbalance(own) : own[0];
    };
    if (parts.size() == first_parts_) return figure(parts);
    return Difference(figure(parts.first(first_parts_)), figure(parts.subspan(first_parts_)));
  }

  const bool is_distance_;
  std::vector<SampledEstimate> parts_;
  size_t first_parts_ = 0;
};

v1::Decision Judge(const v1::Study::Claim& claim, int claims, const v1::StudyResults& results) {
  const bool is_difference = !claim.minus().empty();
  if (FigureOf(results, claim.of(), claim.nodes(), claim.measure()) == nullptr ||
      (is_difference &&
       FigureOf(results, claim.minus(), claim.minus_nodes(), claim.measure()) == nullptr)) {
    v1::Decision unknown;
    unknown.set_finding(v1::FINDING_OPEN);
    return unknown;
  }
  const v1::StudyCell& cell = *CellOf(results, claim.of(), claim.nodes());
  const Measure& measure = **MeasureNamed(cell.series(), claim.measure());
  const bool is_distance = measure.unit == Measure::Unit::kDistance;
  RangeTest test{.of_a_distance = is_distance && !is_difference};
  if (claim.has_above()) test.above = claim.above();
  if (claim.has_below()) test.below = claim.below();
  Estimand estimand(is_distance);
  estimand.Add(cell, claim.measure());
  if (is_difference)
    estimand.Add(*CellOf(results, claim.minus(), claim.minus_nodes()), claim.measure());
  v1::Decision decision = estimand.Decide(test, claims);
  // A corrected interval may be stretched past what the measure can be.
  v1::Estimate& shown = *decision.mutable_estimate();
  if (!is_difference && (measure.unit == Measure::Unit::kShare || is_distance)) {
    shown.set_low(std::max(shown.low(), 0.0));
    shown.set_high(std::min(shown.high(), 1.0));
  }
  return decision;
}

std::optional<ScoreEstimate> FigureOfClaim(const v1::Study::Claim& claim, uint64_t nodes,
                                           const v1::StudyResults& results) {
  const v1::Estimate* own = FigureOf(results, claim.of(), nodes, claim.measure());
  if (own == nullptr) return std::nullopt;
  if (claim.minus().empty()) return FromMessage(*own);
  const v1::Estimate* other = FigureOf(results, claim.minus(), nodes, claim.measure());
  if (other == nullptr) return std::nullopt;
  return Difference(FromMessage(*own), FromMessage(*other));
}

// Whether the games at `nodes` bear out a finding. A figure may be on the right side of a threshold
// by luck, so it must also give that finding itself, or be as near the tested one as chance allows.
bool Agrees(v1::Study::Claim claim, int claims, v1::Finding finding, uint64_t nodes,
            const v1::StudyResults& results) {
  const auto side_of = [&](double value) {
    return std::pair(claim.has_above() && value <= claim.above(),
                     claim.has_below() && value >= claim.below());
  };
  const std::optional<ScoreEstimate> tested = FigureOfClaim(claim, claim.nodes(), results);
  const std::optional<ScoreEstimate> figure = FigureOfClaim(claim, nodes, results);
  if (!tested || !figure || side_of(figure->mean) != side_of(tested->mean)) return false;
  const ScoreEstimate change = Difference(*figure, *tested);
  if (change.low <= 0 && change.high >= 0) return true;
  claim.set_nodes(nodes);
  claim.set_minus_nodes(nodes);
  return Judge(claim, claims, results).finding() == finding;
}

// A claim stands only if the two highest budgets agree on it. One that compares two budgets is
// about the budget itself.
void RequireAgreement(const v1::Study& study, const v1::Study::Claim& claim,
                      const v1::StudyResults& results, v1::Decision& decision) {
  if (!study.has_opening_turns() || !decision.has_estimate() ||
      (!claim.minus().empty() && claim.minus_nodes() != claim.nodes()))
    return;
  const std::vector<uint64_t> highest = HighestBudgets(study, claim);
  decision.set_lacks_second_budget(highest.size() < 2);
  for (const uint64_t nodes : highest) {
    if (decision.finding() != v1::FINDING_OPEN &&
        !Agrees(claim, study.claim_size(), decision.finding(), nodes, results))
      decision.set_dissent_nodes(nodes);
  }
  if (decision.lacks_second_budget() || decision.dissent_nodes() > 0)
    decision.set_finding(v1::FINDING_OPEN);
}

void NoteLastChanges(v1::StudyResults& results) {
  auto& cells = *results.mutable_cells();
  for (int i = 1; i < cells.size(); ++i) {
    const std::string& subject = cells[i].subject();
    if (!IsSelfPlay(cells[i]) || cells[i - 1].subject() != subject ||
        (i + 1 < cells.size() && cells[i + 1].subject() == subject))
      continue;
    const auto score = [&](int place) {
      return FromMessage(*FigureOf(cells[place].figures(), "white_score"));
    };
    *cells[i].mutable_last_change() =
        ToMessage(Difference(score(i), score(i - 1)), cells[i].games());
  }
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
      Estimand score(/*is_distance=*/false);
      score.Add(cell, "white_score");
      *cell.mutable_fairness() = score.Decide({0.5 - study.margin(), 0.5 + study.margin()}, 1);
    }
    if (cell.games() > 0) *results.add_cells() = std::move(cell);
  }
  Compare(study.baseline(), results);
  FitTrends(results);
  NoteLastChanges(results);
  for (const v1::Study::Claim& claim : study.claim()) {
    v1::Decision& decision = *results.add_claims() = Judge(claim, study.claim_size(), results);
    RequireAgreement(study, claim, results, decision);
  }
  for (v1::StudyCell& cell : *results.mutable_cells()) {
    auto& figures = *cell.mutable_figures();
    figures.erase(std::remove_if(figures.begin(), figures.end(), IsIdle), figures.end());
  }
  return results;
}

}  // namespace tabiya::study
