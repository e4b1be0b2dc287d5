#include "engine/net/variant_inputs.h"

#include "engine/eval/king_exposure.h"

namespace tabiya {

std::optional<VariantInputs> InputsOf(const ChessPlus& /*game*/, const ChessPlus::State& state) {
  const Board& board = state.board;
  if (!board.HasHands()) return std::nullopt;
  VariantInputs own;
  for (Color color : kColors) {
    // A hand with no pawn on its second rank is stranded for good.
    if (!board.HasHand(color) || (board.Men(color, kPawn) & RankSquares(color, 1)) == 0) continue;
    own.AddHand(board, color);
    own.SetFlag(color, kEntrySquares, Count(ChessPlus::EntrySquares(board, color)));
  }
  return own;
}

std::optional<VariantInputs> InputsOf(const AntiPreChess& game, const AntiPreChess::State& state) {
  VariantInputs own;
  own.SetFlag(state.board.side, kHasDemanded, state.demanded ? 1 : 0);
  for (Color color : kColors) {
    own.AddHand(state.board, color);
    game.WithArmy(state, [&](const auto& army) {
      for (PieceType type : kMinorsAndMajors) {
        const int surplus = army.PieceValue(type) - OrthodoxArmy::PieceValue(type);
        if (surplus == 0 || state.board.Men(color, type) == 0) continue;
        own.SetFlag(color, (surplus < 0 ? kWeakerPiece : kStrongerPiece) + (type - kKnight), 1);
      }
    });
  }
  return own;
}

std::optional<VariantInputs> InputsOf(const Marseillais& game, const Marseillais::State& state) {
  VariantInputs own;
  own.SetFlag(state.board.side, kMovesTwice, game.MayMoveTwice(state) ? 1 : 0);
  own.SetFlag(state.board.side, kOnSecondMove, state.second ? 1 : 0);
  return own;
}

std::optional<VariantInputs> InputsOf(const Balanced& /*game*/, const Balanced::State& state) {
  if (!state.double_phase) return std::nullopt;
  VariantInputs own;
  own.SetFlag(state.board.side, kMovesTwice, Balanced::MayMoveTwice(state) ? 1 : 0);
  own.SetFlag(state.board.side, kOnSecondMove, state.second ? 1 : 0);
  for (Color color : kColors) own.SetFlag(color, kDoublePhase, 1);
  own.At(state.board.side, kBoundPlane) = state.moved;
  return own;
}

std::optional<VariantInputs> InputsOf(const Delay& game, const Delay::State& state) {
  VariantInputs own;
  for (Color color : kColors) {
    for (const Order& order : state.orders[color]) {
      own.At(color, kBoundPlane) |= PiecesBoundBy(order.step);
      own.At(color, kDuePlane + std::min(order.due, 2)) |= Bit(order.step.to());
    }
    own.SetFlag(color, kSpentDelay, std::min<int>(state.spent[color], 4));
    own.SetFlag(color, kSpecialWait, std::min<int>(state.special_wait[color], 4));
    if (!state.board.HasKing(color)) continue;
    const KingExposure exposure = KingExposure::Of(state, color);
    own.SetFlag(color, kKingAttacked, CheckersOf(state.board, color) != 0 ? 1 : 0);
    own.SetFlag(color, kAbleToAttackKing, std::min(exposure.potential, 4));
    own.SetFlag(color, kOrderedToAttackKing, std::min(exposure.ordered, 3));
  }
  own.SetFlag(state.board.side, kPlaceInBlock, game.LeastMoveNumber(state) - 1);
  return own;
}

}  // namespace tabiya
