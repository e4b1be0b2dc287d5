#include "features/tables/referee.h"

#include "absl/strings/match.h"
#include "features/tables/output.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

constexpr const char* kTableTimes = " choosing_milliseconds: 100 clock { milliseconds: 1000 ";

class RefereeTest : public testing::Test {
 protected:
  void Open(const std::string& settings) {
    table_ = Must(NewTable(Parsed<v1::TableSettings>(settings), 1));
    for (const int seat : {0, 1}) Must(TakeSeat(table_, seat, "key", 0));
  }
  void Seat(const std::string& clock = "") {
    Open(absl::StrCat("seats {} seats {}", kTableTimes, clock, "} ", terms_));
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

  std::string terms_;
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
  Open(absl::StrCat("seats {} seats { engine_nodes: 9 }", kTableTimes, "}"));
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
  for (const char* action : {"step: 'e2e5'", "board: 1 step: 'e2e4'", "steps_seen: 1 draw: true",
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

TEST_F(RefereeTest, AResignationCountsThoughTheOpponentHasJustMoved) {
  BothPropose();
  BothChoose();
  Must(Do(0, "step: 'e2e4'"));
  Must(Do(1, "resign: true"));
  EXPECT_EQ(Reason(0), "resignation");
}

TEST_F(RefereeTest, ASpectatorSeesNoSecret) {
  Seat();
  Must(Do(0, "propose: 'startpos'"));
  EXPECT_EQ(SeenFrom(table_, kSpectator).boards(0).fen(), "");
  Must(Do(1, "propose: 'startpos'"));
  Must(Do(1, "choose: COLOUR_WHITE"));
  EXPECT_EQ(SeenFrom(table_, kSpectator).boards(0).chooser_takes(), v1::COLOUR_UNSPECIFIED);
}

TEST_F(RefereeTest, ProposalsThatWereSealedBeforehandWaitForBothPlayers) {
  table_ = Must(NewTable(
      Parsed<v1::TableSettings>(absl::StrCat(
          "seats { proposal: 'startpos' } seats { proposal: '4k3/8/8/8/8/8/7R/4K3 w - -' }",
          kTableTimes, "}")),
      1));
  Must(TakeSeat(table_, 0, "one", 0));
  EXPECT_FALSE(absl::StrContains(SeenFrom(table_, 0).DebugString(), "7R"));
  Must(TakeSeat(table_, 1, "other", 5000));
  EXPECT_EQ(table_.choosing_ends(), 5100);
  EXPECT_TRUE(absl::StrContains(SeenFrom(table_, 0).boards(1).fen(), "7R"));
}

TEST_F(RefereeTest, AnOutageIsOnNobodysClock) {
  BothPropose();
  ExcuseTime(table_, 50, 9000);
  for (const int seat : {0, 1}) Must(Do(seat, "choose: COLOUR_BLACK", 9040));
  ExcuseTime(table_, 9340, 60'000);
  Must(Do(0, "step: 'e2e4'", 60'100));
  EXPECT_EQ(table_.boards(0).milliseconds(0), 600);
}

TEST_F(RefereeTest, OddsWeightsAndBoardsInSequence) {
  terms_ = "proposer_time: 50 chooser_time: 200 chooser_weight: 1.5 in_sequence: true";
  BothPropose();
  BothChoose();
  EXPECT_EQ(table_.boards(0).milliseconds(0), 500);
  EXPECT_EQ(table_.boards(0).milliseconds(1), 2000);
  EXPECT_FALSE(Do(1, "board: 1 step: 'e2e4'").ok());
  // The second board has begun at the fall of the first flag.
  Must(Do(1, "board: 1 step: 'e2e4'", 700));
  EXPECT_EQ(table_.boards(1).milliseconds(0), 300);
  EXPECT_EQ(table_.totals(1), 1.5);
}

TEST_F(RefereeTest, ArmageddonIsBidUntilTheBidsDifferAndTheLowerWinsATie) {
  terms_ = "armageddon: true";
  Seat();
  EXPECT_FALSE(Do(0, "propose: 'startpos'").ok());
  for (const int seat : {0, 1}) Must(Do(seat, "bid: 90"));
  Must(Do(0, "bid: 80"));
  EXPECT_EQ(SeenFrom(table_, 1).bids(0), 0);
  Must(Do(1, "bid: 70"));
  for (const int seat : {0, 1}) Must(Do(seat, "propose: 'startpos'"));
  BothChoose();
  EXPECT_EQ(table_.boards(0).milliseconds(0), 800);
  EXPECT_EQ(table_.boards(0).milliseconds(1), 700);
  Must(Do(0, "resign: true"));
  Must(Do(1, "board: 1 resign: true"));
  EXPECT_EQ(SeenFrom(table_, 0).first_score(), 0);
}

TEST_F(RefereeTest, AMatchScoreIsWhitesAndThenBlacks) {
  BothPropose();
  BothChoose();
  for (const char* action : {"resign: true", "board: 1 resign: true"}) Must(Do(0, action));
  const std::string pgn = PgnOf({table_, "2026.01.02"}, "");
  EXPECT_LT(pgn.find(R"([MatchScore "0-2"])"), pgn.find(R"([White "Seat 2"])"));
  EXPECT_TRUE(
      absl::StrContains(pgn.substr(pgn.find(R"([White "Seat 2"])")), R"([MatchScore "2-0"])"));
  EXPECT_FALSE(absl::StrContains(pgn, "?"));
}

TEST_F(RefereeTest, ATurnOfSeveralStepsGetsOneIncrementAndChanceActsByItself) {
  const std::string seats = "seats {} seats {} first_takes: COLOUR_WHITE clock { milliseconds: "
                            "1000 increment_milliseconds: 500 } ";
  Open(seats + "rule_set: 'marseillais'");
  Must(Do(0, "step: 'e2e4'"));
  Must(Do(1, "steps_seen: 1 step: 'e7e5'", 100));
  EXPECT_EQ(table_.boards(0).milliseconds(1), 900);
  Must(Do(1, "steps_seen: 2 step: 'd7d5'", 300));
  EXPECT_EQ(table_.boards(0).milliseconds(1), 1200);
  Open(seats + "rule_set: 'delay'");
  Must(Do(0, "step: 'e2e4'"));
  EXPECT_TRUE(table_.boards(0).game().steps().starts_with("e2e4 +"));
  EXPECT_EQ(table_.boards(0).to_move(), v1::COLOUR_BLACK);
  Open(seats + "rule_set: 'antiprechess'");
  Must(Do(0, "step: 'demand'"));
  EXPECT_FALSE(Do(0, "steps_seen: 1 step: 'K@e1'").ok());
  Must(Do(1, "steps_seen: 1 step: 'K@a1'"));
}

class TablesTest : public ProtocolTest {
 protected:
  TablesTest() : ProtocolTest({.listen = "127.0.0.1:0"}) {}
};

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

TEST_F(TablesTest, AnEventsSpectatorsSeeItsTablesAndNoProposalAndCannotAct) {
  const auto save = [&](const std::string& name) {
    return Must(Say<v1::Event, v1::Event>(
        "Tables/SaveEvent", absl::StrCat("name: '", name, "' settings {", kTableTimes,
                                         "} policy: 'tournament' } proposals { player: 'A' fen: "
                                         "'4k3/8/8/8/8/8/7R/4K3 w - -' }")));
  };
  const auto create = [&](int event, const std::string& seat) {
    return Say<v1::TableSettings, v1::Invitations>(
        "Tables/Create",
        absl::StrCat("event: ", event, " seats {} seats {", seat, "}", kTableTimes, "}"));
  };
  EXPECT_FALSE(save("Open").proposals(0).breaches().empty());
  save("Other");
  EXPECT_TRUE(absl::StrContains(
      create(1, "proposal: '4k3/8/8/8/8/8/7R/4K3 w - -'").status().message(), "policy"));
  Must(create(1, "proposal: 'startpos'"));
  Must(create(2, ""));
  CallWith(Must(Say<v1::InviteRequest, v1::Invitations>("Tables/Invite", "event: 1"))
               .spectators_token());
  const auto list =
      Must(Say<v1::ListTablesRequest, v1::TableList>("Tables/List", "event: 2 with_exports: true"));
  EXPECT_EQ(list.event().name(), "Open");
  EXPECT_EQ(list.tables_size(), 1);
  for (const char* secret : {"7R", "pppp"})
    EXPECT_FALSE(absl::StrContains(list.DebugString(), secret));
  const auto call = [&](const char* method, const char* request) {
    return Say<v1::TableAction, v1::Table>(method, request);
  };
  EXPECT_EQ(Must(call("Tables/Get", "table: 1")).boards(1).fen(), "");
  EXPECT_TRUE(absl::IsNotFound(call("Tables/Get", "table: 2").status()));
  EXPECT_TRUE(
      absl::IsPermissionDenied(call("Tables/Act", "table: 1 propose: 'startpos'").status()));
}

}  // namespace
}  // namespace tabiya
