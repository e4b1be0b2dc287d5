#include "engine/eval/pieces.h"

#include <algorithm>

#include "engine/board/betza.h"

namespace tabiya {
namespace {

constexpr int kMaxDanger = 600;

template <typename Army>
class PieceEvaluation {
 public:
  PieceEvaluation(const Board& board, const Army& army, const Weights& weights)
      : board_(board), army_(army), weights_(weights) {}

  Tapered Sum(const PawnStructure& pawns) {
    Prepare<kWhite>();
    Prepare<kBlack>();
    // Pieces come first: they fill in the attacks that the other terms read.
    Tapered score = pawns.score + Pieces<kWhite>();
    score -= Pieces<kBlack>();
    score += Threats<kWhite>() - Threats<kBlack>();
    score += King<kWhite>() - King<kBlack>();
    return score + Passers<kWhite>(pawns.passed) - Passers<kBlack>(pawns.passed);
  }

 private:
  struct Side {
    std::array<Bitboard, kTypeCount> attacks{};
    Bitboard guarded = 0;  // By any piece but the king.
    Bitboard king_zone = 0;
    int danger = 0;  // To this side's king.

    Bitboard All() const { return guarded | attacks[kKing]; }
  };

  template <Color kUs>
  void Prepare() {
    Side& us = sides_[kUs];
    us.guarded = us.attacks[kPawn] = PawnAttacks(kUs, board_.Men(kUs, kPawn));
    if (!board_.HasKing(kUs)) return;
    us.attacks[kKing] = KingAttacks(board_.King(kUs));
    us.king_zone = us.attacks[kKing] | Ahead(kUs, us.attacks[kKing]);
  }

  template <PieceType kType>
  const auto& Mobility() const {
    if constexpr (kType == kKnight) return weights_.knight_mobility;
    if constexpr (kType == kBishop) return weights_.bishop_mobility;
    if constexpr (kType == kRook) return weights_.rook_mobility;
    if constexpr (kType == kQueen) return weights_.queen_mobility;
  }

  // A Betza piece is valued as its type, plus the difference in value, with its moves counted in
  // proportion to how many such a piece usually has.
  template <PieceType kType>
  Tapered Activity(int moves) const {
    const auto& mobility = Mobility<kType>();
    if constexpr (Army::kOrthodox) {
      return mobility[moves];
    } else {
      const int surplus = army_.PieceValue(kType) - OrthodoxArmy::PieceValue(kType);
      return mobility[std::min<size_t>(army_.AsOrthodoxMoves(kType, moves), mobility.size() - 1)] +
             Tapered(surplus, surplus);
    }
  }

  template <Color kUs, PieceType kType>
  Tapered PiecesOfType(Bitboard useful) {
    Side& us = sides_[kUs];
    Side& them = sides_[~kUs];
    Tapered score;
    for (Square square : SquaresOf(board_.Men(kUs, kType))) {
      const Bitboard attacks = army_.Attacks(kType, square, board_.Occupied());
      us.attacks[kType] |= attacks;
      score += weights_.placed[kUs][kType][square] + Activity<kType>(Count(attacks & useful));
      them.danger +=
          (attacks & them.king_zone) != 0 ? weights_.king_attacker[kType - 1].middle() : 0;
      if constexpr (kType == kRook) score += RookFile(kUs, square);
    }
    us.guarded |= us.attacks[kType];
    return score;
  }

  Tapered RookFile(Color us, Square rook) const {
    const Bitboard pawns = board_.Men(kPawn) & FileSquares(FileOf(rook));
    const Tapered open = pawns == 0 ? weights_.rook_open_file[0] : weights_.rook_half_open_file[0];
    return open * ((pawns & board_.Men(us)) == 0);
  }

  template <Color kUs>
  Tapered Pieces() {
    const Bitboard their_guard = sides_[~kUs].attacks[kPawn];
    const Bitboard useful = ~(board_.Men(kUs, kPawn) | board_.Men(kUs, kKing) | their_guard);
    const Bitboard bishops = board_.Men(kUs, kBishop);
    const Bitboard outposts = sides_[kUs].attacks[kPawn] &
                              (RankSquares(kUs, 3) | RankSquares(kUs, 4) | RankSquares(kUs, 5)) &
                              ~(their_guard | FrontSpan(~kUs, their_guard));
    return PiecesOfType<kUs, kKnight>(useful) + PiecesOfType<kUs, kBishop>(useful) +
           PiecesOfType<kUs, kRook>(useful) + PiecesOfType<kUs, kQueen>(useful) +
           weights_.outpost[0] * Count(outposts & board_.Men(kUs, kKnight)) +
           weights_.bishop_pair[0] *
               ((bishops & kDarkSquares) != 0 && (bishops & ~kDarkSquares) != 0);
  }

  template <Color kUs>
  Tapered Threats() const {
    const Side& us = sides_[kUs];
    const Bitboard pieces = board_.Men(~kUs) & ~board_.Men(kKing);
    const Bitboard by_minor = us.attacks[kKnight] | us.attacks[kBishop];
    return weights_.threat_by_pawn[0] * Count(pieces & ~board_.Men(kPawn) & us.attacks[kPawn]) +
           weights_.threat_by_minor[0] * Count(pieces & board_.StraightSliders() & by_minor) +
           weights_.threat_by_rook[0] * Count(pieces & board_.Men(kQueen) & us.attacks[kRook]) +
           weights_.hanging[0] * Count(pieces & us.All() & ~sides_[~kUs].All());
  }

  template <Color kUs>
  Tapered Shelter(Square king) const {
    const Bitboard pawns = board_.Men(kUs, kPawn);
    const Bitboard centre = Bit(MakeSquare(std::clamp(FileOf(king), 1, 6), RankOf(king)));
    const Bitboard row = centre | Beside(centre);
    return weights_.shelter[0] * Count(Ahead(kUs, row) & pawns) +
           weights_.shelter[1] * Count(Ahead(kUs, Ahead(kUs, row)) & pawns) +
           weights_.shelter[2] * Count(row & ~(pawns | FrontSpan(~kUs, pawns)));
  }

  template <Color kUs>
  Tapered King() const {
    if (!board_.HasKing(kUs)) return {};
    const Square king = board_.King(kUs);
    const Side& us = sides_[kUs];
    const Side& them = sides_[~kUs];
    int danger = us.danger + weights_.weak_king_square[0].middle() *
                                 Count(us.attacks[kKing] & them.guarded & ~us.guarded);
    const Bitboard safe = ~(us.All() | board_.Men(~kUs));
#pragma GCC unroll 4
    for (PieceType type : kMinorsAndMajors) {
      const Bitboard checks = army_.Attacks(type, king, board_.Occupied()) & them.attacks[type];
      danger += (checks & safe) != 0 ? weights_.safe_check[type - 1].middle() : 0;
    }
    danger = std::clamp(board_.Men(~kUs, kQueen) != 0 ? danger : danger / 2, 0, kMaxDanger);
    return weights_.placed[kUs][kKing][king] + Shelter<kUs>(king) -
           Tapered(danger * danger / 400, danger / 12);
  }

  template <Color kUs>
  Tapered Passers(Bitboard passed) const {
    Tapered score;
    const Bitboard free = ~(board_.Occupied() | sides_[~kUs].All());
    for (Square square : SquaresOf(passed & board_.Men(kUs))) {
      const int rank = RelativeRank(kUs, RankOf(square));
      const Square stop = Offset(square, Forward(kUs));
      score += weights_.passed_free[rank] * Has(free, stop);
      if (!MoreThanOne(board_.Men(kKing))) continue;
      score += weights_.passed_king_lead[rank] *
               (Distance(board_.King(~kUs), stop) - Distance(board_.King(kUs), stop));
    }
    return score;
  }

  const Board& board_;
  const Army& army_;
  const Weights& weights_;
  std::array<Side, 2> sides_;
};

}  // namespace

template <typename Army>
[[gnu::flatten]] Tapered EvaluatePieces(const Board& board, const Army& army,
                                        const PawnStructure& pawns, const Weights& weights) {
  return PieceEvaluation<Army>(board, army, weights).Sum(pawns);
}

template Tapered EvaluatePieces(const Board&, const OrthodoxArmy&, const PawnStructure&,
                                const Weights&);
template Tapered EvaluatePieces(const Board&, const BetzaArmy&, const PawnStructure&,
                                const Weights&);

}  // namespace tabiya
