#include "features/proposals/rules/material.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya {

Material CountMaterial(const Board& board) {
  Material counts{};
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank) counts[color][type] = Count(board.Men(color, type));
  }
  return counts;
}

MaterialPattern::MaterialPattern(Kind kind, const Material& counts)
    : kind_(kind), material_(counts) {
  for (PieceType type : kTypesByRank) {
    const int common = kind == kExact ? 0 : std::min(material_[0][type], material_[1][type]);
    for (auto& side : material_)
      side[type] = kind == kPieceImbalance && type == kPawn ? 0 : side[type] - common;
  }
  if (std::lexicographical_compare(material_[0].rbegin(), material_[0].rend(),
                                   material_[1].rbegin(), material_[1].rend()))
    std::swap(material_[0], material_[1]);
}

absl::StatusOr<MaterialPattern> MaterialPattern::Parse(absl::string_view text) {
  const absl::Status refusal = Invalid(Quoted(text), " is not a material pattern; write it as ",
                                       "QvRR or NvPPP, or with every piece and pawn as KQPvKRR");
  const std::vector<std::string> sides = absl::StrSplit(absl::AsciiStrToUpper(text), 'V');
  if (sides.size() != 2 || text.size() > 65) return refusal;
  Material counts{};
  for (size_t side = 0; side < 2; ++side) {
    for (char letter : sides[side]) {
      const PieceType type = TypeOfLetter(letter);
      if (type == kNoType) return refusal;
      ++counts[side][type];
    }
  }
  if (counts[0][kKing] != counts[1][kKing] || counts[0][kKing] > 1) return refusal;
  if (counts[0][kKing] == 1) return MaterialPattern(kExact, counts);
  for (PieceType type : kTypesByRank) {
    if (counts[0][type] == 0 || counts[1][type] == 0) continue;
    return Invalid(
        "both sides of ", Quoted(text), " have a ", std::string(1, LetterOf(type)),
        "; name only what each has beyond the other, or every piece and pawn with the kings");
  }
  return MaterialPattern(
      counts[0][kPawn] + counts[1][kPawn] > 0 ? kImbalanceWithPawns : kPieceImbalance, counts);
}

MaterialPattern MaterialPattern::Of(const Board& board, Kind kind) {
  return {kind, CountMaterial(board)};
}

std::string MaterialPattern::Text() const {
  std::array<std::string, 2> sides;
  for (size_t side = 0; side < 2; ++side) {
    for (PieceType type : kTypesByRank) sides[side].append(material_[side][type], LetterOf(type));
  }
  return sides[0] + "v" + sides[1];
}

}  // namespace tabiya
