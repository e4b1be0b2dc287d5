// Static exchange evaluation, on named cases and against captures played out on a board.
#include "engine/search/see.h"

#include <set>

#include "engine/rules/visit.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

// The highest threshold that the move passes.
int See(const std::string& fen, const std::string& move) {
  const Position position = At("chess", fen);
  const Step step = position.Find(move).value();
  int value = 2000;
  while (value > -2000 && !SeeAtLeast(position.board(), OrthodoxArmy(), step, value)) --value;
  return value;
}

int ValueOf(PieceType type) { return OrthodoxArmy::PieceValue(type); }

TEST(See, ACaptureWinsItsVictimLessWhatIsTakenBack) {
  EXPECT_EQ(See("k7/8/8/3n4/8/8/8/3R3K w - -", "d1d5"), ValueOf(kKnight));
  EXPECT_EQ(See("k7/8/4p3/3n4/8/8/8/3R3K w - -", "d1d5"), ValueOf(kKnight) - ValueOf(kRook));
}

TEST(See, AQuietMoveToAnAttackedSquareLosesThePiece) {
  EXPECT_EQ(See("k7/8/4p3/8/8/8/8/3R3K w - -", "d1d5"), -ValueOf(kRook));
  EXPECT_EQ(See("k7/8/4p3/8/8/8/8/3R3K w - -", "d1d4"), 0);
}

TEST(See, TheLeastValuableAttackerTakesFirstAndNeedNotTakeAtALoss) {
  EXPECT_EQ(See("k2q4/8/4p3/3p4/8/2N5/8/3R3K w - -", "c3d5"), ValueOf(kPawn) - ValueOf(kKnight));
  EXPECT_EQ(See("k2q4/8/8/3p4/8/2N5/8/3R3K w - -", "c3d5"), ValueOf(kPawn));
}

TEST(See, XRaysJoinInForBothSides) {
  // A rook behind the rook that moves, then one behind the defender too.
  EXPECT_EQ(See("k7/3r4/8/3p4/8/8/3R4/3R3K w - -", "d2d5"), ValueOf(kPawn));
  EXPECT_EQ(See("k2r4/3r4/8/3p4/8/8/3R4/3R3K w - -", "d2d5"), ValueOf(kPawn) - ValueOf(kRook));
  // A bishop behind a pawn.
  EXPECT_EQ(See("k7/8/4p3/3p4/2P5/1B6/8/7K w - -", "c4d5"), ValueOf(kPawn));
}

TEST(See, AKingTakesBackOnlyOnAnUndefendedSquare) {
  EXPECT_EQ(See("8/8/4k3/3p4/8/8/8/3R3K w - -", "d1d5"), ValueOf(kPawn) - ValueOf(kRook));
  EXPECT_EQ(See("8/8/4k3/3p4/8/2N5/8/3R3K w - -", "d1d5"), ValueOf(kPawn));
}

TEST(See, EnPassantPromotionsAndCastlingCountAsEven) {
  EXPECT_EQ(See("k7/8/8/3pP3/8/8/8/7K w - d6", "e5d6"), 0);
  EXPECT_EQ(See("k7/2p5/8/3pP3/8/8/8/7K w - d6", "e5d6"), 0);
  EXPECT_EQ(See("r7/4P3/k7/8/8/8/8/7K w - -", "e7e8q"), 0);
  EXPECT_EQ(See("3r4/4P3/k7/8/8/8/8/7K w - -", "e7d8q"), 0);
  EXPECT_EQ(See("k7/8/8/8/8/8/8/4K2R w K -", "e1g1"), 0);
}

// What the move wins if the opponent may answer with its lowest type of attacker, and so on. Each
// capture is played on the board, and the answers come from the move generator.
template <typename Army>
int SwapOff(Board board, const Army& army, Square from, Square to) {
  const int gain = army.PieceValue(TypeOf(board.At(to)));
  if (board.At(to) != kNoPiece) board.Remove(to);
  board.Put(board.At(from), to);
  board.Remove(from);
  board.EndTurn();
  StepList answers;
  AddPseudoLegalMoves(board, army, GenType::kNoisy, kEverySquare, answers);
  answers.RemoveIf(0, [&](Step step) { return step.to() != to; });
  if (answers.empty()) return gain;
  const Step answer = *std::ranges::min_element(answers, {}, [&](Step step) {
    return std::pair(TypeOf(board.At(step.from())), step.from());
  });
  return gain - std::max(SwapOff(board, army, answer.from(), to), 0);
}

class SeeInPlay : public testing::TestWithParam<std::string> {};

TEST_P(SeeInPlay, EqualsTheSwapOffOfEveryMoveOfRandomGames) {
  std::set<int> values;
  ForRandomStates(GetParam(), 4, 120, [&](const Position& position) {
    const Board& board = position.board();
    VisitGame(position, [&](const auto& game, const auto& states) {
      game.WithArmy(states.back(), [&](const auto& army) {
        for (Step step : position.Steps()) {
          if (step.kind() != Step::kMove && step.kind() != Step::kEntry) continue;
          // Of an entry, only the pawn's move counts.
          const Square from =
              step.IsMove() ? step.from() : Offset(step.from(), Forward(board.side));
          const int value = SwapOff(board, army, from, step.to());
          ASSERT_TRUE(SeeAtLeast(board, army, step, value)) << position.Text(step) << " " << value;
          ASSERT_FALSE(SeeAtLeast(board, army, step, value + 1))
              << position.Text(step) << " " << value;
          values.insert(value);
        }
      });
    });
  });
  EXPECT_GE(values.size(), 15) << "the games have too few kinds of exchange to show much";
}

INSTANTIATE_TEST_SUITE_P(RuleSets, SeeInPlay,
                         testing::Values("chess", "chessplus",
                                         "antiprechess:advanced=true,knights=NN/C,rooks=RD/WH"),
                         TestNameOf);

}  // namespace
}  // namespace tabiya
