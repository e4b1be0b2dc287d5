#include "cli/report/svg.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/output/text.h"

namespace tabiya::report {
namespace {

constexpr int kSquare = 32;
constexpr int kEdge = 16;

std::string Svg(int width, int height, const std::string& label, const std::string& body) {
  return absl::StrFormat(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="%s" width="%d" )"
      R"(viewBox="0 0 %d %d" font-family="sans-serif" font-size="12" text-anchor="middle">%s</svg>)",
      EscapedMarkup(label), width, width, height, body);
}

// Both colours use the filled figures. The selector keeps the pawn from being drawn as an emoji.
std::string Man(Piece piece, int x, int y) {
  static constexpr std::array kFigures = {"♟\uFE0E", "♞", "♝", "♜", "♛", "♚"};
  return absl::StrFormat(
      R"(<text x="%d" y="%d" font-size="29" fill="%s" stroke="#111" stroke-width="%d" )"
      R"(paint-order="stroke">%s</text>)",
      x + kSquare / 2, y + kSquare - 6, ColorOf(piece) == kWhite ? "#fff" : "#111",
      ColorOf(piece) == kWhite ? 2 : 0, kFigures.at(TypeOf(piece)));
}

// 1, 2 or 5 times a power of ten, of which about four span `reach`.
double TickFor(double reach) {
  const double power = std::pow(10, std::floor(std::log10(reach / 4)));
  const double ratio = reach / 4 / power;
  return power * (ratio > 5 ? 10 : ratio > 2 ? 5 : 2);
}

}  // namespace

std::string EscapedMarkup(const std::string& text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string BoardSvg(const Board& board) {
  std::string body;
  for (int i = 0; i < 64; ++i) {
    const auto square = static_cast<Square>(i);
    const int x = kEdge + kSquare * FileOf(square);
    const int y = kSquare * (8 - RankOf(square));
    absl::StrAppendFormat(&body, R"(<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>)", x, y,
                          kSquare, kSquare, Has(kDarkSquares, square) ? "#b58f6a" : "#f0dfc0");
    if (board.At(square) != kNoPiece) body += Man(board.At(square), x, y);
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
        body += Man(MakePiece(color, type), x, color == kWhite ? 9 * kSquare + kEdge : 0);
    }
  }
  return Svg(kEdge + 8 * kSquare, 10 * kSquare + kEdge, FormatFen(board), body);
}

std::string ForestSvg(const Forest& forest) {
  constexpr int kLabels = 250;
  constexpr int kPlot = 440;
  constexpr int kRow = 26;
  double least = -1;
  double most = 1;
  for (const Forest::Row& row : forest.rows) {
    least = std::min(least, row.low);
    most = std::max(most, row.high);
  }
  const double tick = TickFor((most - least) / 1.5);
  const int first = static_cast<int>(std::floor(least / tick));
  const int last = static_cast<int>(std::ceil(most / tick));
  const auto x = [&](double value) {
    return kLabels + 20 + (kPlot - 20) * (value / tick - first) / (last - first);
  };
  const int bottom = kRow * static_cast<int>(forest.rows.size());
  std::string body;
  for (int mark = first; mark <= last; ++mark) {
    absl::StrAppendFormat(&body,
                          R"(<path d="M%.1f 0V%d" stroke="%s"/><text x="%.1f" y="%d">%g</text>)",
                          x(mark * tick), bottom, mark == 0 ? "#333" : "#ddd", x(mark * tick),
                          bottom + 15, mark * tick);
  }
  int y = kRow / 2;
  for (const Forest::Row& row : forest.rows) {
    const char* colour = row.low > 0 || row.high < 0 ? "#1a5fb4" : "#888";
    absl::StrAppendFormat(&body,
                          R"(<text x="%d" y="%d" text-anchor="end">%s</text>)"
                          R"(<path d="M%.1f %dH%.1f" stroke="%s" stroke-width="2"/>)"
                          R"(<circle cx="%.1f" cy="%d" r="4.5" fill="%s"/>)",
                          kLabels, y + 4, EscapedMarkup(row.label), x(row.low), y, x(row.high),
                          colour, x(row.value), y, colour);
    y += kRow;
  }
  absl::StrAppendFormat(&body, R"(<text x="%d" y="%d">%s</text>)", kLabels + kPlot / 2, bottom + 34,
                        EscapedMarkup(forest.axis));
  return Svg(kLabels + kPlot + 20, bottom + 42, forest.axis, body);
}

}  // namespace tabiya::report
