#include "features/books/theory/gain.h"

#include <algorithm>

#include "engine/board/army.h"

namespace tabiya::theory {
namespace {

constexpr size_t kStepsLookedAt = 7;

Gain::Why WhyNotTakenBack(const Position& position, Square square) {
  if (std::ranges::count(position.Steps(), square, &Step::to) > 0) return Gain::kUnexplained;
  const Board& board = position.board();
  const Bitboard king = board.Men(board.side, kKing);
  if ((AttackersOf(board, square, board.Occupied()) & board.Men(board.side) & ~king) == 0)
    return Gain::kPlain;
  if (king == 0) return Gain::kKingInHand;
  return CheckersOf(board, board.side) == 0 ? Gain::kPinned : Gain::kPlain;
}

}  // namespace

int MaterialLead(const Board& board, Color side) {
  int lead = 0;
  for (const PieceType type : kTypesByRank) {
    for (const Color color : kColors)
      lead += (color == side ? 1 : -1) * kPointsOf.at(type) *
              (std::popcount(board.Men(color, type)) + board.InHand(color, type));
  }
  return lead;
}

Gain GainOf(const Position& start, std::span<const Step> line) {
  const Color side = start.board().side;
  std::vector<Position> after;
  std::vector<int> leads;
  for (const Step step : line) {
    after.emplace_back(Position(after.empty() ? start : after.back())).Play(step);
    leads.push_back(MaterialLead(after.back().board(), side) - MaterialLead(start.board(), side));
  }
  Gain gain{.steps = std::min(line.size(), kStepsLookedAt)};
  for (size_t i = 1; i < leads.size() && i <= kStepsLookedAt; i += 2) {
    const int kept = std::ranges::min(std::span(leads).subspan(i));
    if (kept > gain.pawns) gain = {kept, leads[i] == leads[i - 1] ? i : i + 1};
  }
  for (size_t i = 0; i < gain.steps && i + 1 < line.size(); i += 2) {
    const Square square = line[i].to();
    if (leads[i] == (i == 0 ? 0 : leads[i - 1]) || line[i + 1].to() == square) continue;
    const bool offered = i > 0 && line[i - 1].to() == square && leads[i - 1] == leads[i - 2];
    gain.why = std::max(gain.why, offered ? Gain::kUnexplained : WhyNotTakenBack(after[i], square));
  }
  return gain;
}

}  // namespace tabiya::theory
