// What a study measures, by name. docs/studies.md defines each.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tabiya/v1/studies.pb.h"

namespace tabiya {

// The turns after which openings are told apart.
inline constexpr std::array kOpeningTurns = {2, 4, 8, 12, 16, 24};

// Those that are set against the baseline, and given a trend.
inline constexpr std::array kComparedMeasures = {"white_score", "draw_rate", "turns"};

// Every way in which a game of a study can end.
std::vector<std::string> EndingReasons();

struct Measure {
  enum class Unit : uint8_t {
    kShare,     // From 0 to 1.
    kPoints,    // A difference of shares.
    kDistance,  // The size of such a difference.
    kElo,
    kCount,
    kAmount,
    kChange,  // A difference of amounts.
  };

  // One that ends in a dot is a family, as ending. is that of ending.checkmate.
  const char* name;
  const char* title;
  Unit unit;
  v1::StudyBlock::Series cell = v1::StudyBlock::SERIES_SELFPLAY;

  bool IsFraction() const { return unit <= Unit::kDistance; }
};

// An error lists the measures of that kind of cell.
absl::StatusOr<const Measure*> MeasureNamed(v1::StudyBlock::Series cell, const std::string& name);

using Figures = google::protobuf::RepeatedPtrField<v1::StudyCell::Figure>;

// Null if there is none.
const v1::Estimate* FigureOf(const Figures& figures, const std::string& measure);
const v1::StudyCell* CellOf(const v1::StudyResults& results, const std::string& subject,
                            uint64_t nodes);
const v1::Estimate* FigureOf(const v1::StudyResults& results, const std::string& subject,
                             uint64_t nodes, const std::string& measure);

}  // namespace tabiya
