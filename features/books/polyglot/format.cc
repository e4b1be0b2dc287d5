#include "features/books/polyglot/format.h"

#include "engine/board/moves.h"

namespace tabiya::book {
namespace {

// The format's own numbers.
constexpr std::array<uint64_t, 781> kKeys = {
#include "features/books/polyglot/keys.inc"
};
constexpr int kCastlingKeys = 768;
constexpr int kEnPassantKeys = 772;
constexpr int kWhiteToMoveKey = 780;

void AppendBigEndian(uint64_t value, int bytes, std::string& text) {
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
}

uint64_t BigEndian(absl::string_view bytes) {
  uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
  return value;
}

}  // namespace

PolyglotEntry PolyglotEntry::Parse(absl::string_view bytes) {
  return {BigEndian(bytes.substr(0, 8)), static_cast<uint16_t>(BigEndian(bytes.substr(8, 2))),
          static_cast<uint16_t>(BigEndian(bytes.substr(10, 2)))};
}

std::string PolyglotEntry::Bytes() const {
  std::string bytes;
  AppendBigEndian(key, 8, bytes);
  AppendBigEndian(move, 2, bytes);
  AppendBigEndian(weight, 2, bytes);
  AppendBigEndian(0, 4, bytes);
  return bytes;
}

uint64_t PolyglotKey(const Board& board, Bitboard skipped) {
  uint64_t key = board.side == kWhite ? kKeys[kWhiteToMoveKey] : 0;
  for (Square square : SquaresOf(board.Occupied())) {
    const Piece piece = board.At(square);
    key ^= kKeys[64 * (2 * TypeOf(piece) + (ColorOf(piece) == kWhite ? 1 : 0)) + square];
  }
  for (Square rook : SquaresOf(board.castling_rooks))
    key ^= kKeys[kCastlingKeys + (RankOf(rook) == 0 ? 0 : 2) + (FileOf(rook) == kFileH ? 0 : 1)];
  for (Square square : SquaresOf(skipped)) {
    if ((PawnAttacksFrom(~board.side, square) & board.Men(board.side, kPawn)) != 0)
      key ^= kKeys[kEnPassantKeys + FileOf(square)];
  }
  return key;
}

uint64_t PolyglotKeyAfter(const Board& board, Step step) {
  Board after = board;
  const Bitboard skipped = after.Move(step);
  after.EndTurn();
  return PolyglotKey(after, skipped);
}

std::vector<uint64_t> PolyglotKeysOf(const Board& board) {
  std::vector<uint64_t> keys = {PolyglotKey(board, board.en_passant)};
  if (board.en_passant != 0) return keys;
  // A board keeps no square on which the capture is illegal.
  const Bitboard passed =
      BackedEnPassant(board, RankSquares(board.side, 5) & Ahead(~board.side, ~board.Occupied()) &
                                 PawnAttacks(board.side, board.Men(board.side, kPawn)));
  for (Square square : SquaresOf(passed)) {
    if (UsableEnPassant(board, Bit(square)) == 0) keys.push_back(PolyglotKey(board, Bit(square)));
  }
  return keys;
}

uint16_t PolyglotMove(Step step) {
  return step.to() | step.from() << 6 | (step.kind() == Step::kPromotion ? step.piece() << 12 : 0);
}

}  // namespace tabiya::book
