#include <thread>

#include "absl/strings/match.h"
#include "engine/play/game.h"
#include "engine/rules/flag_fall.h"
#include "engine/rules/visit.h"
#include "engine/search/time_management.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

GameSettings Quick(uint64_t seed, int max_turns = 1000) {
  const Player player{.nodes = 300, .diversity = 12};
  return {.players = {player, player}, .seed = seed, .max_turns = max_turns};
}

PlayedGame Played(const Position& start, const GameSettings& settings) {
  OwnEngine white(64);
  OwnEngine black(64);
  return PlayGame(start, settings, {&white, &black}).value();
}

std::vector<std::string> TextsOf(const Position& start, const PlayedGame& game) {
  std::vector<std::string> texts;
  texts.reserve(game.steps.size());
  for (Step step : game.steps) texts.push_back(start.Text(step));
  return texts;
}

class Play : public testing::TestWithParam<std::string> {};

TEST_P(Play, TheSeedDecidesTheGameAndItsReplayAgrees) {
  const Position start = At(GetParam());
  const PlayedGame game = Played(start, Quick(1));
  EXPECT_TRUE(Played(start, Quick(1)) == game);
  EXPECT_FALSE(Played(start, Quick(2)).steps == game.steps);
  EXPECT_TRUE(ReplayGame(start, Quick(1), TextsOf(start, game), game.scores).value() == game);
}

INSTANTIATE_TEST_SUITE_P(RuleSets, Play, testing::ValuesIn(EveryRuleSet()), TestNameOf);

TEST(Replay, RefusesAGameThatCouldNotHaveBeenPlayed) {
  const auto complaint = [](const std::string& rule_set, const std::vector<std::string>& steps) {
    return std::string(
        ReplayGame(At(rule_set), Quick(1, 4), steps, std::vector<Score>(steps.size()))
            .status()
            .message());
  };
  EXPECT_EQ(complaint("chess", {"f2f3", "e7e5", "g2g4", "d8h4"}), "");
  EXPECT_EQ(complaint("chess", {"f2f3"}), "the game stops before its end");
  EXPECT_TRUE(absl::StrContains(complaint("chess", {"e2e5"}), "not legal"));
  EXPECT_TRUE(absl::StrContains(complaint("chess", {"a2a3", "a7a6", "b2b3", "b7b6", "c2c3"}),
                                "after its end"));
  int loaded = 0;
  for (const char* delay : {"+0", "+1", "+2", "+3"})
    loaded += absl::StrContains(complaint("delay", {"e2e4", delay}), "chance did not") ? 1 : 0;
  EXPECT_EQ(loaded, 3);
}

TEST(Game, ChanceFollowsTheDie) {
  const Position start = At("delay:delays=die,die=0/0/0/3");
  int late = 0;
  constexpr int kGames = 2000;
  for (int seed = 0; seed < kGames; ++seed) {
    GameSettings settings = Quick(seed, 1);
    settings.players[kWhite].nodes = 1;
    late += start.Text(Played(start, settings).steps.at(1)) == "+3" ? 1 : 0;
  }
  EXPECT_NEAR(late, kGames / 4.0, 70);
}

TEST(Game, ALimitAndAnAdjudicationAreEndingsOfTheirOwn) {
  const PlayedGame cut = Played(At("marseillais"), Quick(1, 5));
  EXPECT_EQ(cut.reason, kLengthLimit);
  EXPECT_EQ(cut.turns, 5);

  const Position lopsided = At("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq -");
  GameSettings settings = Quick(1);
  EXPECT_EQ(Played(lopsided, settings).reason, "checkmate");
  settings.adjudication = {.steps = 4, .win_score = 1000, .draw_score = 200, .draw_turn = 6};
  const PlayedGame won = Played(lopsided, settings);
  EXPECT_EQ(std::tuple(won.reason, won.white_points, won.turns),
            std::tuple(std::string(kAdjudicatedWin), 0, 4));
  EXPECT_EQ(Played(At("chess"), settings).reason, kAdjudicatedDraw);
}

TEST(Game, TheOpeningDependsOnTheSeedAndNotOnThePlayers) {
  const auto first_steps = [](uint64_t seed, uint64_t nodes) {
    GameSettings settings = Quick(seed, 6);
    settings.opening = {.turns = 6, .diversity = 50};
    settings.players[kWhite].nodes = nodes;
    return Played(At("chessplus"), settings).steps;
  };
  EXPECT_TRUE(first_steps(1, 1) == first_steps(1, 5000));
  EXPECT_FALSE(first_steps(1, 1) == first_steps(2, 1));
}

TEST(Clock, AnIncrementAlwaysComesAndADelayOnlyGivesBackWhatWasUsed) {
  using std::chrono::milliseconds;
  const auto left_after = [](TimeControl control, int used) {
    Clock clock(control);
    EXPECT_TRUE(clock.Spend(milliseconds(used)));
    clock.Press();
    return clock.Reading().left.count();
  };
  EXPECT_EQ(left_after({.base = milliseconds(1000), .increment = milliseconds(100)}, 30), 1070);
  EXPECT_EQ(left_after({.base = milliseconds(1000), .delay = milliseconds(100)}, 30), 1000);
  EXPECT_EQ(left_after({.base = milliseconds(1000), .delay = milliseconds(100)}, 300), 800);
  EXPECT_FALSE(
      Clock({.base = milliseconds(10), .increment = milliseconds(100)}).Spend(milliseconds(11)));
}

TEST(Clock, AFallenFlagLosesAndOnlyAPlayerWithAClockCanHaveOne) {
  struct Sleeper : OwnEngine {
    using OwnEngine::OwnEngine;
    absl::StatusOr<SearchResult> Search(const Position& position,
                                        const SearchRequest& request) override {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      return OwnEngine::Search(position, request);
    }
  };
  GameSettings settings = Quick(1);
  settings.players[kBlack].clock = {.base = std::chrono::milliseconds(1)};
  OwnEngine white(64);
  Sleeper black(64);
  const PlayedGame game = PlayGame(At("chess"), settings, {&white, &black}).value();
  EXPECT_EQ(std::tuple(game.reason, game.white_points, game.turns),
            std::tuple(std::string(kTimeForfeit), 10, 1));
  EXPECT_TRUE(ReplayGame(At("chess"), settings, TextsOf(At("chess"), game), game.scores).value() ==
              game);
  EXPECT_FALSE(ReplayGame(At("chess"), settings, {}, {}).ok());
}

TEST(Clock, AFlagFallIsADrawIfTheOpponentCannotWin) {
  const auto points = [](const char* rule_set, const std::string& board) {
    return PointsAtFlagFall(At(rule_set, board + " w - - 0 60"), kWhite);
  };
  for (const char* drawn :
       {"4k3/8/8/8/8/8/8/Q3K3", "4kn2/8/8/8/8/8/8/Q3K3", "4kb2/8/8/8/8/8/8/R3K3",
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3", "7k/8/8/8/8/8/1q6/K5R1"})
    EXPECT_EQ(points("chess", drawn), kDrawPoints) << drawn;
  for (const char* lost :
       {"4kn2/8/8/8/8/8/8/R3K3", "4kb2/8/8/8/8/8/P7/4K3", "4k3/p7/8/8/8/8/8/4K3"})
    EXPECT_EQ(points("chess", lost), 0) << lost;
  EXPECT_EQ(points("delay", "4k3/8/8/8/8/8/8/Q3K3"), 0);
  EXPECT_EQ(points("chess:stalemate=win", "4k3/8/8/8/8/8/P7/4K3"), 0);
}

TEST(Clock, AnOverheadIsKeptBackForEachMoveThatTheIncrementDoesNotPayFor) {
  using std::chrono::milliseconds;
  const TimeLeft clock =
      LessOverhead({milliseconds(10'000), milliseconds(30)}, 5, milliseconds(100));
  EXPECT_EQ(clock.left, milliseconds(10'000 - 100 - 5 * 70));
  EXPECT_EQ(clock.increment, milliseconds(0));
}

TEST(Clock, NoStepsHardLimitExceedsTheTimeLeft) {
  for (int left : {1, 5, 20, 100, 60'000}) {
    for (int increment : {0, 20, 10'000}) {
      const TimeLeft clock{std::chrono::milliseconds(left), std::chrono::milliseconds(increment)};
      for (int turns_to_go : {0, 1, 40}) {
        for (int percent : {25, 100, 150})
          EXPECT_LT(AllocateTime(clock, turns_to_go, percent).hard, clock.left);
      }
    }
  }
}

TEST(Clock, MarseillaisSpendsATurnsTimeOnItsFirstMove) {
  const auto soft_limit = [](const std::string& variant, const std::string& steps) {
    return VisitGame(At(variant, "", steps), [](const auto& game, const auto& states) {
      const TimeLeft clock{std::chrono::seconds(60), std::chrono::seconds(1)};
      return AllocateTime(clock, 0, game.TimePercent(states.back())).soft;
    });
  };
  const auto in_chess = soft_limit("chess", "e2e4");
  EXPECT_GT(soft_limit("marseillais", "e2e4"), in_chess);
  EXPECT_LT(soft_limit("marseillais", "e2e4 e7e5"), in_chess / 2);
  EXPECT_LT(soft_limit("balanced", "e2e4"), in_chess);
}

}  // namespace
}  // namespace tabiya
