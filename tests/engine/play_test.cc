
#include "absl/strings/match.h"
#include "engine/play/game.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

GameSettings Quick(uint64_t seed, int max_turns = 1000) {
  const Player player{.nodes = 300, .diversity = 12};
  return {.players = {player, player}, .seed = seed, .max_turns = max_turns};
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
  const PlayedGame game = PlayGame(start, Quick(1));
  EXPECT_TRUE(PlayGame(start, Quick(1)) == game);
  EXPECT_FALSE(PlayGame(start, Quick(2)).steps == game.steps);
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
    late += start.Text(PlayGame(start, settings).steps.at(1)) == "+3" ? 1 : 0;
  }
  EXPECT_NEAR(late, kGames / 4.0, 70);
}

TEST(Game, ALimitAndAnAdjudicationAreEndingsOfTheirOwn) {
  const PlayedGame cut = PlayGame(At("marseillais"), Quick(1, 5));
  EXPECT_EQ(cut.reason, kLengthLimit);
  EXPECT_EQ(cut.turns, 5);

  const Position lopsided = At("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq -");
  GameSettings settings = Quick(1);
  EXPECT_EQ(PlayGame(lopsided, settings).reason, "checkmate");
  settings.adjudication = {.steps = 4, .win_score = 1000, .draw_score = 200, .draw_turn = 6};
  const PlayedGame won = PlayGame(lopsided, settings);
  EXPECT_EQ(std::tuple(won.reason, won.white_points, won.turns),
            std::tuple(std::string(kAdjudicatedWin), 0, 4));
  EXPECT_EQ(PlayGame(At("chess"), settings).reason, kAdjudicatedDraw);
}

}  // namespace
}  // namespace tabiya
