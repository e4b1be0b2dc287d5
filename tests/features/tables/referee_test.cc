#include "features/tables/referee.h"

#include "absl/strings/match.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

constexpr const char* kTableTimes = " choosing_milliseconds: 100 clock { milliseconds: 1000 ";

class RefereeTest : public testing::Test {
 protected:
  void Seat(const std::string& clock = "") {
    table_ = Must(NewTable(
        Parsed<v1::TableSettings>(absl::StrCat("seats {} seats {}", kTableTimes, clock, "}")), 1));
  }
  absl::Status Do(int seat, const std::string& action, int64_t now = 0) {
    PassTime(table_, now);
    return Apply(table_, seat, Parsed<v1::TableAction>(action), now);
  }
  void BothPropose(const std::string& clock = "", const std::string& fen = "startpos") {
    Seat(clock);
    for (const int seat : {0, 1}) Must(Do(seat, "propose: '" + fen + "'"));
  }
  // Each seat is then White on the board of its own proposal.
  void BothChoose() {
    for (const int seat : {0, 1}) Must(Do(seat, "choose: COLOUR_BLACK"));
  }
  std::string Reason(int board) const { return table_.boards(board).game().reason(); }

  v1::Table table_;
};

TEST_F(RefereeTest, ProposalsAndChoicesAreHiddenUntilBothAreIn) {
  Seat();
  Must(Do(0, "propose: 'startpos'"));
  EXPECT_EQ(SeenFrom(table_, 1).boards(0).fen(), "");
  EXPECT_NE(SeenFrom(table_, 0).boards(0).fen(), "");
  EXPECT_FALSE(Do(0, "propose: 'startpos'").ok());
  EXPECT_FALSE(Do(1, "choose: COLOUR_WHITE").ok());
  Must(Do(1, "propose: 'startpos'"));
  EXPECT_NE(SeenFrom(table_, 1).boards(0).fen(), "");

  Must(Do(1, "choose: COLOUR_WHITE"));
  EXPECT_FALSE(Do(1, "choose: COLOUR_BLACK").ok());
  EXPECT_EQ(SeenFrom(table_, 0).boards(0).chooser_takes(), v1::COLOUR_UNSPECIFIED);
  Must(Do(0, "choose: COLOUR_WHITE"));
  EXPECT_EQ(SeenFrom(table_, 0).boards(0).chooser_takes(), v1::COLOUR_WHITE);
  EXPECT_EQ(SeenFrom(table_, 0).seed(), 0);
}

TEST_F(RefereeTest, WhoeverFailsToChooseLosesThatBoardAndPlaysTheOther) {
  BothPropose();
  Must(Do(0, "choose: COLOUR_WHITE", 100));
  EXPECT_FALSE(Do(1, "choose: COLOUR_WHITE", 101).ok());
  EXPECT_EQ(Reason(0), "no_choice");
  EXPECT_EQ(table_.totals(0), 1);
  EXPECT_EQ(table_.totals(1), 0);
  Must(Do(0, "board: 1 step: 'e2e4'", 400));
  EXPECT_EQ(table_.boards(1).milliseconds(0), 700);
}

TEST_F(RefereeTest, AnEngineMayChooseLateAndAPersonMayNot) {
  table_ = Must(NewTable(Parsed<v1::TableSettings>(
                             absl::StrCat("seats {} seats { engine_nodes: 9 }", kTableTimes, "}")),
                         1));
  for (const int seat : {0, 1}) Must(Do(seat, "propose: 'startpos'"));
  EXPECT_FALSE(Do(0, "choose: COLOUR_WHITE", 500).ok());
  Must(Do(1, "choose: COLOUR_WHITE", 500));
  PassTime(table_, 500);
  EXPECT_EQ(Reason(0), "");
  EXPECT_EQ(Reason(1), "no_choice");
}

TEST_F(RefereeTest, IncrementIsAddedAndDelayOnlyGivesBack) {
  for (const auto& [clock, left] : {std::pair("increment_milliseconds: 300", 1100),
                                    std::pair("delay_milliseconds: 300", 1000)}) {
    BothPropose(clock);
    BothChoose();
    Must(Do(0, "step: 'e2e4'", 200));
    EXPECT_EQ(table_.boards(0).milliseconds(0), left) << clock;
  }
}

TEST_F(RefereeTest, EachBoardHasItsOwnFlagAndABareKingCannotWinOnTime) {
  BothPropose("", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
  BothChoose();
  Must(Do(0, "step: 'e2e4'", 600));
  PassTime(table_, 1001);
  EXPECT_EQ(Reason(0), "");
  EXPECT_EQ(Reason(1), "time_forfeit");
  EXPECT_EQ(table_.totals(0), 0.5);
  EXPECT_FALSE(Do(1, "steps_seen: 1 step: 'e8e7'", 1601).ok());
  EXPECT_EQ(table_.phase(), v1::Table::PHASE_OVER);
  EXPECT_EQ(table_.totals(0), 1.5);
  EXPECT_EQ(table_.totals(1), 0.5);
}

TEST_F(RefereeTest, RefusedActionChangesNothing) {
  BothPropose();
  BothChoose();
  const std::string before = table_.DebugString();
  for (const char* action : {"step: 'e2e5'", "board: 1 step: 'e2e4'", "steps_seen: 1 resign: true",
                             "board: 2 resign: true", ""}) {
    EXPECT_FALSE(Do(0, action).ok()) << action;
    EXPECT_EQ(table_.DebugString(), before) << action;
  }
}

TEST_F(RefereeTest, MovingDeclinesADraw) {
  BothPropose();
  BothChoose();
  Must(Do(1, "draw: true"));
  Must(Do(0, "step: 'e2e4'"));
  Must(Do(0, "steps_seen: 1 draw: true"));
  EXPECT_EQ(Reason(0), "");
  Must(Do(1, "steps_seen: 1 draw: true"));
  EXPECT_EQ(Reason(0), "agreement");
}

TEST_F(RefereeTest, StalemateIsADrawBeforeAnyMove) {
  BothPropose("", "7k/5Q2/8/8/8/8/8/K7 b - - 0 1");
  BothChoose();
  EXPECT_EQ(table_.phase(), v1::Table::PHASE_OVER);
  EXPECT_EQ(table_.totals(0), 1);
}

using TablesTest = ProtocolTest;

TEST_F(TablesTest, EngineProposesOnlyWhatThePolicyAllows) {
  const auto create = [&](int men) {
    return Say<v1::TableSettings, v1::Invitations>(
        "Tables/Create", absl::StrCat("seats {} seats { engine_nodes: 10 }", kTableTimes,
                                      "} policy: 'material.max_men = ", men, "'"));
  };
  EXPECT_TRUE(absl::StrContains(create(2).status().message(), "bars every proposal"));
  const v1::Invitations invitations = Must(create(32));
  EXPECT_EQ(invitations.tokens(1), "");
  EXPECT_TRUE(
      Must(Say<v1::ListTokensRequest, v1::TokenList>("Cluster/ListTokens", "")).tokens().empty());
}

}  // namespace
}  // namespace tabiya
