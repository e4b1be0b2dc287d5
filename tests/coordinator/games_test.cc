#include "features/games/kind/games.h"

#include "base/random.h"
#include "stats/score_interval.h"
#include "tests/support/eventually.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

using GamesTest = ProtocolTest;

TEST_F(GamesTest, OnlyAGameThatReplaysAsReportedIsAccepted) {
  std::vector<v1::SubmitRequest> messages(2);
  v1::SelfPlay& spec = *messages[0].mutable_spec()->mutable_selfplay();
  spec.set_games(4);
  spec.mutable_settings()->mutable_white()->set_nodes(100);
  spec.mutable_settings()->mutable_black()->set_nodes(100);
  messages[1].set_end(true);
  const int64_t run = Must(Submit(messages)).run().run();
  const int64_t worker = Join();

  v1::ReportRequest report = ResultsOf(worker, Lease(worker, 4));
  const auto game = [&](int i) {
    return report.mutable_results(i)->mutable_result()->mutable_game();
  };
  game(1)->set_white_points(game(1)->white_points() == 0 ? 10 : 0);
  game(2)->mutable_steps()->replace(0, 4, "e2e5");
  game(3)->mutable_steps()->resize(4);
  game(3)->mutable_scores()->Truncate(1);
  EXPECT_EQ(Report(report), Verdicts({kAccepted, kFailed, kFailed, kFailed}));
  EXPECT_EQ(Sql("SELECT count(*) FROM games"), "1");
  EXPECT_EQ(Drain(worker), 3);
  EXPECT_EQ(Get(run).state(), v1::Run::STATE_DONE);
}

class GameListTest : public GamesTest {
 protected:
  v1::GameList Played(const char* spec) {
    const int64_t run = Must(Submit({Parsed<v1::SubmitRequest>(absl::StrCat("spec {", spec, "}")),
                                     Parsed<v1::SubmitRequest>("end: true")}))
                            .run()
                            .run();
    const int64_t worker = Join();
    EXPECT_TRUE(Eventually([&] { return Drain(worker), Get(run).state() == v1::Run::STATE_DONE; }));
    return Must(
        Say<v1::ListGamesRequest, v1::GameList>("Runs/ListGames", absl::StrCat("run: ", run)));
  }
};

TEST_F(GameListTest, AListNamesThePlayersAsTheySat) {
  for (const char* spec :
       {"match { games: 2 settings { white { nodes: 20 } black { nodes: 10 } max_turns: 4 } }",
        "study { name: 'x' max_turns: 4 duel { name: 'y' nodes: 10 first_nodes: 20 games: 2 } }"}) {
    const v1::GameList list = Played(spec);
    ASSERT_EQ(list.entries_size(), 2) << spec;
    for (const int game : {0, 1}) {
      EXPECT_EQ(list.entries(game).game().swapped(), game == 1) << spec;
      EXPECT_EQ(list.entries(game).white().nodes(), game == 0 ? 20 : 10) << spec;
    }
  }
}

TEST_F(GameListTest, AStudysGamesAreListedInTheOrderOfItsExport) {
  const v1::GameList list =
      Played("study { name: 'x' max_turns: 4 main { rule_sets: 'chess' nodes: 10 games: 16 } }");
  ASSERT_GE(list.entries_size(), 16);
  for (int game = 0; game < 16; ++game)
    EXPECT_EQ(list.entries(game).game().seed(), SeedOfGame(0, game)) << game;
}

TEST(ScoreInterval, CoversTheTrueScoreAsOftenAsItSays) {
  struct Game {
    std::vector<int> equally_likely_points;
    double score;
  };
  constexpr int kTrials = 4000;
  Random random(1);
  for (const Game& game :
       {Game{{0, 10}, 0.5}, Game{{0, 5, 5, 10, 10}, 0.6},
        Game{{5, 5, 5, 5, 5, 5, 5, 5, 5, 10}, 0.55}, Game{{1, 5, 8, 9, 10}, 0.66}}) {
    for (int games : {20, 200, 1000}) {
      int covered = 0;
      for (int trial = 0; trial < kTrials; ++trial) {
        ResultCounts counts{};
        for (int i = 0; i < games; ++i)
          ++counts[game.equally_likely_points[random.Below(game.equally_likely_points.size())]];
        const ScoreEstimate estimate = EstimateScore(counts);
        covered += estimate.low <= game.score && game.score <= estimate.high ? 1 : 0;
      }
      EXPECT_GT(covered, 0.935 * kTrials) << game.score << " over " << games;
      if (games == 1000) EXPECT_LT(covered, 0.97 * kTrials) << game.score;
    }
  }
}

TEST(ScoreInterval, HasWidthWhenEveryGameIsDrawn) {
  ResultCounts counts{};
  counts[kDrawPoints] = 10;
  EXPECT_EQ(EstimateScore(counts).mean, 0.5);
  EXPECT_GT(EstimateScore(counts).high, 0.6);
}

}  // namespace
}  // namespace tabiya
