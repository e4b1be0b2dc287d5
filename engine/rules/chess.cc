#include "engine/rules/chess.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace tabiya {
namespace {

// `skipped` is at most one square, on any rank, with an enemy pawn just beyond.
Bitboard IfCapturable(const Board& board, Bitboard skipped) {
  const Bitboard takers = PawnAttacks(~board.side, skipped) & board.Men(board.side, kPawn);
  for (const Square from : SquaresOf(takers)) {
    if (KeepsKingSafe(board, Step(from, First(skipped), Step::kEnPassant))) return skipped;
  }
  return 0;
}

}  // namespace

Variant Chess::Describe() {
  return {"chess",
          "Chess",
          "",
          "FIDE chess from any position, with any material.",
          {{"castling", {"true", "false"}, "Whether there is castling"},
           {"stalemate", {"draw", "win"}, "What stalemate is for the side that gives it"},
           {"pawns",
            {"orthodox", "one_square", "semi_torpedo", "torpedo"},
            "The double step: from the second rank, never, from the third too, or from any"}}};
}

absl::StatusOr<Chess> Chess::Create(const Options& options) {
  static const std::map<std::string, int> kRanks = {
      {"one_square", 0}, {"orthodox", kOrthodoxRanks}, {"semi_torpedo", 2}, {"torpedo", 5}};
  Chess game;
  game.castling_ = options.at("castling") == "true";
  game.stalemate_wins_ = options.at("stalemate") == "win";
  game.double_step_ranks_ = kRanks.at(options.at("pawns"));
  return game;
}

std::string Chess::StartFen() const {
  return absl::StrReplaceAll(OrthodoxRules::StartFen(), {{"KQkq", castling_ ? "KQkq" : "-"}});
}

absl::StatusOr<Chess::State> Chess::Read(Fen& fen, Warnings& warnings) const {
  Board& given = fen.board;
  if (!castling_ && std::exchange(given.castling_rooks, 0) != 0)
    warnings.emplace_back("dropped castling rights: this rule set has no castling");
  const Color mover = ~given.side;
  const Bitboard empty = ~given.Occupied();
  const Bitboard backed = given.en_passant & empty &
                          Ahead(mover, DoubleStepSquares(mover) & empty) &
                          Ahead(given.side, given.Men(mover, kPawn));
  const Bitboard skipped = MoreThanOne(backed) ? 0 : backed;
  TABIYA_RETURN_IF_ERROR(CheckPieces(given, Hands::kNone));
  TABIYA_RETURN_IF_ERROR(PrepareBoard(given, skipped, warnings));
  given.en_passant = IfCapturable(given, skipped);
  return State{given};
}

Bitboard Chess::DoubleStepSquares(Color color) const {
  Bitboard squares = 0;
  for (int rank = 1; rank <= double_step_ranks_; ++rank) squares |= RankSquares(color, rank);
  return squares;
}

void Chess::ChangeDoubleSteps(const Board& board, GenType gen_type, Bitboard origins, int first,
                              StepList& list) const {
  if (double_step_ranks_ == 0)
    return list.RemoveIf(first, [&](Step step) { return IsDoubleStep(board, step); });
  const Color us = board.side;
  const Bitboard pawns =
      board.Men(us, kPawn) & origins & DoubleStepSquares(us) & ~RankSquares(us, 1);
  const Bitboard empty = ~board.Occupied();
  for (const Square to : SquaresOf(Ahead(us, Ahead(us, pawns) & empty) & empty)) {
    const Step step(Offset(to, -2 * Forward(us)), to);
    if (!KeepsKingSafe(board, step)) continue;
    if (!Has(RankSquares(us, 7), to)) {
      if (HasQuiet(gen_type)) list.Add(step);
      continue;
    }
    for (const PieceType type : {kQueen, kKnight, kRook, kBishop}) {
      if (type == kQueen ? HasNoisy(gen_type) : HasQuiet(gen_type))
        list.Add(Step(step.from(), to, Step::kPromotion, type));
    }
  }
}

void Chess::PlayDoubleStep(Board& board, Step step) {
  const Square skipped = Offset(step.from(), Forward(board.side));
  board.Move(step);
  PassTurn(board, 0);
  board.en_passant = IfCapturable(board, Bit(skipped));
}

std::string Chess960::ArrayFen(int number) {
  // The order of the five pieces that are left once the bishops and the queen stand.
  static constexpr std::array<const char*, 10> kRest = {
      "NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"};
  std::string rank = kRest.at(number / 96);
  rank.insert(number / 16 % 6, "Q");
  const int light_bishop = number % 4 * 2 + 1;
  const int dark_bishop = number / 4 % 4 * 2;
  rank.insert(std::min(light_bishop, dark_bishop), "B");
  rank.insert(std::max(light_bishop, dark_bishop), "B");
  return absl::StrCat(absl::AsciiStrToLower(rank), "/pppppppp/8/8/8/8/PPPPPPPP/", rank,
                      " w KQkq - 0 1");
}

}  // namespace tabiya
