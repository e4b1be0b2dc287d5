// Which positions a pie rule's games start from: a search picks the offers that are raced, and the
// race picks those that get fresh games.
#pragma once

#include "features/studies/plan/series.h"
#include "tabiya/v1/checkpoints.pb.h"

namespace tabiya::study {

using Offer = v1::PieOffers::Offer;

struct Pie {
  // For one of the pie's series. It lasts as long as the inquiry.
  Eventual<const Offer*> OfferOf(const Series& series) const;

  const v1::Study::Pie& spec;
  const Series& race;  // The first of the pie's series.
  uint64_t seed;
  Inquiry& inquiry;
};

// All that the chooser could be left with, for each of White's first turns.
std::vector<std::vector<Position>> PiePositions(const v1::Study::Pie& pie);

}  // namespace tabiya::study
