#include "features/tables/engine_seat.h"

#include "base/random.h"
#include "coordinator/boards/opponent.h"
#include "features/proposals/rules/proposal.h"
#include "features/tables/seats.h"
#include "proto/enums.h"

namespace tabiya {

std::vector<std::string> EngineProposals(const Policy& policy) {
  std::vector<Position> known = ShippedProposals();
  known.push_back(Position::FromFen(RuleSet(), "startpos").value());
  std::vector<std::string> allowed;
  for (const Position& proposal : known) {
    if (policy.Screen(proposal).empty()) allowed.push_back(proposal.Fen());
  }
  return allowed;
}

std::optional<v1::TableAction> EngineAction(const v1::Table& seen, uint64_t seed) {
  // It takes a draw in a level or worse position, but not at once.
  constexpr uint32_t kTurnsBeforeADraw = 40;
  const auto seat = static_cast<int>(seen.seat());
  const uint64_t nodes = seen.settings().seats(seat).engine_nodes();
  v1::TableAction action;
  if (nodes == 0) return std::nullopt;
  if (seen.phase() == v1::Table::PHASE_BIDDING) {
    // Its first bid is all its nodes, and after a tie up to a tenth less.
    action.set_bid(100 - (seen.tied_bids() == 0 ? 0 : Random(seed + seen.tied_bids()).Below(11)));
    return seen.bids(seat) == 0 ? std::optional(action) : std::nullopt;
  }
  if (!seen.boards(seat).proposed()) {
    const auto allowed = EngineProposals(Policy::Named(seen.settings().policy()).value());
    action.set_propose(allowed.at(Random(seed).Below(allowed.size())));
    return action;
  }
  for (const int number : {0, 1}) {
    const v1::Table::Board& board = seen.boards(number);
    const bool choosing =
        seen.phase() == v1::Table::PHASE_CHOOSING && number != seat && !board.chosen();
    if (!choosing && board.to_move() != ColourOf(seen, number, seat)) continue;
    const Position position = PositionOn(seen, number);
    const SearchResult result =
        Think(position, std::min(AfterOdds(seen, number, seat, nodes), kMaxOpponentNodes), seed);
    action.set_board(number);
    action.set_steps_seen(board.game().turns());
    if (choosing) {
      action.set_choose(ToMessage(result.WhiteScore() >= 0 ? kWhite : kBlack));
    } else if (board.offers_draw() != v1::COLOUR_UNSPECIFIED &&
               board.game().turns() >= kTurnsBeforeADraw && result.lines[0].score <= 0) {
      action.set_draw(true);
    } else {
      action.set_step(position.Text(result.lines[0].steps[0]));
    }
    return action;
  }
  return std::nullopt;
}

}  // namespace tabiya
