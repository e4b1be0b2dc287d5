// The options of chess and Chess+.
#include "engine/rules/perft.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

bool Allows(const Position& position, const char* step) { return position.Find(step).ok(); }

TEST(ChessOptions, WithoutCastlingNoFenGivesIt) {
  EXPECT_TRUE(At("chess:castling=false").Fen().ends_with(" w - - 0 1"));
  Warnings warnings;
  const Position position = Position::FromFen(RuleSet::Parse("chess:castling=false").value(),
                                              "4k3/8/8/8/8/8/8/4K2R w K - 0 1", &warnings)
                                .value();
  EXPECT_FALSE(Allows(position, "e1g1"));
  EXPECT_EQ(warnings.size(), 1);
}

TEST(ChessOptions, WhoGivesStalemateWinsAndOnlyBareKingsAreDead) {
  EXPECT_EQ(At("chess:stalemate=win", "7k/5Q2/6K1/8/8/8/8/8 b - -").Ending(),
            Outcome::Win(kWhite, Reason::kStalemate));
  EXPECT_EQ(At("chess:stalemate=win", "7k/8/8/8/8/8/8/KN6 b - -").Ending(), std::nullopt);
  EXPECT_EQ(At("chess:stalemate=win", "7k/8/8/8/8/8/8/K7 b - -").Ending(),
            Outcome::Draw(Reason::kDeadPosition));
}

TEST(ChessOptions, EachKindOfPawnHasItsOwnDoubleSteps) {
  const std::string fen = "4k3/8/8/8/2P5/1P6/P7/4K3 w - -";
  int ranks = 0;
  for (const std::string pawns : {"one_square", "orthodox", "semi_torpedo", "torpedo"}) {
    const Position position = At("chess:pawns=" + pawns, fen);
    EXPECT_EQ(
        (std::array{Allows(position, "a2a4"), Allows(position, "b3b5"), Allows(position, "c4c6")}),
        (std::array{ranks > 0, ranks > 1, ranks > 2}))
        << pawns;
    ++ranks;
  }
}

// The counts are Fairy-Stockfish's, given the same double steps.
TEST(ChessOptions, EachKindOfPawnHasAnotherProgramsPerft) {
  EXPECT_EQ(Perft(At("chess:pawns=one_square"), 4), 31'250);
  EXPECT_EQ(Perft(At("chess:pawns=semi_torpedo"), 4), 203'775);
  EXPECT_EQ(Perft(At("chess:pawns=torpedo"), 4), 209'719);
}

TEST(ChessOptions, ATorpedoNeedsBothSquaresAndAKingThatIsSafe) {
  EXPECT_FALSE(Allows(At("torpedo", "4k3/8/8/2n5/2P5/8/8/4K3 w - -"), "c4c6"));
  EXPECT_FALSE(Allows(At("torpedo", "4k3/8/2n5/8/2P5/8/8/4K3 w - -"), "c4c6"));
  EXPECT_FALSE(Allows(At("torpedo", "4k3/8/8/8/K1P4r/8/8/8 w - -"), "c4c6"));
  EXPECT_TRUE(Allows(At("torpedo", "4k3/8/K6r/8/2P5/8/8/8 w - -"), "c4c6"));
}

TEST(ChessOptions, ATorpedoIsTakenEnPassantOnAnyRank) {
  const Position passed = At("torpedo", "4k3/3p4/8/2P5/8/8/8/4K3 w - -", "c5c7");
  EXPECT_EQ(passed.Fen(), "4k3/2Pp4/8/8/8/8/8/4K3 b - c6 0 1");
  EXPECT_EQ(At("torpedo", passed.Fen(), "d7c6").Fen(), "4k3/8/2p5/8/8/8/8/4K3 w - - 0 2");
  EXPECT_NE(passed.Key(), At("torpedo", "4k3/2Pp4/8/8/8/8/8/4K3 b - -").Key());
  EXPECT_EQ(At("chess:pawns=semi_torpedo", "4k3/8/3p4/8/2P5/8/8/4K3 b - -", "d6d4 c4d5").Fen(),
            "4k3/8/8/3P4/8/8/8/4K3 b - - 0 2");
  EXPECT_FALSE(Allows(At("torpedo", passed.Fen(), "e8e7 e1e2"), "d7c6"));
}

TEST(ChessOptions, ATorpedoMayPromote) {
  const Position position = At("torpedo", "7k/8/2P5/8/8/8/8/4K3 w - -");
  EXPECT_FALSE(Allows(position, "c6c8"));
  EXPECT_TRUE(Allows(position, "c6c8n"));
  EXPECT_EQ(At("torpedo", position.Fen(), "c6c8q").Fen(), "2Q4k/8/8/8/8/8/8/4K3 b - - 0 1");
}

TEST(ChessPlusOptions, AtItsDeadlineOnlyTheKingMayEnter) {
  EXPECT_TRUE(Allows(At("chessplus:king_by=2", "", "N@g1"), "N@g8"));
  const Position due = At("chessplus:king_by=2", "", "N@g1 K@e8");
  for (const Step step : due.Steps()) EXPECT_EQ(step.piece(), kKing);
  EXPECT_TRUE(Allows(At("chessplus:king_by=2", due.Fen(), "K@e1"), "N@g8"));
  EXPECT_EQ(due.Canonical().first.Steps().size(), due.Steps().size());
}

TEST(ChessPlusOptions, ABishopMayBeBarredFromItsFellowsColour) {
  const Position position = At("chessplus:bishops=opposite", "", "B@c1 B@c8");
  EXPECT_FALSE(Allows(position, "B@e1"));
  EXPECT_FALSE(Allows(position, "B@e1,e2e4"));
  EXPECT_TRUE(Allows(position, "B@f1"));
  EXPECT_TRUE(Allows(At("chessplus", position.Fen()), "B@e1"));
}

}  // namespace
}  // namespace tabiya
