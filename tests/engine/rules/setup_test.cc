#include "absl/strings/match.h"
#include "base/status.h"
#include "engine/board/betza.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

testing::AssertionResult Says(const absl::Status& status, const std::string& words) {
  if (absl::IsInvalidArgument(status) && absl::StrContains(status.message(), words))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << status << " does not say " << words;
}

TEST(RuleSet, HasOneNameHoweverItIsWritten) {
  EXPECT_EQ(RuleSet::Parse("Delay: special=true, rules=partial,delays=random")->name(),
            "delay:rules=partial,special=true");
  EXPECT_EQ(RuleSet::Parse("balanced:points=10/9/8")->name(), "balanced");
}

TEST(RuleSet, AMistakeIsAnsweredWithWhatWouldBeRight) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"crazyhouse",
            "chess, chess960, prechess, chessplus, antiprechess, marseillais, balanced, delay"},
           {"delay:rule=partial", "rules, delays, special, die"},
           {"delay:rules=lax", "anything_goes, keep_legal, partial"},
           {"delay:special=true,special=false", "given twice"},
           {"delay:die=0/1", "needs delays=die"},
           {"delay:delays=die,die=0/4", "from 0 to 3"},
           {"prechess:opening=2", "has no options"},
           {"balanced:points=10/9", "3 numbers from 5 to 10"},
           {"antiprechess:rooks=R/NF", "needs advanced=true"},
           {"antiprechess:advanced=true,rooks=R/X", "WFDNAHCZG"},
           {"antiprechess:advanced=true,rooks=R/R", "twice"}}) {
    EXPECT_TRUE(Says(RuleSet::Parse(text).status(), words));
  }
}

TEST(Fen, AStateThatCannotBeIsRefusedWithItsCause) {
  for (const auto& [rule_set, fen, words] : std::vector<std::array<std::string, 3>>{
           {"chess", "4k3/8/8/8/8/8/8/4K3", "side to move is missing"},
           {"chess", "4k3/8/8/8/8/8/4K3 w", "7 ranks"},
           {"chess", "4k4/8/8/8/8/8/8/4K3 w", "9 squares"},
           {"chess", "4k3/8/8/8/8/8/8/P3K3 w", "pawn on a1"},
           {"chess", "4k3/8/8/8/8/8/8/K3K3 w", "White has 2 kings"},
           {"chess", "4k3/8/8/8/8/8/8/4K3[Q] w", "no pieces in hand"},
           {"chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"},
           {"chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 stage=second", "no FEN field 'stage'"},
           {"chessplus", "4k3/8/8/8/8/8/8/4K3[K] w", "White has 2 kings"},
           {"chessplus", "4k3/8/8/8/8/8/8/4K3[P] w", "no pawns in hand"},
           {"antiprechess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 stage=placement",
            "no piece can be placed"},
           {"antiprechess:advanced=true", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 pieces=R:C",
            "from its menu"},
           {"marseillais", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 stage=second",
            "one move at move number 1"},
           {"balanced", "4k3/8/8/8/8/8/8/R3K3 w - - 0 2 stage=second", "moved"},
           {"delay", "4k3/8/8/8/8/8/8/R7 w - - 0 1", "White has no king"},
           {"delay", "4k3/8/8/8/8/8/8/R3K3 w - - 0 2 orders=a1b3+1", "not a possible order"},
           {"delay", "4k3/8/8/8/8/8/8/R3K3 w - - 0 2 orders=a1a3+2/e1e2+2", "more orders waiting"},
           {"delay:rules=keep_legal", "4k3/8/8/8/8/8/P7/R3K3 w - - 0 2 orders=a1a3+1",
            "keep each other legal"}}) {
    EXPECT_TRUE(Says(Position::FromFen(RuleSet::Parse(rule_set).value(), fen).status(), words));
  }
}

TEST(Fen, Chess960ReadsShredderAndXFenAlike) {
  const std::string board = "rr2k2r/8/8/8/8/8/8/RR2K2R w ";
  EXPECT_EQ(At("chess960", board + "HBha -").Fen(), board + "KBkq - 0 1");
  EXPECT_EQ(At("chess960", board + "KBkq -").Key(), At("chess960", board + "HBha -").Key());
}

TEST(Chess960, TheCastlingRookMayBeAllThatShieldsTheKing) {
  EXPECT_FALSE(At("chess960", "4k3/8/8/8/8/8/8/rRK5 w B -").Find("c1b1").ok());
  EXPECT_EQ(At("chess960", "4k3/8/8/8/8/8/8/1RK5 w B -", "c1b1").Fen(),
            "4k3/8/8/8/8/8/8/2KR4 b - - 1 1");
}

TEST(MirroredPositions, ShareOneCanonicalPositionUnlessTheRulesTellThemApart) {
  const auto canonical = [](const std::string& rule_set, const std::string& fen) {
    return At(rule_set, fen).Canonical().first.Fen();
  };
  const std::string fen = "4k3/8/8/8/8/8/P7/R3K3 w - - 3 1";
  const std::string flipped = "r3k3/p7/8/8/8/8/8/4K3 b - - 3 1";
  EXPECT_EQ(canonical("chess", fen), canonical("chess", flipped));
  EXPECT_EQ(canonical("chess", fen), canonical("chess", "3k4/8/8/8/8/8/7P/3K3R w - - 3 70"));
  EXPECT_NE(canonical("chess", fen), canonical("chess", "4k3/8/8/8/8/8/P7/R3K3 w - - 4 1"));
  for (const char* rule_set : {"marseillais", "balanced", "delay"})
    EXPECT_NE(canonical(rule_set, fen), canonical(rule_set, flipped));
}

TEST(History, IsKeptOnlyIfItCanLeadToARepetition) {
  EXPECT_TRUE(At("chess", "", "e2e4 g8f6 g1f3").WithoutIdleHistory().history().empty());
  EXPECT_EQ(At("chess", "", "e2e4 g8f6 g1f3 f6g8 f3g1").WithoutIdleHistory().history().size(), 4);
}

TEST(Betza, ANightriderIsBlockedOnlyWhereItLands) {
  const Movement rider = Movement::Parse("NN").value();
  const auto squares = [](const char* text) { return ParseSquares(text).value(); };
  EXPECT_EQ(rider.Attacks(MakeSquare(0, 0), squares("b2c5")), squares("b3c5c2e3g4"));
  EXPECT_EQ(rider.Attacks(MakeSquare(7, 7), squares("f7")), squares("f7g6f4e2"));
}

TEST(Betza, ValueFollowsMobilityAndFitsTheOrthodoxPieces) {
  const auto value = [](const char* text) { return Movement::Parse(text)->value(); };
  for (PieceType type : kMinorsAndMajors) {
    EXPECT_NEAR(Movement::Orthodox(type).value(), OrthodoxArmy::PieceValue(type),
                OrthodoxArmy::PieceValue(type) / 10.0);
  }
  EXPECT_LT(value("R4"), value("R"));
  EXPECT_LT(value("R"), value("BN"));
  EXPECT_LT(value("BN"), value("RN"));
  EXPECT_LT(value("G"), value("K"));
}

}  // namespace
}  // namespace tabiya
