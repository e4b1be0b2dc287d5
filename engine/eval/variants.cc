#include "engine/eval/variants.h"

#include "engine/eval/endgame.h"

namespace tabiya {
namespace {

constexpr int SignOf(Color color) { return color == kWhite ? 1 : -1; }

template <typename Army = OrthodoxArmy>
void AddHand(const Board& board, Color color, const Weights& weights,
             const Weights::Term<kTypeCount>& in_hand, Outlook& outlook, const Army& army = {}) {
  if (!board.HasHand(color)) return;
  Tapered terms = in_hand[kKing] * board.InHand(color, kKing);
  for (PieceType type : {kPawn, kKnight, kBishop, kRook, kQueen}) {
    const int surplus = army.Worth(type) - OrthodoxArmy::Worth(type);
    terms += (weights.material[type] + in_hand[type] + Tapered(surplus, surplus)) *
             board.InHand(color, type);
    outlook.phase_in_hand += kPhaseOf[type] * board.InHand(color, type);
  }
  outlook.terms += terms * SignOf(color);
  outlook.chess_endings = false;
}

// In hundredths, the chance that the man on `square` is still there after `turns` turns of either
// side, if its owner wants it gone.
int RiskOfStaying(const Delay& game, const Delay::State& state, Square square, int turns) {
  const Color owner = ColorOf(state.board.At(square));
  for (const Order& order : state.orders[owner]) {
    if (Has(MenOf(order.step), square)) return state.TurnsUntil(owner, order) > turns ? 100 : 0;
  }
  return game.RiskOfDelay(state, owner, (turns + (owner == state.board.side ? 1 : 0)) / 2);
}

// What a waiting order is likely to win or, where a man takes its own side's, to lose. Kings are
// left to RiskToKing.
int WorthOfCapture(const Delay& game, const Delay::State& state, Color owner, const Order& order,
                   const Weights& weights) {
  const Board& board = state.board;
  const Square target = order.step.to();
  if (order.step.kind() == Step::kCastling || TypeOf(board.At(target)) >= kKing) return 0;
  int stake = OrthodoxArmy::Worth(TypeOf(board.At(target)));
  if (ColorOf(board.At(target)) == owner) {
    stake = game.takes_friends() ? -stake : 0;
  } else if ((AttackersOf(board, target, board.Occupied()) & board.Men(~owner)) != 0) {
    stake -= OrthodoxArmy::Worth(std::min(TypeOf(board.At(order.step.from())), kQueen)) *
             weights.recapture_share[0].middle() / 100;
  }
  return stake * RiskOfStaying(game, state, target, state.TurnsUntil(owner, order)) / 100;
}

// In hundredths: the likeliest of the orders that are on their way to a side's king, and of those
// that an attacker could be given.
int RiskToKing(const Delay& game, const Delay::State& state, Color color) {
  const Board& board = state.board;
  const Square king = board.King(color);
  int risk = 0;
  for (Color owner : kColors) {
    if (owner == color && !game.takes_friends()) continue;
    for (const Order& order : state.orders[owner]) {
      if (order.step.to() != king) continue;
      risk = std::max(risk, RiskOfStaying(game, state, king, state.TurnsUntil(owner, order)));
    }
  }
  if ((CheckersOf(board, color) & ~state.orders[~color].BoundMen()) == 0) return risk;
  int attack = 0;
  for (int delay = 0; delay <= kLongestDelay; ++delay) {
    const int odds =
        game.RiskOfDelay(state, ~color, delay) - game.RiskOfDelay(state, ~color, delay + 1);
    attack += odds * RiskOfStaying(game, state, king, 2 * delay + (color == board.side ? 1 : 0));
  }
  return std::max(risk, attack / 100);
}

Tapered OrderTerms(const Delay& game, const Delay::State& state, Color owner,
                   const Weights& weights) {
  Tapered terms;
  for (const Order& order : state.orders[owner]) {
    const Step step = order.step;
    const PieceType type = TypeOf(state.board.At(step.from()));
    const PieceType becomes = step.kind() == Step::kPromotion ? step.piece() : type;
    const Square to = step.kind() == Step::kCastling ? CastledKing(step) : step.to();
    const Tapered gain =
        weights.placed[owner][becomes][to] - weights.placed[owner][type][step.from()];
    const int capture = WorthOfCapture(game, state, owner, order, weights);
    terms += Tapered(gain.middle() * 2 / 3 + capture, gain.end() * 2 / 3 + capture) +
             weights.waiting_turn[0] * order.due;
  }
  return terms;
}

}  // namespace

Outlook OutlookOfHands(const Board& board, const Weights& weights) {
  Outlook outlook;
  for (Color color : kColors) AddHand(board, color, weights, weights.in_hand, outlook);
  return outlook;
}

Outlook OutlookOf(const ChessPlus& /*game*/, const ChessPlus::State& state,
                  const Weights& weights) {
  const Board& board = state.board;
  Outlook outlook;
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
      AddHand(board, color, weights, weights.in_hand, outlook);
    }
    outlook.terms += terms * SignOf(color);
  }
  return outlook;
}

Outlook OutlookOf(const AntiPreChess& game, const AntiPreChess::State& state,
                  const Weights& weights) {
  return game.WithArmy(state, [&]<typename Army>(const Army& army) {
    Outlook outlook{.chess_endings = Army::kOrthodox};
    for (Color color : kColors)
      AddHand(state.board, color, weights, weights.in_hand_on_demand, outlook, army);
    return outlook;
  });
}

Outlook OutlookOf(const Delay& game, const Delay::State& state, const Weights& weights) {
  Outlook outlook{.chess_endings = false};
  for (Color color : kColors) {
    outlook.terms +=
        (OrderTerms(game, state, color, weights) + weights.spent_delay[0] * state.spent[color]) *
        SignOf(color);
  }
  return outlook;
}

// A king's risk takes its share of the whole game, however large the lead is.
Score Graded(const Delay& game, const Delay::State& state, Score score, const Weights& weights) {
  if (state.HasKingFallen()) return score;
  // The side to move strikes first, so the risk to the other king is applied last.
  for (Color color : {state.board.side, ~state.board.side}) {
    const int risk = RiskToKing(game, state, color) * weights.king_risk_share[0].middle() / 100;
    if (risk > 0)
      score = SignOf(color) * ScoreOf(ExpectationOf(SignOf(color) * score) * (100 - risk) / 100);
  }
  return score;
}

// The lead is worth less than the best result that it could bring, and a bare king's opponent has
// its points already.
Score Graded(const Balanced& game, const Balanced::State& state, Score score,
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
      board.Men(leader, kPawn) != 0 || WinningChances(board, leader) > kFullScale / 16;
  Score lead = score * SignOf(leader);
  Score best = can_mate ? std::max(worth(Reason::kCheckmate), secured) : secured;
  if (barer) {
    lead = secured + (can_mate ? std::max(lead, 0) : KingHunt(board, leader) / 4);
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
