#include "engine/board/step.h"

#include "absl/strings/str_cat.h"

namespace tabiya {

std::string CoordinateText(Step step, bool king_takes_rook) {
  const std::string from = NameOf(step.from());
  switch (step.kind()) {
    case Step::kMove:
    case Step::kEnPassant:
      break;
    case Step::kCastling:
      if (king_takes_rook) break;
      return from + (step.to() > step.from() ? 'g' : 'c') + from[1];
    case Step::kPromotion:
      return from + NameOf(step.to()) + LetterOf(MakePiece(kBlack, step.piece()));
    case Step::kDrop:
      return LetterOf(step.piece()) + ('@' + from);
    case Step::kEntry: {
      const Square pawn = Offset(step.from(), RankOf(step.from()) == 0 ? 8 : -8);
      return LetterOf(step.piece()) + ('@' + from) + ',' + NameOf(pawn) + NameOf(step.to());
    }
    case Step::kDelivery:
      return ':' + from;
    case Step::kDelay:
      return absl::StrCat("+", step.detail());
    case Step::kDemand:
      return "demand";
    case Step::kPass:
      return "pass";
  }
  return from + NameOf(step.to());
}

// Nothing in a step's text but a square is a small letter and a digit.
std::string TransformedText(std::string steps, Symmetry symmetry) {
  for (size_t at = 0; at + 1 < steps.size(); ++at) {
    if (const std::optional<Square> square = ParseSquare({&steps[at], 2})) {
      steps.replace(at, 2, NameOf(symmetry(*square)));
    }
  }
  return steps;
}

}  // namespace tabiya
