#include "features/proposals/rules/reachability.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"

namespace tabiya {
namespace {

constexpr int kPiecesPerSide = 16;
constexpr int kPawns = 8;
// A pawn that takes a pawn opens the way for itself, for the pawn behind its victim's, and for the
// enemy on the file that it left. No capture does more.
constexpr int kPromotionsPerCapture = 3;

int Missing(const Board& board, Color color) { return kPiecesPerSide - Count(board.Men(color)); }

// Whether two unmoved pawns have always kept a bishop from leaving or reaching `square`.
bool IsCaged(const Board& board, Color color, Square square) {
  return (PawnAttacksFrom(color, square) & ~board.Men(color, kPawn)) == 0;
}

int LeastPromoted(const Board& board, Color color) {
  int promoted = std::max(Count(board.Men(color, kQueen)) - 1, 0) +
                 std::max(Count(board.Men(color, kRook)) - 2, 0) +
                 std::max(Count(board.Men(color, kKnight)) - 2, 0);
  for (int file : {kFileC, kFileF}) {
    const Square home = RelativeSquare(color, file, 0);
    const Bitboard bishops =
        board.Men(color, kBishop) & (Has(kDarkSquares, home) ? kDarkSquares : ~kDarkSquares);
    const Bitboard may_be_original = IsCaged(board, color, home) ? bishops & Bit(home) : bishops;
    promoted += Count(bishops) - (may_be_original != 0 ? 1 : 0);
  }
  return promoted;
}

// Each pawn comes from a file of its own, and changes file by one rank and one capture at a time.
// Nothing if the files cannot be shared out.
std::optional<int> LeastPawnCaptures(const Board& board, Color color) {
  constexpr int kNever = 1000;
  std::vector<int> by_files_used(1 << kPawns, kNever);
  by_files_used[0] = 0;
  for (Square pawn : SquaresOf(board.Men(color, kPawn))) {
    std::vector<int> next(by_files_used.size(), kNever);
    for (int file = 0; file < kPawns; ++file) {
      const int captures = std::abs(FileOf(pawn) - file);
      if (captures >= RelativeRank(color, RankOf(pawn))) continue;
      for (size_t used = 0; used < next.size(); ++used) {
        int& with_it = next[used | 1U << file];
        if ((used >> file & 1) == 0) with_it = std::min(with_it, by_files_used[used] + captures);
      }
    }
    by_files_used = std::move(next);
  }
  const int least = std::ranges::min(by_files_used);
  return least < kNever ? std::optional(least) : std::nullopt;
}

// Retrograde analysis: takes back moves of the side that is not to move.
class Retraction {
 public:
  explicit Retraction(const Board& board)
      : board_(board), mover_(~board.side), may_capture_(Missing(board, board.side) > 0) {}

  bool IsPossible() const {
    if (board_.en_passant != 0) {
      const Square skipped = First(board_.en_passant);
      return Undoes(Offset(skipped, Forward(mover_)), Bit(Offset(skipped, -Forward(mover_))),
                    kPawn);
    }
    // A piece with a castling right has never moved.
    const Bitboard rooks = board_.castling_rooks & board_.Men(mover_);
    const Bitboard unmoved = rooks == 0 ? 0 : rooks | board_.Men(mover_, kKing);
    for (Square to : SquaresOf(board_.Men(mover_) & ~unmoved)) {
      if (MayHaveArrived(to)) return true;
    }
    return MayHaveCastled(kFileG, kFileF, kFileH) || MayHaveCastled(kFileC, kFileD, kFileA);
  }

 private:
  bool IsLegal(const Board& before) const { return CheckersOf(before, board_.side) == 0; }

  // Whether the piece on `to` could have been a `type` on one of `origins`, with an enemy on
  // `taken`. Any enemy does, since it only stands in the way.
  bool Undoes(Square to, Bitboard origins, PieceType type, Bitboard taken = 0) const {
    if (taken != 0 && !may_capture_) return false;
    for (Square from : SquaresOf(origins & ~board_.Occupied())) {
      Board before = board_;
      before.Remove(to);
      before.Put(MakePiece(mover_, type), from);
      if (taken != 0) before.Put(MakePiece(board_.side, kKnight), First(taken));
      if (IsLegal(before)) return true;
    }
    return false;
  }

  bool MayHaveArrived(Square to) const {
    const PieceType type = TypeOf(board_.At(to));
    if (type == kPawn) return MayBePawnMove(to);
    const Bitboard origins =
        type == kKing ? KingAttacks(to) : OrthodoxArmy::Attacks(type, to, board_.Occupied());
    return Undoes(to, origins, type) || Undoes(to, origins, type, Bit(to)) ||
           (type != kKing && Has(RankSquares(mover_, 7), to) && MayBePawnMove(to));
  }

  bool MayBePawnMove(Square to) const {
    const int rank = RelativeRank(mover_, RankOf(to));
    if (rank < 2) return false;
    const Bitboard behind = Ahead(board_.side, Bit(to)) & ~board_.Occupied();
    const Bitboard beyond = Ahead(mover_, Bit(to)) & ~board_.Occupied();
    const Bitboard diagonals = PawnAttacksFrom(board_.side, to);
    return Undoes(to, behind | (rank == 3 ? Ahead(board_.side, behind) : 0), kPawn) ||
           Undoes(to, diagonals, kPawn, Bit(to)) ||
           (rank == 5 && behind != 0 && beyond != 0 && Undoes(to, diagonals, kPawn, behind));
  }

  bool MayHaveCastled(int king_file, int rook_file, int corner_file) const {
    const auto square = [&](int file) { return RelativeSquare(mover_, file, 0); };
    if (board_.King(mover_) != square(king_file) ||
        !Has(board_.Men(mover_, kRook), square(rook_file)) ||
        Has(board_.Occupied(), square(kFileE)) || Has(board_.Occupied(), square(corner_file)))
      return false;
    Board before = board_;
    before.Remove(square(king_file));
    before.Remove(square(rook_file));
    before.Put(MakePiece(mover_, kKing), square(kFileE));
    before.Put(MakePiece(mover_, kRook), square(corner_file));
    return IsLegal(before);
  }

  const Board& board_;
  const Color mover_;
  const bool may_capture_;
};

}  // namespace

std::optional<std::string> DisproveByPromotions(const Board& board) {
  int promotions = 0;
  for (Color color : kColors) {
    const int pawns = Count(board.Men(color, kPawn));
    const int promoted = LeastPromoted(board, color);
    promotions += promoted;
    if (pawns + promoted <= kPawns) continue;
    return absl::StrCat(NameOf(color), "'s pawns (", pawns, ") and promoted men (at least ",
                        promoted, ") are more than ", kPawns);
  }
  const int captures = Missing(board, kWhite) + Missing(board, kBlack);
  if (promotions <= kPromotionsPerCapture * captures) return std::nullopt;
  return absl::StrCat("the captures (", captures,
                      ") are too few to open files for the promotions (", promotions, ")");
}

std::optional<std::string> DisproveByPawnCaptures(const Board& board) {
  for (Color color : kColors) {
    const std::optional<int> captures = LeastPawnCaptures(board, color);
    if (!captures)
      return absl::StrCat(NameOf(color), "'s pawns cannot each come from its own file");
    const int missing = std::max(Missing(board, ~color), 0);
    if (*captures <= missing) continue;
    return absl::StrCat(NameOf(color), "'s pawns need more captures (", *captures, ") than ",
                        NameOf(~color), " has men missing (", missing, ")");
  }
  return std::nullopt;
}

std::optional<std::string> DisproveByLastMove(const Board& board) {
  if (Retraction(board).IsPossible()) return std::nullopt;
  return absl::StrCat("no legal move of ", NameOf(~board.side),
                      board.checkers != 0 ? " could have given this check" : " leads here");
}

}  // namespace tabiya
