#include "engine/rules/two_moves.h"

namespace tabiya {

absl::Status TwoMoveRules::ReadTurn(Fen& fen, Warnings& warnings, TwoMoveState& state) {
  Board& board = state.board = fen.board;
  TABIYA_RETURN_IF_ERROR(CheckPieces(board, Hands::kNone));
  TABIYA_RETURN_IF_ERROR(PrepareBoard(board, BackedEnPassant(board, board.en_passant), warnings));
  TABIYA_ASSIGN_OR_RETURN(state.second, fen.TakeWord("stage", "second"));
  if (!state.second) return absl::OkStatus();
  if (board.checkers != 0)
    return Invalid(NameOf(board.side), " cannot be in check between its two moves");
  TABIYA_ASSIGN_OR_RETURN(state.skipped, ParseSquares(fen.Take("skipped")));
  const Bitboard possible =
      RankSquares(board.side, 2) & Ahead(~board.side, board.Men(board.side, kPawn));
  if (MoreThanOne(state.skipped) || (state.skipped & ~possible) != 0) {
    return Invalid("the first move cannot have skipped ", FormatSquares(state.skipped));
  }
  return absl::OkStatus();
}

std::string TwoMoveRules::OwnFields(const TwoMoveState& state) {
  if (!state.second) return "";
  return state.skipped == 0 ? " stage=second"
                            : " stage=second skipped=" + FormatSquares(state.skipped);
}

std::vector<std::string> TwoMoveRules::Remarks(const TwoMoveState& state) {
  if (!state.second) return {};
  return {absl::StrCat(NameOf(state.board.side), " has made the first move of the turn")};
}

}  // namespace tabiya
