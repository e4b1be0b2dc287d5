#include "engine/notation/diagram.h"

#include "absl/strings/str_cat.h"

namespace tabiya {

std::string Diagram(const Position& position) {
  const Board& board = position.board();
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    text += {RankDigit(rank), ' '};
    for (int file = 0; file < 8; ++file) text += {' ', LetterOf(board.At(MakeSquare(file, rank)))};
    text += '\n';
  }
  text += "   a b c d e f g h\n\n";
  for (Color color : kColors) {
    if (!board.HasHand(color)) continue;
    absl::StrAppend(&text, NameOf(color), "'s hand: ", FormatHand(board, color), "\n");
  }
  for (const std::string& remark : position.Remarks()) absl::StrAppend(&text, remark, "\n");
  return text;
}

}  // namespace tabiya
