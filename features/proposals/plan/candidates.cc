#include "features/proposals/plan/candidates.h"

#include <algorithm>

#include "base/status.h"
#include "engine/search/search.h"
#include "features/proposals/rules/proposal.h"

namespace tabiya {
namespace {

// Making candidates stops after kTriesForEach * (those found + kSpareCandidates) tries.
constexpr size_t kSpareCandidates = 20;
constexpr size_t kTriesForEach = 50;
// Random play is a short search that picks among the moves which lose little, so that it looks like
// chess.
constexpr uint64_t kRandomPlayNodes = 150;
constexpr int kRandomPlayDiversity = 120;
constexpr int kMinTurns = 6;
constexpr int kMaxRandomTurns = 44;
constexpr int kMaxChanges = 3;

class Editor {
 public:
  Editor(const Board& board, Random& random) : board_(board), random_(random) {
    board_.en_passant = 0;
  }

  const Board& board() const { return board_; }

  // Moves a piece or pawn, takes one off, puts one on, exchanges one for another, or passes the
  // move.
  void ChangeOnce() {
    const auto color = static_cast<Color>(random_.Below(2));
    const auto type = static_cast<PieceType>(random_.Below(kKing));
    const uint64_t change = random_.Below(8);
    if (change == 0) {
      board_.side = ~board_.side;
    } else if (change == 1) {
      PutOn(color, type);
    } else if (const auto square = AnyOf(board_.Men(color) & ~board_.Men(kKing))) {
      const PieceType was = TypeOf(board_.At(*square));
      TakeOff(*square);
      if (change > 3) PutOn(color, change == 4 ? type : was);
    }
  }

  void Impose(const MaterialPattern& pattern) {
    if (pattern.Matches(board_)) return;
    const Material had = CountMaterial(board_);
    const auto first = static_cast<Color>(random_.Below(2));
    for (PieceType type : {kPawn, kKnight, kBishop, kRook, kQueen}) {
      if (type == kPawn && pattern.kind() == MaterialPattern::kPieceImbalance) continue;
      const int ours = pattern.material()[0][type];
      const int theirs = pattern.material()[1][type];
      const int common =
          pattern.kind() == MaterialPattern::kExact
              ? 0
              : std::max(std::min(had[first][type] - ours, had[~first][type] - theirs), 0);
      SetCount(first, type, common + ours);
      SetCount(~first, type, common + theirs);
    }
  }

 private:
  std::optional<Square> AnyOf(Bitboard squares) {
    if (squares == 0) return std::nullopt;
    for (uint64_t skip = random_.Below(Count(squares)); skip > 0; --skip) squares &= squares - 1;
    return First(squares);
  }

  void TakeOff(Square square) {
    board_.Remove(square);
    board_.castling_rooks &= ~Bit(square);
  }

  // In the side's own half.
  void PutOn(Color color, PieceType type) {
    Bitboard half = RankSquares(color, 1) | RankSquares(color, 2) | RankSquares(color, 3);
    if (type != kPawn) half |= RankSquares(color, 0);
    if (const auto square = AnyOf(half & ~board_.Occupied()))
      board_.Put(MakePiece(color, type), *square);
  }

  void SetCount(Color color, PieceType type, int count) {
    for (int present = Count(board_.Men(color, type)); present < count; ++present)
      PutOn(color, type);
    while (Count(board_.Men(color, type)) > count)
      TakeOff(AnyOf(board_.Men(color, type)).value_or(Square()));
  }

  Board board_;
  Random& random_;
};

}  // namespace

std::optional<Position> Candidates::Admitted(const Board& board) const {
  if (pattern_ && !pattern_->Matches(board)) return std::nullopt;
  absl::StatusOr<Position> proposal = Position::FromFen(RuleSet(), FormatFen(board));
  if (proposal.ok()) proposal = policy_.Admit(*proposal);
  if (!proposal.ok() || proposal->Ending()) return std::nullopt;
  return *std::move(proposal);
}

bool Candidates::IsNew(const Position& proposal) {
  return seen_.insert(proposal.Canonical().first.Key()).second;
}

absl::StatusOr<std::optional<Candidates::Draw>> Candidates::DrawFrom(Position game) {
  TABIYA_RETURN_IF_ERROR(CheckIsChess(game));
  std::vector<Board> boards = {game.board()};
  while (!game.history().empty()) {
    game.Undo();
    boards.push_back(game.board());
  }
  // In a game, a position beside a capture is in the middle of an exchange, and an early one is
  // known to everybody.
  std::vector<Board> quiet;
  const size_t end = boards.size() > kMinTurns ? boards.size() - kMinTurns : 1;
  for (size_t i = 0; i < end; ++i) {
    const Board& later = boards[i == 0 ? 0 : i - 1];
    const Board& earlier = boards[std::min(i + 1, boards.size() - 1)];
    if (Count(later.Occupied()) == Count(earlier.Occupied())) quiet.push_back(boards[i]);
  }
  std::optional<Position> drawn;
  Draw draw{positions_.size()};
  while (!drawn && !quiet.empty()) {
    std::swap(quiet[random_.Below(quiet.size())], quiet.back());
    drawn = Admitted(quiet.back());
    draw.move_number = quiet.back().move_number;
    quiet.pop_back();
  }
  if (!drawn || !IsNew(*drawn)) return std::nullopt;
  if (draw.place < wanted_) {
    positions_.push_back(*std::move(drawn));
    return draw;
  }
  draw.place = random_.Below(seen_.size());
  if (draw.place >= wanted_) return std::nullopt;
  positions_[draw.place] = *std::move(drawn);
  return draw;
}

template <typename Make>
void Candidates::Fill(const std::function<bool()>& stop, Make make) {
  for (size_t tries = 0; positions_.size() < wanted_ && !stop() &&
                         tries < kTriesForEach * (positions_.size() + kSpareCandidates);
       ++tries) {
    Editor editor = make();
    if (pattern_) editor.Impose(*pattern_);
    std::optional<Position> proposal = Admitted(editor.board());
    if (proposal && IsNew(*proposal)) positions_.push_back(*std::move(proposal));
  }
}

void Candidates::PlayAtRandom(const std::function<bool()>& stop) {
  Searcher searcher(TableKibibytesFor(kRandomPlayNodes));
  Fill(stop, [&] {
    Position game = Position::FromFen(RuleSet(), "").value();
    for (uint64_t turns = kMinTurns + random_.Below(kMaxRandomTurns - kMinTurns + 1);
         turns > 0 && !game.Ending(); --turns) {
      const SearchRequest request{
          .nodes = kRandomPlayNodes, .diversity = kRandomPlayDiversity, .seed = random_.Next()};
      game.Play(searcher.Search(game, request).lines[0].steps[0]);
    }
    return Editor(game.board(), random_);
  });
}

void Candidates::Change(const Position& original, const std::function<bool()>& stop) {
  Fill(stop, [&] {
    Editor editor(original.board(), random_);
    for (uint64_t changes = 1 + random_.Below(kMaxChanges); changes > 0; --changes)
      editor.ChangeOnce();
    return editor;
  });
}

}  // namespace tabiya
