#include "engine/eval/evaluator.h"

namespace tabiya {
namespace {

constexpr int kFullPhase = 24;
constexpr Score kClearLead = 300;

int PhaseOf(const Board& board, const VariantTerms& extra) {
  int phase = extra.phase_in_hand;
  for (PieceType type : kMinorsAndMajors) phase += kPhaseOf[type] * Count(board.Men(type));
  return std::min(phase, kFullPhase);
}

Score WithEndgameKnowledge(const Board& board, Score score, const VariantTerms& extra) {
  if (PhaseOf(board, extra) >= kFullPhase / 2 || score == 0 || !MoreThanOne(board.Men(kKing)))
    return score;
  const Color leader = score > 0 ? kWhite : kBlack;
  if (std::abs(score) > kClearLead && (board.Men(kPawn) == 0 || !MoreThanOne(board.Men(~leader)))) {
    score += MopUpBonus(board, leader) * SignOf(leader);
  }
  return extra.chess_endings ? score * ScaleFactor(board, leader) / kScaleFactorNormal : score;
}

Score Clamped(Score score) { return std::clamp(score, -kMaxEval / 2, kMaxEval / 2); }

}  // namespace

int ExcessMaterial(const Board& board) {
  constexpr std::array<int, kKing> kMaxFamiliar = {8, 3, 3, 3, 2};
  constexpr int kMaxPieces = 16;
  int excess = 0;
  for (Color color : kColors) {
    int pieces = 1;
    for (PieceType type : {kPawn, kKnight, kBishop, kRook, kQueen}) {
      const int count = Count(board.Men(color, type)) + board.InHand(color, type);
      excess += std::max(count - kMaxFamiliar[type], 0);
      pieces += count;
    }
    excess += std::max(pieces - kMaxPieces, 0);
  }
  return std::min(excess, kMaxExcessMaterial);
}

bool IsMopUp(const Board& board) {
  if (MoreThanOne(board.Men(kWhite)) == MoreThanOne(board.Men(kBlack)) || board.HasHands() ||
      !MoreThanOne(board.Men(kKing)))
    return false;
  return CanForceMate(board, MoreThanOne(board.Men(kWhite)) ? kWhite : kBlack);
}

Score Taper(const Board& board, const VariantTerms& extra) {
  const int phase = PhaseOf(board, extra);
  return (extra.terms.middle() * phase + extra.terms.end() * (kFullPhase - phase)) / kFullPhase;
}

Score Evaluator::FinishNet(const Board& board, Score score, const VariantTerms& extra) {
  if (extra.terms.middle() != 0 || extra.terms.end() != 0 || extra.percent != 100)
    score = (score + Taper(board, extra)) * extra.percent / 100;
  // A net knows the usual endings better than the terms do, but has seen few of the barest.
  const Color leader = score > 0 ? kWhite : kBlack;
  const bool bare = board.Men(leader, kPawn) == 0 || !MoreThanOne(board.Men(~leader));
  return Clamped(bare && !board.HasHands() ? WithEndgameKnowledge(board, score, extra) : score);
}

Score Evaluator::FinishClassical(const Board& board, const VariantTerms& extra) {
  return Clamped(WithEndgameKnowledge(board, Taper(board, extra), extra));
}

}  // namespace tabiya
