#include "engine/eval/evaluator.h"

namespace tabiya {
namespace {

constexpr int kFullPhase = 24;

int Phase(const Board& board) {
  return std::min(kFullPhase, Count(board.Men(kKnight) | board.Men(kBishop)) +
                                  2 * Count(board.Men(kRook)) + 4 * Count(board.Men(kQueen)));
}

}  // namespace

Score Evaluator::Blend(const Board& board, Tapered terms) {
  const int phase = Phase(board);
  Score score = (terms.middle() * phase + terms.end() * (kFullPhase - phase)) / kFullPhase;
  const Color leader = score > 0 ? kWhite : kBlack;
  if (phase < kFullPhase / 2 && score != 0) {
    if (board.Men(kPawn) == 0 || !Several(board.Men(~leader))) {
      if (std::abs(score) > 300) score += KingHunt(board, leader) * (leader == kWhite ? 1 : -1);
    }
    score = score * WinningChances(board, leader) / kFullScale;
  }
  return std::clamp(score, -kMaxEval / 2, kMaxEval / 2);
}

}  // namespace tabiya
