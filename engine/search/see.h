// Static exchange evaluation (SEE): what a move wins if both sides keep capturing on its target
// with their least valuable attacker, and stop when it suits them. Pins are ignored.
#pragma once

#include "engine/board/army.h"
#include "engine/rules/game.h"

namespace tabiya {

// Whether `step` wins at least `threshold` centipawns. Only plain moves and entries are worked out:
// any other step, such as en passant or a promotion, counts as an even exchange.
template <typename Army>
bool SeeAtLeast(const Board& board, const Army& army, Step step, int threshold,
                Bitboard capturers = kEverySquare) {
  if (step.kind() != Step::kMove && step.kind() != Step::kEntry) return threshold <= 0;
  const Square target = step.to();
  const Square from =
      step.kind() == Step::kEntry ? Offset(step.from(), Forward(board.side)) : step.from();
  // What the side that captured last stands to lose by its opponent's reply, net of its gains.
  int balance = army.PieceValue(TypeOf(board.At(target))) - threshold;
  if (balance < 0) return false;
  balance = army.PieceValue(TypeOf(board.At(from))) - balance;
  if (balance <= 0) return true;

  Bitboard occupied = board.Occupied() & ~Bit(from) & ~Bit(target);
  bool wins = true;
  for (Color side = ~board.side;; side = ~side) {
    const Bitboard attackers =
        AttackersOf(board, target, occupied, army) & occupied & board.Men(side) & capturers;
    if (attackers == 0) return wins;
    PieceType type = kPawn;
    while ((attackers & board.Men(type)) == 0) type = static_cast<PieceType>(type + 1);
    wins = !wins;
    balance = army.PieceValue(type) - balance;
    if (balance < static_cast<int>(wins)) return wins;
    occupied ^= Bit(First(attackers & board.Men(type)));
  }
}

// The same, where the game lets an exchange say so. Elsewhere any step may win that much.
template <Game G>
bool MayWinAtLeast(const G& game, const typename G::State& state, Step step, int threshold) {
  const Tactics tactics = game.TacticsOf(state);
  return !tactics.exchanges || game.WithArmy(state, [&](const auto& army) {
    return SeeAtLeast(state.board, army, step, threshold, tactics.capturers);
  });
}

}  // namespace tabiya
