#include "engine/rules/balanced.h"

namespace tabiya {

Variant Balanced::Describe() {
  return {"balanced",
          "Balanced Chess",
          "",
          "Two restricted moves a turn until the first check; stalemate and a bare king also win.",
          {{"points",
            {"10/9/8"},
            "The winner's share of ten for checkmate, stalemate and a bare king",
            true},
           {"bare_king", {"play_on", "ends"}, "Whether the barer may play on for more"},
           {"different_men", {"true", "false"}, "Whether the second move must be by another man"}}};
}

absl::StatusOr<Balanced> Balanced::Create(const Options& options) {
  TABIYA_ASSIGN_OR_RETURN(
      const std::vector<int> points,
      ParseNumbers("points", options.at("points"), 3, kDrawPoints, kFullPoints));
  Balanced game;
  std::ranges::copy(points, game.points_.begin());
  game.bare_king_ends_ = options.at("bare_king") == "ends";
  game.different_men_ = options.at("different_men") == "true";
  return game;
}

absl::StatusOr<Balanced::State> Balanced::Read(Fen& fen, Warnings& warnings) const {
  State state;
  TABIYA_RETURN_IF_ERROR(ReadTurn(fen, warnings, state));
  TABIYA_ASSIGN_OR_RETURN(const bool single, fen.TakeWord("phase", "single"));
  state.double_phase = !single && state.board.checkers == 0;
  if (!state.second) return state;
  if (different_men_) {
    TABIYA_ASSIGN_OR_RETURN(state.moved, ParseSquares(fen.Take("moved")));
    if (state.moved == 0 || (state.moved & ~state.board.Men(state.board.side)) != 0) {
      return Invalid("the field moved must name the squares of the men that made the first move");
    }
  }
  DropUnbackedEnPassant(state.board, 0, warnings);
  if (single || IsFirstTurn(state.board) || !HasSecondMove(state))
    return Invalid("this turn has no second move");
  return state;
}

// The second move may capture, but may not give check.
void Balanced::AddSecondMoves(const State& state, GenType gen_type, Bitboard origins,
                              StepList& list) {
  const Board& board = state.board;
  const int first = list.size();
  AddLegalMoves(board, gen_type, origins & ~state.moved, list);
  if (list.size() == first) return;
  const Square king = board.King(~board.side);
  const Bitboard uncovering = SliderBlockers(board, board.side, king);
  std::array<Bitboard, kTypeCount> checking = {PawnAttacksFrom(~board.side, king)};
  for (PieceType type : kMinorsAndMajors)
    checking[type] = OrthodoxArmy::Attacks(type, king, board.Occupied());
  list.RemoveIf(first, [&](Step step) {
    if (step.kind() == Step::kMove) {
      return Has(checking[TypeOf(board.At(step.from()))], step.to()) ||
             (Has(uncovering, step.from()) && !Has(LineThrough(king, step.from()), step.to()));
    }
    Board after = board;
    after.Move(step);
    return CheckersOf(after, ~board.side) != 0;
  });
}

// A few pieces at a time: nearly always one of the first that are tried can move.
bool Balanced::HasSecondMove(const State& state) {
  StepList steps;
  const Bitboard pieces = state.board.Men(state.board.side) & ~state.moved;
  for (Bitboard group :
       {pieces & state.board.Men(kKnight), pieces & state.board.Men(kPawn), pieces}) {
    if (group != 0) AddSecondMoves(state, GenType::kAll, group, steps);
    if (!steps.empty()) return true;
  }
  return false;
}

void Balanced::Play(State& state, Step step) const {
  Board& board = state.board;
  const bool may_go_on = MayMoveTwice(state) && board.Victim(step) == kNoType;
  Move(state, step);
  if (may_go_on && CheckersOf(board, ~board.side) == 0) {
    state.second = true;
    board.en_passant = 0;
    if (different_men_) {
      state.moved = step.kind() == Step::kCastling ? Bit(CastledKing(step)) | Bit(CastledRook(step))
                                                   : Bit(step.to());
    }
    if (HasSecondMove(state)) return;
  }
  state.moved = 0;
  EndTurn(state);
  if (board.checkers != 0) state.double_phase = false;
}

Outcome Balanced::WithoutSteps(const State& state) const {
  const Board& board = state.board;
  const std::optional<Color> barer = Barer(board);
  StepList moves;
  AddLegalMoves(board, GenType::kAll, kEverySquare, moves);
  // With a bare king on the board, only the barer's checkmate or stalemate counts as such.
  if (barer && (*barer == board.side || !moves.empty())) return Win(*barer, Reason::kBareKing);
  return Win(~board.side, board.checkers != 0 ? Reason::kCheckmate : Reason::kStalemate);
}

std::string Balanced::OwnFields(const State& state) {
  if (!state.double_phase) return " phase=single";
  return TwoMoveRules::OwnFields(state) +
         (state.moved == 0 ? "" : " moved=" + FormatSquares(state.moved));
}

std::vector<std::string> Balanced::Remarks(const State& state) {
  if (!state.double_phase) return {"A check has ended the double phase: each turn is one move"};
  std::vector<std::string> remarks = TwoMoveRules::Remarks(state);
  for (Square square : SquaresOf(state.moved))
    remarks.push_back("The man on " + NameOf(square) + " may not move again");
  return remarks;
}

}  // namespace tabiya
