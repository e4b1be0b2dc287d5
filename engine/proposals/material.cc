#include "engine/proposals/material.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/status.h"

namespace tabiya {

Material CountMen(const Board& board) {
  Material men{};
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank) men[color][type] = Count(board.Men(color, type));
  }
  return men;
}

MaterialPattern::MaterialPattern(Kind kind, const Material& men) : kind_(kind), men_(men) {
  for (PieceType type : kTypesByRank) {
    const int common = kind == kAllMen ? 0 : std::min(men_[0][type], men_[1][type]);
    for (auto& side : men_)
      side[type] = kind == kOfficersBeyond && type == kPawn ? 0 : side[type] - common;
  }
  if (std::lexicographical_compare(men_[0].rbegin(), men_[0].rend(), men_[1].rbegin(),
                                   men_[1].rend()))
    std::swap(men_[0], men_[1]);
}

absl::StatusOr<MaterialPattern> MaterialPattern::Parse(absl::string_view text) {
  const absl::Status refusal = Invalid(Quoted(text), " is not a material pattern; write it as ",
                                       "QvRR or NvPPP, or with all the men as KQPvKRR");
  const std::vector<std::string> sides = absl::StrSplit(absl::AsciiStrToUpper(text), 'V');
  if (sides.size() != 2 || text.size() > 65) return refusal;
  Material men{};
  for (size_t side = 0; side < 2; ++side) {
    for (char letter : sides[side]) {
      const PieceType type = TypeOfLetter(letter);
      if (type == kNoType) return refusal;
      ++men[side][type];
    }
  }
  if (men[0][kKing] != men[1][kKing] || men[0][kKing] > 1) return refusal;
  if (men[0][kKing] == 1) return MaterialPattern(kAllMen, men);
  for (PieceType type : kTypesByRank) {
    if (men[0][type] == 0 || men[1][type] == 0) continue;
    return Invalid("both sides of ", Quoted(text), " have a ", std::string(1, LetterOf(type)),
                   "; name only what each has beyond the other, or all the men with the kings");
  }
  return MaterialPattern(men[0][kPawn] + men[1][kPawn] > 0 ? kMenBeyond : kOfficersBeyond, men);
}

MaterialPattern MaterialPattern::Of(const Board& board, Kind kind) {
  return {kind, CountMen(board)};
}

std::string MaterialPattern::Text() const {
  std::array<std::string, 2> sides;
  for (size_t side = 0; side < 2; ++side) {
    for (PieceType type : kTypesByRank) sides[side].append(men_[side][type], LetterOf(type));
  }
  return sides[0] + "v" + sides[1];
}

}  // namespace tabiya
