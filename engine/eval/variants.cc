#include "engine/eval/variants.h"

#include "engine/eval/endgame.h"

namespace tabiya {
namespace {

template <typename Army = OrthodoxArmy>
void AddHand(const Board& board, Color color, const Weights& weights,
             const Weights::Term<kTypeCount>& in_hand, VariantTerms& extra, const Army& army = {}) {
  if (!board.HasHand(color)) return;
  Tapered terms = in_hand[kKing] * board.InHand(color, kKing);
  for (PieceType type : {kPawn, kKnight, kBishop, kRook, kQueen}) {
    const int surplus = army.PieceValue(type) - OrthodoxArmy::PieceValue(type);
    terms += (weights.material[type] + in_hand[type] + Tapered(surplus, surplus)) *
             board.InHand(color, type);
    extra.phase_in_hand += kPhaseOf[type] * board.InHand(color, type);
  }
  extra.terms += terms * SignOf(color);
  extra.chess_endings = false;
}

}  // namespace

VariantTerms VariantTermsOfHands(const Board& board, const Weights& weights) {
  VariantTerms extra;
  for (Color color : kColors) AddHand(board, color, weights, weights.in_hand, extra);
  return extra;
}

VariantTerms VariantTermsOf(const ChessPlus& /*game*/, const ChessPlus::State& state,
                            const Weights& weights) {
  const Board& board = state.board;
  VariantTerms extra;
  for (Color color : kColors) {
    if (!board.HasHand(color)) continue;
    Tapered terms;
    if (!board.HasKing(color))
      terms = weights.king_doors[std::min(Count(ChessPlus::EntrySquares(board, color)), 3)];
    // Pawns never return to their second rank, so with none there the hand is stranded for good.
    if (const int doors = Count(board.Men(color, kPawn) & RankSquares(color, 1)); doors > 0) {
      int waiting = -doors;
      for (PieceType type : kTypesByRank) waiting += board.InHand(color, type);
      terms += weights.waits_for_door[0] * std::max(waiting, 0);
      AddHand(board, color, weights, weights.in_hand, extra);
    }
    extra.terms += terms * SignOf(color);
  }
  return extra;
}

VariantTerms VariantTermsOf(const AntiPreChess& game, const AntiPreChess::State& state,
                            const Weights& weights) {
  return game.WithArmy(state, [&]<typename Army>(const Army& army) {
    VariantTerms extra{.chess_endings = Army::kOrthodox};
    for (Color color : kColors)
      AddHand(state.board, color, weights, weights.in_hand_on_demand, extra, army);
    return extra;
  });
}

// A net takes a Betza piece for its type, so the difference in value is added.
VariantTerms VariantTermsWithNet(const AntiPreChess& game, const AntiPreChess::State& state,
                                 const Weights& /*weights*/) {
  const Board& board = state.board;
  return game.WithArmy(state, [&]<typename Army>(const Army& army) {
    VariantTerms extra{.chess_endings = Army::kOrthodox && !board.HasHands()};
    for (PieceType type : kMinorsAndMajors) {
      const int surplus = army.PieceValue(type) - OrthodoxArmy::PieceValue(type);
      for (Color color : kColors) {
        extra.terms +=
            Tapered(surplus, surplus) *
            (SignOf(color) * (Count(board.Men(color, type)) + board.InHand(color, type)));
      }
    }
    return extra;
  });
}

// The lead is worth less than the best result that it could bring, and a bare king's opponent has
// its points already.
Score AdjustForVariant(const Balanced& game, const Balanced::State& state, Score score,
                       const Weights& /*weights*/) {
  const Board& board = state.board;
  const std::optional<Color> barer = Balanced::Barer(board);
  if (!barer && score == 0) return 0;
  const Color leader = barer.value_or(score > 0 ? kWhite : kBlack);
  const auto worth = [&](Reason reason) {
    return std::min(ScoreOfPoints(game.PointsFor(reason), 0), kMaxEval / 2);
  };
  const Score secured = std::min(worth(Reason::kBareKing), kSaturated);
  const bool can_mate =
      board.Men(leader, kPawn) != 0 || ScaleFactor(board, leader) > kScaleFactorNormal / 16;
  Score lead = score * SignOf(leader);
  Score best = can_mate ? std::max(worth(Reason::kCheckmate), secured) : secured;
  if (barer) {
    lead = secured + (can_mate ? std::max(lead, 0) : MopUpBonus(board, leader) / 4);
    best = std::max({best, worth(Reason::kStalemate), secured + 1});
  }
  // Past three quarters of the way, it nears the best result without reaching it, so that a greater
  // lead is still better.
  const Score knee = barer ? secured + (best - secured) * 3 / 4 : best * 3 / 4;
  if (lead > knee)
    lead = knee + (best - knee) * (lead - knee) / (lead - knee + 4 * (best - knee) + 1);
  return lead * SignOf(leader);
}

}  // namespace tabiya
