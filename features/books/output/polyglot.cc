#include "features/books/output/polyglot.h"

#include <map>

#include "base/status.h"
#include "engine/book/choices.h"

namespace tabiya::book {
namespace {

// The format's own numbers.
constexpr std::array<uint64_t, 781> kKeys = {
#include "features/books/output/polyglot_keys.inc"
};
constexpr int kCastlingKeys = 768;
constexpr int kEnPassantKeys = 772;
constexpr int kWhiteToMoveKey = 780;

constexpr int kBestWeight = 100;
constexpr int kWeightOfACentipawn = 4;

void AppendBigEndian(uint64_t value, int bytes, std::string& text) {
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
}

Bitboard SkippedBy(const Board& after, Step step) {
  const bool double_step = TypeOf(after.At(step.to())) == kPawn && (step.from() ^ step.to()) == 16;
  return double_step ? Bit(static_cast<Square>((step.from() + step.to()) / 2)) : 0;
}

}  // namespace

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

uint16_t PolyglotMove(Step step) {
  return step.to() | step.from() << 6 | (step.kind() == Step::kPromotion ? step.piece() << 12 : 0);
}

absl::StatusOr<std::string> FormatPolyglot(const Graph& book) {
  const Header& header = book.header();
  if (header.rule_set.name() != "chess")
    return Invalid("a Polyglot book is of chess, and this one is of ", header.rule_set.name());
  TABIYA_ASSIGN_OR_RETURN(const Position root, Position::FromFen(header.rule_set, header.fen));
  // Walking by Polyglot's keys finds every way in which a node can stand.
  std::map<uint64_t, std::string> entries;
  std::vector<std::pair<std::string, uint64_t>> open = {
      {root.Fen(), PolyglotKey(root.board(), root.board().en_passant)}};
  while (!open.empty()) {
    const auto [fen, key] = std::move(open.back());
    open.pop_back();
    const auto [entry, is_new] = entries.try_emplace(key);
    if (!is_new) continue;
    TABIYA_ASSIGN_OR_RETURN(Position position, Position::FromFen(header.rule_set, fen));
    const CanonicalForm form = CanonicalFormOf(position);
    const Node& node = *book.WithKey(form.key);
    for (const Choice& choice : ChoicesAt(node, form)) {
      for (const std::string& text : {choice.step, choice.image}) {
        if (text.empty()) continue;
        TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
        const int weight =
            kBestWeight - kWeightOfACentipawn * std::abs(node.Value() - choice.score);
        if (weight > 0) {
          AppendBigEndian(key, 8, entry->second);
          AppendBigEndian(PolyglotMove(step), 2, entry->second);
          AppendBigEndian(weight, 2, entry->second);
          AppendBigEndian(0, 4, entry->second);
        }
        if (choice.edge == nullptr) continue;
        position.Play(step);
        open.emplace_back(position.Fen(),
                          PolyglotKey(position.board(), SkippedBy(position.board(), step)));
        position.Undo();
      }
    }
  }
  std::string file;
  for (const auto& [key, bytes] : entries) file += bytes;
  return file;
}

}  // namespace tabiya::book
