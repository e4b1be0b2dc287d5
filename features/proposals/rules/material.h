// Material, and the patterns that name it. A pattern holds for either colour.
//
//   QvRR       the imbalance in pieces: what each has beyond the other; pawns do not count
//   NvPPP      the same with pawns, since it names some
//   KQPvKRR    the exact material, since it names the kings
//   v          the same pieces on both sides
#pragma once

#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "engine/board/board.h"

namespace tabiya {

// How many pieces or pawns of each type each of two sides has.
using Material = std::array<std::array<int, kTypeCount>, 2>;

Material CountMaterial(const Board& board);

class MaterialPattern {
 public:
  enum Kind : uint8_t { kPieceImbalance, kImbalanceWithPawns, kExact };
  static constexpr std::array kKinds = {kPieceImbalance, kImbalanceWithPawns, kExact};

  static absl::StatusOr<MaterialPattern> Parse(absl::string_view text);
  // The pattern of that kind which `board` matches.
  static MaterialPattern Of(const Board& board, Kind kind);

  bool Matches(const Board& board) const { return Of(board, kind_).material_ == material_; }
  // The side with the higher pieces first, so that equal patterns have one text.
  std::string Text() const;

  Kind kind() const { return kind_; }
  const Material& material() const { return material_; }

 private:
  MaterialPattern(Kind kind, const Material& counts);

  Kind kind_;
  Material material_;
};

}  // namespace tabiya
