// The evaluation of Delay Chess, where every threat is a race between two delays. Risks are in
// hundredths.
#include "engine/eval/king_exposure.h"
#include "engine/eval/variants.h"

namespace tabiya {
namespace {

// One side's pieces and orders, seen with the odds of the rule set.
class DelayEvaluation {
 public:
  DelayEvaluation(const Delay& game, const Delay::State& state, Color us, const Weights& weights)
      : game_(game),
        state_(state),
        board_(state.board),
        us_(us),
        weights_(weights),
        free_enemies_(board_.Men(~us) & ~state.orders[~us].BoundPieces()) {}

  Tapered Terms() const {
    const int threat = WorstThreat() * weights_.threat_share[0].middle() / 100;
    Tapered terms = weights_.spent_delay[0] * state_.spent[us_] - Tapered(threat, threat);
    for (const Order& order : state_.orders[us_]) terms += OrderTerms(order);
    return terms;
  }

  // The likeliest of the orders on their way to the king and of those that an attacker could be
  // given; and a little for each piece that could soon attack it.
  int RiskToKing() const {
    const Square king = board_.King(us_);
    int risk = (CheckersOf(board_, us_) & free_enemies_) != 0 ? RiskOfAttack(king) : 0;
    for (Color owner : kColors) {
      if (owner == us_ && !game_.takes_friends()) continue;
      for (const Order& order : state_.orders[owner]) {
        if (order.step.to() == king)
          risk = std::max(risk, RiskOfStaying(king, state_.TurnsUntil(owner, order)));
      }
    }
    return std::clamp(risk * weights_.king_risk_share[0].middle() / 100 + RiskOfExposure(), 0, 97);
  }

 private:
  // That the piece on `square` is still there after `turns` turns of either side, though its owner
  // wants it gone.
  int RiskOfStaying(Square square, int turns) const {
    const Color owner = ColorOf(board_.At(square));
    for (const Order& order : state_.orders[owner]) {
      if (Has(PiecesBoundBy(order.step), square))
        return state_.TurnsUntil(owner, order) > turns ? 100 : 0;
    }
    return game_.RiskOfDelay(state_, owner, (turns + (owner == board_.side ? 1 : 0)) / 2);
  }

  // That our piece is caught by the enemy's next order.
  int RiskOfAttack(Square square) const {
    int risk = 0;
    for (int delay = 0; delay <= kLongestDelay; ++delay) {
      const int odds =
          game_.RiskOfDelay(state_, ~us_, delay) - game_.RiskOfDelay(state_, ~us_, delay + 1);
      risk += odds * RiskOfStaying(square, 2 * delay + (us_ == board_.side ? 1 : 0));
    }
    return risk / 100;
  }

  int RiskOfExposure() const {
    const auto [potential, ordered] = KingExposure::Of(state_, us_);
    return std::min(potential, 3) * weights_.king_exposure[us_ == board_.side ? 0 : 1].middle() +
           std::min(ordered, 2) * weights_.king_exposure[2].middle();
  }

  // What taking the piece on `target` wins, if `taker` is taken in turn where that is possible.
  int Stake(Square target, PieceType taker, Bitboard attackers) const {
    const bool defended = (attackers & board_.Men(ColorOf(board_.At(target)))) != 0;
    return OrthodoxArmy::PieceValue(TypeOf(board_.At(target))) -
           (defended ? OrthodoxArmy::PieceValue(taker) * weights_.recapture_share[0].middle() / 100
                     : 0);
  }

  // Among our knights, bishops, rooks and queens that are attacked, and that no order is aimed at
  // yet.
  int WorstThreat() const {
    Bitboard pieces = board_.Men(us_) & ~board_.Men(kKing) & ~board_.Men(kPawn);
    for (const Order& order : state_.orders[~us_]) pieces &= ~Bit(order.step.to());
    int worst = 0;
    for (Square square : SquaresOf(pieces)) {
      const Bitboard attackers = AttackersOf(board_, square, board_.Occupied());
      if ((attackers & free_enemies_) == 0) continue;
      PieceType cheapest = kPawn;
      while ((attackers & free_enemies_ & board_.Men(cheapest)) == 0)
        cheapest = static_cast<PieceType>(cheapest + 1);
      if (const int stake = Stake(square, cheapest, attackers); stake > worst) {
        worst = std::max(worst, stake * RiskOfAttack(square) / 100);
      }
    }
    return worst;
  }

  // What a waiting order is likely to win or, where a piece takes its own side's, to lose. Kings
  // are left to RiskToKing.
  int Capture(const Order& order, PieceType taker) const {
    const Square target = order.step.to();
    if (order.step.kind() == Step::kCastling || TypeOf(board_.At(target)) >= kKing) return 0;
    const int own_loss =
        game_.takes_friends() ? OrthodoxArmy::PieceValue(TypeOf(board_.At(target))) : 0;
    const int stake = ColorOf(board_.At(target)) == us_
                          ? -own_loss
                          : Stake(target, std::min(taker, kQueen),
                                  AttackersOf(board_, target, board_.Occupied()));
    return stake * RiskOfStaying(target, state_.TurnsUntil(us_, order)) / 100;
  }

  Tapered OrderTerms(const Order& order) const {
    const Step step = order.step;
    const PieceType type = TypeOf(board_.At(step.from()));
    const PieceType becomes = step.kind() == Step::kPromotion ? step.piece() : type;
    const Square to = step.kind() == Step::kCastling ? CastledKing(step) : step.to();
    const Tapered gain =
        weights_.placed[us_][becomes][to] - weights_.placed[us_][type][step.from()];
    const int capture = Capture(order, type);
    return Tapered(gain.middle() * 2 / 3 + capture, gain.end() * 2 / 3 + capture) +
           weights_.waiting_turn[0] * order.due;
  }

  const Delay& game_;
  const Delay::State& state_;
  const Board& board_;
  const Color us_;
  const Weights& weights_;
  const Bitboard free_enemies_;  // Those with no order waiting.
};

}  // namespace

VariantTerms VariantTermsOf(const Delay& game, const Delay::State& state, const Weights& weights) {
  return {.terms = DelayEvaluation(game, state, kWhite, weights).Terms() -
                   DelayEvaluation(game, state, kBlack, weights).Terms(),
          .chess_endings = false};
}

// Most games are decided by a chance at the king, so a lead on the board is worth far less than in
// chess. At its full worth the search would turn down sacrifices that buy such a chance.
VariantTerms VariantTermsWithNet(const Delay& game, const Delay::State& state,
                                 const Weights& weights) {
  VariantTerms extra = VariantTermsOf(game, state, weights);
  extra.percent = 25;
  return extra;
}

// A king's risk takes its share of the whole game, however large the lead is.
Score AdjustForVariant(const Delay& game, const Delay::State& state, Score score,
                       const Weights& weights) {
  if (state.HasKingFallen()) return score;
  // The side to move strikes first, so the risk to the other king is applied last.
  for (Color color : {state.board.side, ~state.board.side}) {
    if (const int risk = DelayEvaluation(game, state, color, weights).RiskToKing(); risk > 0) {
      score = SignOf(color) * ScoreOf(ExpectationOf(SignOf(color) * score) * (100 - risk) / 100);
    }
  }
  return score;
}

}  // namespace tabiya
