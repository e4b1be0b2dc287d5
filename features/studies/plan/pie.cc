#include "features/studies/plan/pie.h"

#include <algorithm>

#include "engine/notation/san.h"
#include "engine/rules/pie.h"

namespace tabiya::study {
namespace {

double EdgeOf(double white_score) { return std::abs(white_score - 0.5); }

// Whether Black's two pieces can stand on the board together.
bool GoTogether(const Position& one, const Position& other) {
  const Step a = one.history().back();
  const Step b = other.history().back();
  return a.to() != b.to() &&
         (a.piece() != b.piece() ||
          (a.detail() == b.detail() && one.board().InHand(kBlack, a.piece()) > 0));
}

struct Placement {
  Position position;
  double forecast = 0;
};

// The chooser takes the more uneven of two, so the best pair is the first, from the most level on.
Offer BestOffer(std::vector<Placement> placements) {
  std::ranges::stable_sort(placements, {}, [](const Placement& p) { return EdgeOf(p.forecast); });
  const Position& any = placements[0].position;
  Offer offer;
  if (OffersPlacements(any.rule_set())) {
    const Step white = any.history()[1];
    offer.set_name(any.Text(white));
    offer.set_is_of_king(white.piece() == kKing);
    offer.set_is_of_pawn(white.piece() == kPawn);
  } else {
    offer.set_name(FormatSanLine(any.Start(), any.history()));
  }
  const auto add = [&](const Placement& placement) {
    Offer::Choice& choice = *offer.add_choices();
    choice.set_fen(placement.position.Fen());
    choice.set_forecast(placement.forecast);
  };
  for (size_t second = 1; second < placements.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      if (!GoTogether(placements[first].position, placements[second].position)) continue;
      for (const size_t place : {first, second}) {
        add(placements[place]);
        absl::StrAppend(offer.mutable_name(), " ",
                        any.Text(placements[place].position.history().back()));
      }
      return offer;
    }
  }
  add(placements[0]);
  return offer;
}

Eventual<v1::PieOffers> ShortlistOffers(const Pie& pie) {
  std::vector<Offer> offers;
  Eventual<> all = Done();
  for (const std::vector<Position>& positions : PiePositions(pie.spec)) {
    const auto results = pie.inquiry.Search(positions, pie.spec.search_nodes());
    all.Join(results);
    if (!all.ready()) continue;
    std::vector<Placement> placements;
    for (size_t i = 0; i < positions.size(); ++i)
      placements.push_back({positions[i], (*results)[i].lines(0).white_score()});
    offers.push_back(BestOffer(std::move(placements)));
  }
  TABIYA_AWAIT(all);
  std::ranges::stable_sort(
      offers, {}, [](const Offer& offer) { return EdgeOf(offer.choices().rbegin()->forecast()); });
  offers.resize(pie.spec.offers());
  v1::PieOffers shortlist;
  shortlist.mutable_offers()->Assign(offers.begin(), offers.end());
  return shortlist;
}

bool IsOfKind(const Offer& offer, v1::StudyBlock::Series kind) {
  if (kind == v1::StudyBlock::SERIES_PIE_PAWN) return offer.is_of_pawn();
  if (kind == v1::StudyBlock::SERIES_PIE_PIECE) return !offer.is_of_pawn() && !offer.is_of_king();
  return offer.is_of_king() == (kind == v1::StudyBlock::SERIES_PIE_KING);
}

// Gives each choice its score.
Eventual<v1::PieOffers> RaceOffers(const Pie& pie, v1::PieOffers offers) {
  Eventual<> all = Done();
  for (Offer& offer : *offers.mutable_offers()) {
    for (Offer::Choice& choice : *offer.mutable_choices()) {
      const auto games = Outline(
          GamesOf(pie.race, pie.seed, 0, static_cast<int64_t>(pie.spec.race_games()), choice.fen()),
          pie.inquiry);
      all.Join(games);
      if (!all.ready()) continue;
      ResultCounts counts{};
      for (const db::GameOutline& game : *games) ++counts.at(game.white_points);
      choice.set_score(EstimateScore(counts).mean);
    }
  }
  TABIYA_AWAIT(all);
  return offers;
}

}  // namespace

std::vector<std::vector<Position>> PiePositions(const v1::Study::Pie& pie) {
  std::vector<std::vector<Position>> positions;
  for (const Position& placed : FirstOffers(RuleSet::Parse(pie.rule_set()).value()))
    positions.push_back(PositionsInOffer(pie) == 1 ? std::vector{placed} : PlacementsFrom(placed));
  return positions;
}

Eventual<const Offer*> Pie::OfferOf(const Series& series) const {
  TABIYA_ASSIGN_OR_AWAIT(const v1::PieOffers* shortlist,
                         inquiry.Once<v1::PieOffers>({race.first_block, "offers"},
                                                     [&] { return ShortlistOffers(*this); }));
  const v1::StudyBlock::Series kind = series.heading.series();
  if (kind == v1::StudyBlock::SERIES_PIE_RACE)
    return &shortlist->offers(series.place / PositionsInOffer(spec));
  TABIYA_ASSIGN_OR_AWAIT(const v1::PieOffers* raced,
                         inquiry.Once<v1::PieOffers>({race.first_block, "race"}, [&] {
                           return RaceOffers(*this, *shortlist);
                         }));
  const auto cost = [&](const Offer& offer) -> double {
    const double score = offer.choices(0).score();
    if (kind == v1::StudyBlock::SERIES_PIE_BEST)
      return std::max(EdgeOf(score), EdgeOf(offer.choices().rbegin()->score()));
    return IsOfKind(offer, kind) ? score : INFINITY;
  };
  return &*std::ranges::min_element(raced->offers(), {}, cost);
}

}  // namespace tabiya::study
