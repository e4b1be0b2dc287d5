#include "coordinator/campaigns/studies/pie.h"

#include <algorithm>

#include "engine/rules/pie.h"
#include "engine/status.h"
#include "proto/studies.h"

namespace tabiya::study {
namespace {

double EdgeOf(double white_score) { return std::abs(white_score - 0.5); }

// Whether Black's two men can stand on the board together.
bool GoTogether(const Position& one, const Position& other) {
  const Step a = one.history().back();
  const Step b = other.history().back();
  return a.to() != b.to() &&
         (a.piece() != b.piece() ||
          (a.detail() == b.detail() && one.board().InHand(kBlack, a.piece()) > 0));
}

// The chooser takes the more uneven of two, so the best pair is the first, from the most level on.
Offer BestOffer(std::vector<Offer::Choice> choices) {
  std::ranges::stable_sort(choices, {}, [](const Offer::Choice& c) { return EdgeOf(c.forecast); });
  const Position& any = choices[0].position;
  const Step white = any.history()[1];
  Offer offer{any.Text(white), {choices[0]}, white.piece() == kKing};
  for (size_t second = 1; second < choices.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      if (!GoTogether(choices[first].position, choices[second].position)) continue;
      offer.choices = {choices[first], choices[second]};
      for (const Offer::Choice& choice : offer.choices)
        absl::StrAppend(&offer.name, " ", any.Text(choice.position.history().back()));
      return offer;
    }
  }
  return offer;
}

}  // namespace

std::vector<std::vector<Position>> PiePositions(const v1::Study::Pie& pie) {
  std::vector<std::vector<Position>> positions;
  for (const Position& placed : FirstPlacements(RuleSet::Parse(pie.rule_set()).value()))
    positions.push_back(PositionsInOffer(pie) == 1 ? std::vector{placed} : PlacementsFrom(placed));
  return positions;
}

absl::StatusOr<std::vector<Offer>> Pie::Shortlist() {
  std::vector<Offer> offers;
  absl::Status status;
  for (const std::vector<Position>& positions : PiePositions(spec_)) {
    const auto results = inquiry_.Search(positions, spec_.search_nodes());
    status.Update(results.status());
    if (!status.ok()) continue;
    std::vector<Offer::Choice> choices;
    for (size_t i = 0; i < positions.size(); ++i)
      choices.push_back({positions[i], (*results)[i].lines(0).white_score()});
    offers.push_back(BestOffer(std::move(choices)));
  }
  TABIYA_RETURN_IF_ERROR(status);
  std::ranges::stable_sort(
      offers, {}, [](const Offer& offer) { return EdgeOf(offer.choices.back().forecast); });
  offers.resize(spec_.offers());
  return offers;
}

absl::StatusOr<Pie::Scores> Pie::Race(const std::vector<Offer>& offers) {
  Scores scores;
  absl::Status status;
  for (const Offer& offer : offers) {
    scores.emplace_back();
    for (const Offer::Choice& choice : offer.choices) {
      const auto games = inquiry_.Outline(GamesOf(
          race_, seed_, 0, static_cast<int64_t>(spec_.race_games()), choice.position.Fen()));
      status.Update(games.status());
      if (!status.ok()) continue;
      ResultCounts counts{};
      for (const db::GameOutline& game : *games) ++counts.at(game.white_points);
      scores.back().push_back(EstimateScore(counts).mean);
    }
  }
  TABIYA_RETURN_IF_ERROR(status);
  return scores;
}

absl::StatusOr<const Offer*> Pie::OfferOf(const Series& series) {
  if (!offers_) offers_ = Shortlist();
  TABIYA_RETURN_IF_ERROR(offers_->status());
  const std::vector<Offer>& offers = **offers_;
  const v1::StudyBlock::Series kind = series.heading.series();
  if (kind == v1::StudyBlock::SERIES_PIE_RACE)
    return &offers.at(series.place / PositionsInOffer(spec_));
  if (!scores_) scores_ = Race(offers);
  TABIYA_RETURN_IF_ERROR(scores_->status());
  const auto cost = [&](const Offer& offer) -> double {
    const std::vector<double>& scores = (**scores_)[&offer - offers.data()];
    if (kind == v1::StudyBlock::SERIES_PIE_BEST)
      return std::max(EdgeOf(scores[0]), EdgeOf(scores.back()));
    return offer.is_of_king == (kind == v1::StudyBlock::SERIES_PIE_KING) ? scores[0] : INFINITY;
  };
  return &*std::ranges::min_element(offers, {}, cost);
}

}  // namespace tabiya::study
