// Material, and the patterns that name it. A pattern holds for either colour.
//
//   QvRR       the officers that each side has beyond the other's; pawns do not count
//   NvPPP      the same with pawns, since it names some
//   KQPvKRR    all the men, since it names the kings
//   v          the same officers on both sides
#pragma once

#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "engine/board/board.h"

namespace tabiya {

// How many men of each type each of two sides has.
using Material = std::array<std::array<int, kTypeCount>, 2>;

Material CountMen(const Board& board);

class MaterialPattern {
 public:
  enum Kind : uint8_t { kOfficersBeyond, kMenBeyond, kAllMen };
  static constexpr std::array kKinds = {kOfficersBeyond, kMenBeyond, kAllMen};

  static absl::StatusOr<MaterialPattern> Parse(absl::string_view text);
  // The pattern of that kind which `board` matches.
  static MaterialPattern Of(const Board& board, Kind kind);

  bool Matches(const Board& board) const { return Of(board, kind_).men_ == men_; }
  // The side with the higher men first, so that equal patterns have one text.
  std::string Text() const;

  Kind kind() const { return kind_; }
  const Material& men() const { return men_; }

 private:
  MaterialPattern(Kind kind, const Material& men);

  Kind kind_;
  Material men_;
};

}  // namespace tabiya
