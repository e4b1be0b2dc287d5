// Which positions a pie rule's games start from: a search picks the offers that are raced, and the
// race picks those that get fresh games.
#pragma once

#include <optional>

#include "coordinator/campaigns/studies/plan.h"

namespace tabiya::study {

struct Offer {
  struct Choice {
    Position position;
    double forecast = 0;
  };

  std::string name;
  std::vector<Choice> choices;
  bool is_of_king = false;  // White's piece.
};

// It lasts no longer than its inquiry.
class Pie {
 public:
  // `race` is the heading of any of the pie's series.
  Pie(v1::Study::Pie spec, v1::StudyBlock race, uint64_t seed, Inquiry& inquiry)
      : spec_(std::move(spec)), race_(std::move(race)), seed_(seed), inquiry_(inquiry) {}

  absl::StatusOr<const Offer*> OfferOf(const Series& series);

 private:
  using Scores = std::vector<std::vector<double>>;

  absl::StatusOr<std::vector<Offer>> Shortlist();
  absl::StatusOr<Scores> Race(const std::vector<Offer>& offers);

  const v1::Study::Pie spec_;
  const v1::StudyBlock race_;
  const uint64_t seed_;
  Inquiry& inquiry_;
  std::optional<absl::StatusOr<std::vector<Offer>>> offers_;
  std::optional<absl::StatusOr<Scores>> scores_;
};

// All that the chooser could be left with, for each of White's first placements.
std::vector<std::vector<Position>> PiePositions(const v1::Study::Pie& pie);

}  // namespace tabiya::study
