#include "engine/eval/evaluator.h"

namespace tabiya {
namespace {

constexpr int kFullPhase = 24;
constexpr Score kClearLead = 300;

int PhaseOf(const Board& board, const Outlook& outlook) {
  int phase = outlook.phase_in_hand;
  for (PieceType type : kOfficers) phase += kPhaseOf[type] * Count(board.Men(type));
  return std::min(phase, kFullPhase);
}

Score WithEndgameKnowledge(const Board& board, Score score, const Outlook& outlook) {
  if (PhaseOf(board, outlook) >= kFullPhase / 2 || score == 0 || !Several(board.Men(kKing)))
    return score;
  const Color leader = score > 0 ? kWhite : kBlack;
  if (std::abs(score) > kClearLead && (board.Men(kPawn) == 0 || !Several(board.Men(~leader)))) {
    score += KingHunt(board, leader) * SignOf(leader);
  }
  return outlook.chess_endings ? score * WinningChances(board, leader) / kFullScale : score;
}

Score Clamped(Score score) { return std::clamp(score, -kMaxEval / 2, kMaxEval / 2); }

}  // namespace

int Strangeness(const Board& board) {
  constexpr std::array<int, kKing> kMostFamiliar = {8, 3, 3, 3, 2};
  constexpr int kMostMen = 16;
  int excess = 0;
  for (Color color : kColors) {
    int men = 1;
    for (PieceType type : {kPawn, kKnight, kBishop, kRook, kQueen}) {
      const int count = Count(board.Men(color, type)) + board.InHand(color, type);
      excess += std::max(count - kMostFamiliar[type], 0);
      men += count;
    }
    excess += std::max(men - kMostMen, 0);
  }
  return std::min(excess, kWhollyStrange);
}

bool IsKingHunt(const Board& board) {
  if (Several(board.Men(kWhite)) == Several(board.Men(kBlack)) || board.HasHands() ||
      !Several(board.Men(kKing)))
    return false;
  return CanForceMate(board, Several(board.Men(kWhite)) ? kWhite : kBlack);
}

Score Taper(const Board& board, const Outlook& outlook) {
  const int phase = PhaseOf(board, outlook);
  return (outlook.terms.middle() * phase + outlook.terms.end() * (kFullPhase - phase)) / kFullPhase;
}

Score Evaluator::FinishNet(const Board& board, Score score, const Outlook& outlook) {
  if (outlook.terms.middle() != 0 || outlook.terms.end() != 0 || outlook.percent != 100)
    score = (score + Taper(board, outlook)) * outlook.percent / 100;
  // A net knows the usual endings better than the terms do, but has seen few of the barest.
  const Color leader = score > 0 ? kWhite : kBlack;
  const bool bare = board.Men(leader, kPawn) == 0 || !Several(board.Men(~leader));
  return Clamped(bare && !board.HasHands() ? WithEndgameKnowledge(board, score, outlook) : score);
}

Score Evaluator::FinishClassical(const Board& board, const Outlook& outlook) {
  return Clamped(WithEndgameKnowledge(board, Taper(board, outlook), outlook));
}

}  // namespace tabiya
