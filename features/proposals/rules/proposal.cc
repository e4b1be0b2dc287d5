#include "features/proposals/rules/proposal.h"

#include <algorithm>
#include <sstream>

#include "base/status.h"
#include "engine/input/reader.h"

namespace tabiya {

absl::Status CheckIsChess(const Position& position) {
  if (position.rule_set() == RuleSet()) return absl::OkStatus();
  return Invalid("a proposal is a position of chess, not of ", position.rule_set().name());
}

absl::StatusOr<Position> ProposalOf(const Position& position) {
  TABIYA_RETURN_IF_ERROR(CheckIsChess(position));
  Board board = position.board();
  if (board.checkers != 0 && position.Steps().empty())
    return Invalid(NameOf(board.side), " is checkmated, so this cannot be proposed");
  board.clock = 0;
  board.move_number = 1;
  return Position::FromFen(RuleSet(), FormatFen(board));
}

Phase PhaseOf(const Board& board) {
  const int pieces = Count(board.Occupied() & ~board.Men(kPawn) & ~board.Men(kKing));
  if (pieces <= 6) return Phase::kEndgame;
  const bool at_home = std::ranges::all_of(
      kColors, [&](Color color) { return Count(board.Men(color) & RankSquares(color, 0)) >= 4; });
  return pieces > 10 && at_home ? Phase::kOpening : Phase::kMiddlegame;
}

const std::vector<Position>& ShippedProposals() {
  static const std::vector<Position> kProposals = [] {
    std::istringstream file(std::array{
#include "fair_proposals.inc"
    }[0]);
    const std::unique_ptr<RecordReader> reader = RecordReader::Open(file, {}).value();
    std::vector<Position> proposals;
    while (const std::optional<Record> record = reader->Next())
      proposals.push_back(record->position.value());
    return proposals;
  }();
  return kProposals;
}

}  // namespace tabiya
