#include "engine/play/habit.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/rules/chessplus.h"

namespace tabiya {
namespace {

constexpr Bitboard kCentreFiles = 0x3C3C3C3C3C3C3C3C;

bool Enters(Step step, PieceType type) { return step.IsFromHand() && step.piece() == type; }

template <PieceType kType, int kTurn>
bool EntersBy(const Board& board, Step step) {
  return board.InHand(board.side, kType) == 0 || board.move_number < kTurn || Enters(step, kType);
}

template <PieceType kType, int kTurn>
bool EntersFrom(const Board& board, Step step) {
  return board.move_number >= kTurn || !Enters(step, kType);
}

// The piece enters only on `squares`, and nothing else uses up the last of them.
bool EntersOn(PieceType type, Bitboard squares, const Board& board, Step step) {
  if (board.InHand(board.side, type) == 0) return true;
  if (Enters(step, type)) return (squares & Bit(step.from())) != 0;
  const Bitboard open = squares & ChessPlus::EntrySquares(board, board.side);
  const Bitboard used = Bit(step.from()) | Bit(step.to());
  return !std::has_single_bit(open) || (used & (open | Ahead(board.side, open))) == 0;
}

template <Bitboard kSquares>
bool KingOn(const Board& board, Step step) {
  // Once none of them is left, no step keeps the habit, so the king is free to enter while it can.
  const bool can =
      board.HasKing(board.side) || (kSquares & ChessPlus::EntrySquares(board, board.side)) != 0;
  return can && EntersOn(kKing, kSquares, board, step);
}

template <bool kSame>
bool SecondBishop(const Board& board, Step step) {
  const Bitboard first = board.Men(board.side, kBishop);
  if (first == 0) return true;
  const bool dark = ((first & kDarkSquares) != 0) == kSame;
  return EntersOn(kBishop, dark ? kDarkSquares : ~kDarkSquares, board, step);
}

template <bool kByTwo>
bool CentrePush(const Board& /*board*/, Step step) {
  if (!step.IsFromHand() || step.piece() == kKing || (kCentreFiles & Bit(step.from())) == 0 ||
      FileOf(step.from()) != FileOf(step.to()))
    return true;
  return (std::abs(RankOf(step.to()) - RankOf(step.from())) == 3) == kByTwo;
}

bool IsNoDemand(const Board& /*board*/, Step step) { return step.kind() != Step::kDemand; }

constexpr auto kHabits = std::to_array<Habit>({
    {"king-early", "enter the king on turn 1 or 2", EntersBy<kKing, 2>},
    {"king-late", "keep the king in hand until turn 6", EntersFrom<kKing, 6>},
    {"king-wing", "enter the king on the a, b, g or h file", KingOn<~kCentreFiles>},
    {"king-centre", "enter the king on the c, d, e or f file", KingOn<kCentreFiles>},
    {"bishops-opposite", "enter the bishops on opposite colours", SecondBishop<false>},
    {"bishops-same", "enter the bishops on the same colour", SecondBishop<true>},
    {"queen-late", "keep the queen in hand until turn 6", EntersFrom<kQueen, 6>},
    {"queen-early", "enter the queen on turn 1 or 2", EntersBy<kQueen, 2>},
    {"push-two", "push the pawn by two whenever a piece but the king enters on the c to f files",
     CentrePush<true>},
    {"push-less",
     "push the pawn by one at most whenever a piece but the king enters on the c to f files",
     CentrePush<false>},
    {"never-demand", "demand a piece only when there is no move", IsNoDemand, "antiprechess"},
});

}  // namespace

absl::StatusOr<const Habit*> HabitNamed(const std::string& name) {
  const auto* habit = std::ranges::find(kHabits, name, &Habit::name);
  if (habit != kHabits.end()) return habit;
  return Invalid("there is no habit ", Quoted(name), "; there are ",
                 absl::StrJoin(kHabits, ", ",
                               [](std::string* out, const Habit& known) { *out += known.name; }));
}

absl::StatusOr<SearchResult> HabitPlayer::Search(const Position& position,
                                                 const SearchRequest& request) {
  const std::vector<Step> steps = position.Steps();
  SearchRequest held = request;
  held.habit = habit_.allows;
  std::ranges::copy_if(steps, std::back_inserter(held.excluded),
                       [&](Step step) { return !habit_.allows(position.board(), step); });
  if (held.excluded.size() >= steps.size()) held.excluded = request.excluded;
  return engine_->Search(position, held);
}

}  // namespace tabiya
