#include "engine/net/variant_inputs.h"

#include "engine/eval/exposure.h"

namespace tabiya {

std::optional<OwnInputs> InputsOf(const ChessPlus& /*game*/, const ChessPlus::State& state) {
  const Board& board = state.board;
  if (!board.HasHands()) return std::nullopt;
  OwnInputs own;
  for (Color color : kColors) {
    // A hand with no pawn on its second rank is stranded for good.
    if (!board.HasHand(color) || (board.Men(color, kPawn) & RankSquares(color, 1)) == 0) continue;
    own.AddHand(board, color);
    own.Raise(color, kDoors, Count(ChessPlus::EntrySquares(board, color)));
  }
  return own;
}

std::optional<OwnInputs> InputsOf(const AntiPreChess& game, const AntiPreChess::State& state) {
  OwnInputs own;
  own.Raise(state.board.side, kHasDemanded, state.demanded ? 1 : 0);
  for (Color color : kColors) {
    own.AddHand(state.board, color);
    game.WithArmy(state, [&](const auto& army) {
      for (PieceType type : kOfficers) {
        const int surplus = army.Worth(type) - OrthodoxArmy::Worth(type);
        if (surplus == 0 || state.board.Men(color, type) == 0) continue;
        own.Raise(color, (surplus < 0 ? kWeakerOfficer : kStrongerOfficer) + (type - kKnight), 1);
      }
    });
  }
  return own;
}

std::optional<OwnInputs> InputsOf(const Marseillais& game, const Marseillais::State& state) {
  OwnInputs own;
  own.Raise(state.board.side, kMovesTwice, game.MayMoveTwice(state) ? 1 : 0);
  own.Raise(state.board.side, kOnSecondMove, state.second ? 1 : 0);
  return own;
}

std::optional<OwnInputs> InputsOf(const Balanced& /*game*/, const Balanced::State& state) {
  if (!state.double_phase) return std::nullopt;
  OwnInputs own;
  own.Raise(state.board.side, kMovesTwice, Balanced::MayMoveTwice(state) ? 1 : 0);
  own.Raise(state.board.side, kOnSecondMove, state.second ? 1 : 0);
  for (Color color : kColors) own.Raise(color, kDoublePhase, 1);
  own.At(state.board.side, kBoundPlane) = state.moved;
  return own;
}

std::optional<OwnInputs> InputsOf(const Delay& game, const Delay::State& state) {
  OwnInputs own;
  for (Color color : kColors) {
    for (const Order& order : state.orders[color]) {
      own.At(color, kBoundPlane) |= MenOf(order.step);
      own.At(color, kDuePlane + std::min(order.due, 2)) |= Bit(order.step.to());
    }
    own.Raise(color, kSpentDelay, std::min<int>(state.spent[color], 4));
    own.Raise(color, kSpecialWait, std::min<int>(state.special_wait[color], 4));
    if (!state.board.HasKing(color)) continue;
    const Exposure exposure = Exposure::Of(state, color);
    own.Raise(color, kKingAttacked, CheckersOf(state.board, color) != 0 ? 1 : 0);
    own.Raise(color, kAbleToAttackKing, std::min(exposure.able, 4));
    own.Raise(color, kOrderedToAttackKing, std::min(exposure.ordered, 3));
  }
  own.Raise(state.board.side, kPlaceInBlock, game.LeastMoveNumber(state) - 1);
  return own;
}

}  // namespace tabiya
