#include "engine/eval/evaluator.h"

namespace tabiya {
namespace {

constexpr int kFullPhase = 24;
constexpr Score kClearLead = 300;

}  // namespace

Score Evaluator::Blend(const Board& board, const Outlook& outlook) {
  int phase = outlook.phase_in_hand;
  for (PieceType type : kOfficers) phase += kPhaseOf[type] * Count(board.Men(type));
  phase = std::min(phase, kFullPhase);
  Score score =
      (outlook.terms.middle() * phase + outlook.terms.end() * (kFullPhase - phase)) / kFullPhase;
  if (phase < kFullPhase / 2 && score != 0 && Several(board.Men(kKing))) {
    const Color leader = score > 0 ? kWhite : kBlack;
    if (std::abs(score) > kClearLead && (board.Men(kPawn) == 0 || !Several(board.Men(~leader)))) {
      score += KingHunt(board, leader) * SignOf(leader);
    }
    if (outlook.chess_endings) score = score * WinningChances(board, leader) / kFullScale;
  }
  return std::clamp(score, -kMaxEval / 2, kMaxEval / 2);
}

}  // namespace tabiya
