// What a line of play wins in material.
#pragma once

#include <span>

#include "engine/rules/position.h"

namespace tabiya::theory {

// In pawns, on the board and in hand.
int MaterialLead(const Board& board, Color side);

struct Gain {
  int pawns = 0;
  size_t steps = 0;  // Up to the one that wins them; with no gain, as many as are looked at.
  // Why the loser does not take back, where a piece or pawn guards what is taken.
  enum Why : uint8_t {
    kPlain,       // There is no guard, or the line has it take back.
    kKingInHand,  // So it can only enter.
    kPinned,
    kUnexplained,  // It could, or it has just offered the loss, and the line does not show why.
  } why = kPlain;
};

// Of the side to move in `start`. A line may end in the middle of an exchange, so a gain counts
// only if it lasts through an answer.
Gain GainOf(const Position& start, std::span<const Step> line);

}  // namespace tabiya::theory
