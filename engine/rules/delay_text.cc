// The states of Delay Chess as text, and back.
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/rules/delay.h"

namespace tabiya {
namespace {

// A move that the piece could be ordered to make on some board, and that binds no piece twice.
absl::StatusOr<Step> ParseOrder(const DelayState& state, absl::string_view text) {
  const std::optional<Square> from = ParseSquare(text.substr(0, 2));
  const std::optional<Square> to = ParseSquare(absl::ClippedSubstr(text, 2, 2));
  if (from && to && from != to && state.board.At(*from) != kNoPiece) {
    Board alone;
    alone.side = ColorOf(state.board.At(*from));
    alone.Put(state.board.At(*from), *from);
    if (TypeOf(alone.At(*from)) == kKing && std::abs(FileOf(*from) - FileOf(*to)) == 2) {
      alone.castling_rooks = state.board.castling_rooks & state.board.Men(alone.side);
      for (Square rook : SquaresOf(alone.castling_rooks)) alone.Put(state.board.At(rook), rook);
    } else if (FileOf(*from) != FileOf(*to)) {
      alone.Put(MakePiece(~alone.side, kRook), *to);
    }
    StepList moves;
    AddPseudoLegalMoves(alone, OrthodoxArmy{}, GenType::kAll, Bit(*from), moves);
    for (Step move : moves) {
      if (CoordinateText(move) == text &&
          (PiecesBoundBy(move) & state.orders[alone.side].BoundPieces()) == 0)
        return move;
    }
  }
  return Invalid(Quoted(text), " is not a possible order for a man that has none waiting");
}

absl::Status ReadOrders(const std::string& text, DelayState& state) {
  for (absl::string_view item : absl::StrSplit(text, '/', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(item, absl::MaxSplits('+', 1));
    TABIYA_ASSIGN_OR_RETURN(const Step step, ParseOrder(state, parts.first));
    TABIYA_ASSIGN_OR_RETURN(const std::vector<int> due,
                            ParseNumbers("a delay", parts.second, 1, 0, kLongestDelay));
    const Color owner = ColorOf(state.board.At(step.from()));
    // One order is given a turn, so at most this many can still be waiting after each turn.
    const int room = kLongestDelay +
                     (owner == state.board.side && state.part == DelayState::kDelivering ? 1 : 0);
    for (int turns = 0; turns <= due[0]; ++turns) {
      const auto waiting = std::ranges::count_if(state.orders[owner],
                                                 [&](const Order& o) { return o.due >= turns; });
      if (waiting >= room - turns)
        return Invalid(NameOf(owner), " has more orders waiting than its turns could have given");
    }
    state.orders[owner].Add({step, due[0]});
  }
  return absl::OkStatus();
}

std::vector<Order> Sorted(const Orders& orders) {
  std::vector<Order> sorted(orders.begin(), orders.end());
  std::ranges::sort(sorted, {},
                    [](const Order& order) { return std::pair(order.due, order.step.from()); });
  return sorted;
}

std::string PairField(const char* name, const std::array<uint8_t, 2>& values) {
  if (values[kWhite] + values[kBlack] == 0) return "";
  return absl::StrCat(" ", name, "=", int{values[kWhite]}, "/", int{values[kBlack]});
}

}  // namespace

absl::StatusOr<Delay::State> Delay::Read(Fen& fen, Warnings& warnings) const {
  State state{{fen.board}};
  Board& board = state.board;
  // The position in which a king has been captured is a state too.
  const bool one_king = Count(board.Men(kKing)) == 1;
  TABIYA_ASSIGN_OR_RETURN(const bool over, fen.TakeWord("king", "captured"));
  TABIYA_RETURN_IF_ERROR(over && one_king ? CheckPawnsAndHands(board, Hands::kNone)
                                          : CheckPieces(board, Hands::kNone));
  DropUnbackedEnPassant(
      board, RankSquares(board.side, 5) & Ahead(board.side, board.Men(~board.side, kPawn)),
      warnings);
  board.en_passant = AttackedEnPassant(board, board.en_passant);

  TABIYA_ASSIGN_OR_RETURN(const bool delivering, fen.TakeWord("stage", "delivery"));
  if (delivering) {
    state.part = State::kDelivering;
    TABIYA_ASSIGN_OR_RETURN(state.skipped, ParseSquares(fen.Take("skipped")));
  }
  TABIYA_RETURN_IF_ERROR(ReadOrders(fen.Take("orders"), state));
  if (const std::string ordered = delivering ? "" : fen.Take("ordered"); !ordered.empty()) {
    TABIYA_ASSIGN_OR_RETURN(state.ordered, ParseOrder(state, ordered));
    state.part = State::kDelaying;
  }
  TABIYA_RETURN_IF_ERROR(ReadCounters(fen, state));
  TABIYA_RETURN_IF_ERROR(CheckTurn(state));
  return state;
}

absl::Status Delay::ReadCounters(Fen& fen, State& state) const {
  const auto read = [&](const char* name, int most,
                        std::array<uint8_t, 2>& values) -> absl::Status {
    const std::string text = fen.Take(name);
    TABIYA_ASSIGN_OR_RETURN(const std::vector<int> numbers,
                            ParseNumbers(name, text.empty() ? "0/0" : text, 2, 0, most));
    for (Color color : kColors) values[color] = static_cast<uint8_t>(numbers[color]);
    return absl::OkStatus();
  };
  if (HasBlocks()) TABIYA_RETURN_IF_ERROR(read("spent", kBlockDelay, state.spent));
  return special_ ? read("special", kSpecialWait + 1, state.special_wait) : absl::OkStatus();
}

absl::Status Delay::CheckTurn(const State& state) const {
  const Color us = state.board.side;
  if ((state.skipped & ~RankSquares(us, 2)) != 0)
    return Invalid("no pawn can have skipped ", FormatSquares(state.skipped));
  if (state.part == State::kDelivering && state.orders[us].CountDue() < 2) {
    return Invalid("there is a choice of delivery only if two orders are due");
  }
  if (state.part == State::kDelaying && ColorOf(state.board.At(state.ordered.from())) != us) {
    return Invalid("only ", NameOf(us), " can just have given an order");
  }
  if (rules_ == Rules::kKeepLegal &&
      !(state.part == State::kDelaying ? IsOrdinaryAllowed(state, state.ordered)
                                       : StaysOrthodox(state))) {
    return Invalid("the waiting orders do not keep each other legal");
  }
  return absl::OkStatus();
}

std::string Delay::OwnFields(const State& state) {
  std::vector<std::string> waiting;
  for (const Orders& orders : state.orders) {
    for (const Order& order : Sorted(orders))
      waiting.push_back(absl::StrCat(CoordinateText(order.step), "+", order.due));
  }
  std::string text = waiting.empty() ? "" : " orders=" + absl::StrJoin(waiting, "/");
  if (state.part == State::kDelaying) text += " ordered=" + CoordinateText(state.ordered);
  if (state.part == State::kDelivering) text += " stage=delivery";
  if (state.skipped != 0) text += " skipped=" + FormatSquares(state.skipped);
  return text + PairField("spent", state.spent) + PairField("special", state.special_wait) +
         (state.HasKingFallen() ? " king=captured" : "");
}

std::vector<std::string> Delay::Remarks(const State& state) {
  std::vector<std::string> remarks;
  for (Color color : kColors) {
    for (const Order& order : Sorted(state.orders[color])) {
      const int move = (state.board.TurnIndex() + state.TurnsUntil(color, order)) / 2 + 1;
      remarks.push_back(absl::StrCat(NameOf(color), "'s order ", CoordinateText(order.step),
                                     " arrives at move ", move));
    }
    if (state.spent[color] > 0) {
      remarks.push_back(absl::StrCat(NameOf(color), " has had ", int{state.spent[color]},
                                     " of the block's ", kBlockDelay, " turns of delay"));
    }
    if (state.special_wait[color] > 0) {
      remarks.push_back(absl::StrCat(
          NameOf(color), "'s turns until a special order: ", int{state.special_wait[color]}));
    }
  }
  if (state.part == State::kDelaying) {
    remarks.push_back(absl::StrCat(NameOf(state.board.side), "'s order ",
                                   CoordinateText(state.ordered), " awaits its delay"));
  }
  return remarks;
}

}  // namespace tabiya
