#include "engine/rules/chessplus.h"

namespace tabiya {
namespace {

// Where the pawn of an entry may end: its own square stands for not moving it.
Bitboard PawnEnds(const Board& board, GenType gen_type, Square pawn) {
  Bitboard ends =
      HasNoisy(gen_type) ? PawnAttacksFrom(board.side, pawn) & board.Men(~board.side) : 0;
  if (HasQuiet(gen_type)) {
    const Bitboard one = Ahead(board.side, Bit(pawn)) & ~board.Occupied();
    ends |= Bit(pawn) | one | (Ahead(board.side, one) & ~board.Occupied());
  }
  return ends;
}

// Those of `ends` after which a king on `king` is unattacked, with a piece on `entry`.
Bitboard SafeEnds(const Board& board, Square king, Square entry, Square pawn, Bitboard ends) {
  const Bitboard occupied = board.Occupied() ^ Bit(entry) ^ Bit(pawn);
  const Bitboard enemies = board.Men(~board.side);
  if ((AttackersOf(board, king, occupied) & enemies) == 0) return ends;  // Even with no pawn.
  Bitboard safe = 0;
  for (Square end : SquaresOf(ends)) {
    if ((AttackersOf(board, king, occupied | Bit(end)) & enemies & ~Bit(end)) == 0)
      safe |= Bit(end);
  }
  return safe;
}

void AddEntriesOf(PieceType type, Square entry, Square pawn, Bitboard ends, StepList& list) {
  for (Square end : SquaresOf(ends)) {
    list.Add(end == pawn ? Step::Drop(type, entry) : Step(entry, end, Step::kEntry, type));
  }
}

// A side with no king on the board makes no chess move, so it takes nothing en passant.
void DropIdleEnPassant(Board& board) {
  if (!board.HasKing(board.side)) board.en_passant = 0;
}

}  // namespace

Variant ChessPlus::Describe() {
  return {"chessplus",
          "Chess+",
          "Christian Freeling and Nick Bentley, 2019",
          "Pieces enter behind their pawns during play, and the pawn may move in the same step.",
          {{"king_by",
            {"8", "1", "2", "3", "4", "5", "6", "7"},
            "The move number at which a king that is still in hand must enter"},
           {"bishops", {"any", "opposite"}, "Whether a player's bishops may share a colour"}}};
}

absl::StatusOr<ChessPlus> ChessPlus::Create(const Options& options) {
  ChessPlus game;
  // By its eighth turn a side has only the king left to enter, so the default adds no rule.
  if (options.at("king_by") != "8") game.king_by_ = std::stoi(options.at("king_by"));
  game.opposite_bishops_ = options.at("bishops") == "opposite";
  return game;
}

bool ChessPlus::DeadlineMatters(const Board& board) const {
  return std::ranges::any_of(kColors, [&](Color color) {
    int others = 0;
    for (const PieceType type : kMinorsAndMajors) others += board.InHand(color, type);
    const int next_move = board.move_number + (color == kWhite && board.side == kBlack ? 1 : 0);
    return !board.HasKing(color) && others > 0 && next_move + others > king_by_;
  });
}

absl::StatusOr<ChessPlus::State> ChessPlus::Read(Fen& fen, Warnings& warnings) {
  TABIYA_ASSIGN_OR_RETURN(Board board, ReadBoard(fen, Hands::kPieces, warnings));
  DropIdleEnPassant(board);
  return State{board};
}

void ChessPlus::AddEntries(const Board& board, GenType gen_type, Bitboard origins,
                           StepList& list) const {
  const Color us = board.side;
  for (Square entry : SquaresOf(EntrySquares(board, us) & origins)) {
    const Square pawn = Offset(entry, Forward(us));
    Bitboard ends = PawnEnds(board, gen_type, pawn);
    if (ends == 0) continue;
    if (board.HasKing(us)) {
      ends = SafeEnds(board, board.King(us), entry, pawn, ends);
    } else if (SafePlacements(board, kKing, Bit(entry)) != 0) {
      // The king's square must be unattacked both before and after the pawn's move.
      AddEntriesOf(kKing, entry, pawn, SafeEnds(board, entry, entry, pawn, ends), list);
    }
    if (!board.HasKing(us) && board.move_number >= king_by_) continue;
    const Bitboard colour = Has(kDarkSquares, entry) ? kDarkSquares : ~kDarkSquares;
    const bool bars_bishop = opposite_bishops_ && (board.Men(us, kBishop) & colour) != 0;
    for (PieceType type : kMinorsAndMajors) {
      if (board.InHand(us, type) > 0 && !(type == kBishop && bars_bishop))
        AddEntriesOf(type, entry, pawn, ends, list);
    }
  }
}

void ChessPlus::Play(State& state, Step step) {
  Board& board = state.board;
  if (step.IsMove()) {
    OrthodoxRules::Play(state, step);
  } else {
    board.Drop(step.piece(), step.from());
    const Step pawn_move(Offset(step.from(), Forward(board.side)), step.to());
    PassTurn(board, step.kind() == Step::kEntry ? board.Move(pawn_move) : 0);
  }
  DropIdleEnPassant(board);
}

}  // namespace tabiya
