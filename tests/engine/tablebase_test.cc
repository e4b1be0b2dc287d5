#include "engine/rules/chess.h"
#include "tests/engine/endings.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

std::optional<Wdl> ResultOf(const std::string& fen) {
  return ProbeTablebases(At("chess", fen).board(), nullptr);
}

// The count is the one published for this ending, of White's wins with White to move.
TEST(Tablebase, KingAndPawnWinAsOftenAsIsKnown) {
  int wins = 0;
  for (int i = 0; i < 64 * 64 * 48; ++i) {
    Board board;
    board.Put(MakePiece(kWhite, kKing), static_cast<Square>(i % 64));
    board.Put(MakePiece(kBlack, kKing), static_cast<Square>(i / 64 % 64));
    board.Put(MakePiece(kWhite, kPawn), static_cast<Square>(8 + i / 4096));
    const Bitboard kings = board.Men(kKing);
    if (Count(kings) == 2 && (kings & board.Men(kPawn)) == 0 && CheckersOf(board, kBlack) == 0)
      wins += SolveEnding(board) == Wdl::kWon ? 1 : 0;
  }
  EXPECT_EQ(wins, 124'960);
}

TEST(Tablebase, EachResultIsTheBestThatAMoveLeadsTo) {
  Random random(1);
  for (int i = 0; i < 4000; ++i) {
    const Board board = RandomEnding(i % 2 == 0 ? "Rn" : "Rb", random);
    StepList moves;
    AddLegalMoves(board, GenType::kAll, kEverySquare, moves);
    Wdl best = moves.empty() && board.checkers == 0 ? Wdl::kDrawn : Wdl::kLost;
    for (Step move : moves) {
      BoardState next{board};
      OrthodoxRules::Play(next, move);
      best = std::max(best, -SolveEnding(next.board));
    }
    ASSERT_EQ(SolveEnding(board), best) << FormatFen(board);
  }
}

TEST(Tablebase, KnowsTheStudiesAndTheRightsThatTablesLeaveOut) {
  EXPECT_EQ(ResultOf("7K/8/k1P5/7p/8/8/8/8 w - -"), Wdl::kDrawn);  // Réti.
  EXPECT_EQ(ResultOf("7K/8/k1P5/7p/8/8/8/8 b - -"), Wdl::kWon);
  EXPECT_EQ(ResultOf("8/8/1KP5/3r4/8/8/8/k7 w - -"), Wdl::kWon);  // Saavedra.
  // Only castling, with check, wins the rook.
  EXPECT_EQ(ResultOf("8/8/3k4/8/8/8/1r6/R3K3 w Q -"), Wdl::kWon);
  EXPECT_EQ(ResultOf("8/8/3k4/8/8/8/1r6/R3K3 w - -"), Wdl::kDrawn);
  // Unless it is taken, the pawn outruns the king.
  EXPECT_EQ(ResultOf("8/8/8/8/Pp6/1K6/8/7k b - a3"), Wdl::kDrawn);
  EXPECT_EQ(ResultOf("8/8/8/8/Pp6/1K6/8/7k b - -"), Wdl::kLost);
  EXPECT_EQ(ResultOf("4k3/R7/7r/3KP3/8/8/8/8 b - -"), std::nullopt);
}

TEST(Tablebase, APlayerRanksMovesByTheirResultsOnAnyBudget) {
  TablebasePlayer player(nullptr, std::make_unique<OwnEngine>(64));
  const Position position = At("chess", "8/8/8/4k3/8/8/3KP3/8 w - -");
  for (const uint64_t nodes : {1, 5000}) {
    const SearchResult result = player.Search(position, {.nodes = nodes, .lines = 9}).value();
    EXPECT_TRUE(result.from_tablebase);
    EXPECT_LE(result.nodes, nodes);
    for (const Line& line : result.lines) {
      Position next = position;
      next.Play(line.steps[0]);
      EXPECT_EQ(line.score, -static_cast<int>(SolveEnding(next.board())) * kTablebaseWin);
    }
    EXPECT_EQ(result.lines[0].score,
              static_cast<int>(SolveEnding(position.board())) * kTablebaseWin);
  }
}

}  // namespace
}  // namespace tabiya
