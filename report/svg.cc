#include "report/svg.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "report/text.h"

namespace tabiya::report {
namespace {

constexpr int kSquare = 32;
constexpr int kEdge = 16;

// Both colours use the filled figures. The selector keeps the pawn from being drawn as an emoji.
std::string Figurine(Piece piece, int x, int y) {
  static constexpr std::array kFigures = {"♟\uFE0E", "♞", "♝", "♜", "♛", "♚"};
  return absl::StrFormat(
      R"(<text x="%d" y="%d" font-size="29" fill="%s" stroke="#111" stroke-width="%d" )"
      R"(paint-order="stroke">%s</text>)",
      x + kSquare / 2, y + kSquare - 6, ColorOf(piece) == kWhite ? "#fff" : "#111",
      ColorOf(piece) == kWhite ? 2 : 0, kFigures.at(TypeOf(piece)));
}

}  // namespace

std::string EscapedMarkup(const std::string& text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string Svg(int width, int height, const std::string& label, const std::string& body) {
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="%d" )"
      R"(viewBox="0 0 %d %d" font-family="sans-serif" font-size="12" text-anchor="middle">)"
      R"(<rect width="100%%" height="100%%" fill="#fff"/>%s</svg>)",
      EscapedMarkup(label), width, width, height, body);
}

std::string BoardSvg(const Board& board) {
  std::string body;
  for (int i = 0; i < 64; ++i) {
    const auto square = static_cast<Square>(i);
    const int x = kEdge + kSquare * FileOf(square);
    const int y = kSquare * (8 - RankOf(square));
    absl::StrAppendFormat(&body, R"(<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>)", x, y,
                          kSquare, kSquare, Has(kDarkSquares, square) ? "#b58f6a" : "#f0dfc0");
    if (board.At(square) != kNoPiece) body += Figurine(board.At(square), x, y);
  }
  for (int i = 0; i < 8; ++i) {
    absl::StrAppendFormat(&body, R"(<text x="7" y="%d">%c</text><text x="%d" y="%d">%c</text>)",
                          kSquare * (8 - i) + 20, RankDigit(i), kEdge + kSquare * i + kSquare / 2,
                          9 * kSquare + 13, FileLetter(i));
  }
  for (Color color : kColors) {
    int x = kEdge;
    for (PieceType type : kTypesByRank) {
      for (int held = board.InHand(color, type); held > 0; --held, x += kSquare)
        body += Figurine(MakePiece(color, type), x, color == kWhite ? 9 * kSquare + kEdge : 0);
    }
  }
  return Svg(kEdge + 8 * kSquare, 10 * kSquare + kEdge, FormatFen(board), body);
}

}  // namespace tabiya::report
