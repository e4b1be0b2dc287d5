#include <regex>

#include "base/random.h"
#include "engine/notation/pgn_writer.h"
#include "tests/support/command.h"

namespace tabiya {
namespace {

using nlohmann::json;

class TheoryTest : public CommandTest {
 protected:
  TheoryTest() {
    Run({"book", "grow", "mine", "--variant", "chessplus", "--positions", "20", "--nodes", "200",
         "--games", "0"});
  }

  // Random entries. A side whose king enters on turn 1 scores 20 points more, unless the results
  // are shuffled among the games.
  std::string SyntheticGames(const std::string& name, bool shuffled) const {
    Random random(7);
    const Position start = Must(Position::FromFen(Must(RuleSet::Parse("chessplus")), ""));
    std::vector<PgnRecord> games(1500);
    for (PgnRecord& game : games) {
      Position position = start;
      while (position.history().size() < 16 && !position.Ending()) {
        std::vector<Step> steps = position.Steps();
        std::stable_partition(steps.begin(), steps.end(), std::mem_fn(&Step::IsFromHand));
        const size_t entries = std::ranges::count_if(steps, &Step::IsFromHand);
        position.Play(steps[random.Below(entries > 0 ? entries : steps.size())]);
      }
      const std::vector<Step>& steps = game.line.steps = position.history();
      const int chance = 55 + 20 * ((steps[0].piece() == kKing) - (steps[1].piece() == kKing));
      game.result = static_cast<int>(random.Below(100)) < chance ? "1-0" : "0-1";
    }
    for (size_t i = games.size() - 1; shuffled && i > 0; --i)
      std::swap(games[i].result, games[random.Below(i + 1)].result);
    std::string text;
    for (const PgnRecord& game : games) text += FormatPgn(start, game);
    return scratch_.Write(name, text);
  }

  const Arguments theory_ = {"book", "theory", "mine"};
};

TEST_F(TheoryTest, FindsAPlantedEffectAndNoneOnceResultsAreShuffled) {
  const std::string planted = SyntheticGames("<b>planted|.pgn", false);
  const std::vector<json> findings = Json(theory_ + Arguments{"--pgn", planted});
  const json& king = findings.at(0);
  ASSERT_EQ(king["name"], "king-turn-1");
  EXPECT_EQ(king["evidence"], true);
  EXPECT_TRUE(king["interval"][0] < 0.2 && king["interval"][1] > 0.2) << king;
  EXPECT_TRUE(Holds(Run(theory_ + Arguments{"--pgn", planted}).out,
                    "- Entering the king on turn 1 goes with +"));
  const std::string page = Run(theory_ + Arguments{"--pgn", planted, "--format", "html"}).out;
  EXPECT_TRUE(Holds(page, "&lt;b&gt;planted"));
  EXPECT_FALSE(Holds(page, "<b>"));

  const std::string report =
      Run(theory_ + Arguments{"--pgn", SyntheticGames("shuffled.pgn", true)}).out;
  EXPECT_TRUE(Holds(report, "give no guideline"));
  EXPECT_FALSE(Holds(report, "goes with"));
}

TEST_F(TheoryTest, PlaysItsOwnGamesAndExperimentsAndSaysWhenTheyShowNothing) {
  const Arguments small =
      theory_ + Arguments{"--games", "10", "--experiment-games", "2", "--nodes", "30"};
  const std::string report = Run(small).out;
  for (const char* part :
       {"Black's best answers", "No evidence on whether to enter the king on turn 1 or 2",
        "loses because its king cannot enter", "How many set-ups", "30 nodes a step"})
    EXPECT_TRUE(Holds(report, part));
  EXPECT_EQ(Sql("SELECT count(*) FROM games"), "30");
  EXPECT_EQ(Run(small).out, report);
}

TEST_F(TheoryTest, OpensWithAdviceAndHasSetUpsTrapsAndModelGamesBeforeItsTables) {
  const std::string book = TABIYA_SOURCE_DIR "/books/chessplus.book";
  const std::string report =
      Run({"book", "theory", book, "--games", "40", "--experiment-games", "0", "--nodes", "300"})
          .out;
  size_t at = 0;
  for (const char* part :
       {"**Enter the king by turn", "As Black, answer ", "On your king's wing: K@", "## Set-ups",
        "### Trap 1:", "### Trap 10:", " wins with the ", "## Appendix", "| entry |"}) {
    at = report.find(part, at);
    ASSERT_NE(at, std::string::npos) << part << report;
  }
  EXPECT_GT(report.find("| --- |"), report.find("## Appendix"));

  // Each trap has the value that a search of its own gives.
  const std::regex trap(R"(After ([^\n]+)\?\n[^*]+\*\*[^(]+\(([\d.]+)%\))");
  const std::string traps =
      report.substr(0, report.find("## Model games")).substr(report.find("## Traps"));
  std::set<bool> colours;
  int checked = 0;
  for (auto found = std::sregex_iterator(traps.begin(), traps.end(), trap);
       found != std::sregex_iterator(); ++found, ++checked) {
    const json deep =
        Json({"evaluate", "--variant", "chessplus", "--moves", (*found)[1], "--nodes", "37500"})
            .at(0);
    EXPECT_NEAR(100 * deep["white_score"].get<double>(), std::stod((*found)[2]), 0.06)
        << (*found)[1];
    colours.insert(deep["white_score"] > 0.5);
  }
  EXPECT_EQ(checked, 10);
  EXPECT_EQ(colours.size(), 2);
}

TEST_F(TheoryTest, IsOneRunThatCanBeDetachedAndOutlivesItsBook) {
  const Arguments small =
      theory_ + Arguments{"--games", "4", "--experiment-games", "2", "--nodes", "30"};
  const json queued = Json(small + Arguments{"--detach"}).at(0);
  EXPECT_EQ(queued["kind"], "theory");
  // The games, the model games and the traps: the run must wait for each.
  EXPECT_EQ(queued["total"], 24 + 1 + 1);
  Run({"runs", "wait", "2"});
  const std::vector<json> effects = Json(small);
  EXPECT_EQ(Json({"runs", "list"}).size(), 3);
  Run({"book", "delete", "mine", "--force"});
  EXPECT_EQ(Json({"export", "2"}), effects);
  EXPECT_TRUE(Holds(Run({"export", "2", "--format", "html"}).out, "Black's best answers"));
}

TEST_F(TheoryTest, TheNamesOfFilesAreNotReadAsMarkup) {
  const std::string name = "<script>|*a* [x](y) `b` {{x}}\n# c";
  const std::string book =
      scratch_.Write(name + ".book", Run({"book", "export", "mine", "--format", "book"}).out);
  const Arguments theory = {"book", "theory", book, "--pgn",
                            scratch_.Write(name + ".pgn", "1. K@g1 K@g8 1-0\n")};
  const std::string page = Run(theory + Arguments{"--format", "html"}).out;
  const std::string markdown = Run(theory).out;
  for (const std::string end : {".book, with", ".pgn. Only"}) {
    EXPECT_TRUE(Holds(page, "&lt;script&gt;|*a* [x](y) `b` {{x}} # c" + end));
    EXPECT_TRUE(Holds(markdown, R"(\<script\>\|\*a\* \[x\](y) \`b\` {{x}} \# c)" + end));
  }
  for (const char* tag : {"<script", "<em>", "<a "}) EXPECT_FALSE(Holds(page, tag)) << tag;
  for (const char* picture : {R"(<figure class="board"><svg)", R"(<table class="heat">)"})
    EXPECT_TRUE(Holds(page, picture));
}

TEST_F(TheoryTest, NamesTheGamesThatItCannotUse) {
  const std::string file = scratch_.Write("club.pgn", "1. K@g1 K@g8 1-0\n\n1. K@b1 *\n");
  EXPECT_TRUE(Holds(Run(theory_ + Arguments{"--pgn", file}, "", 1).err,
                    "club.pgn:3: the game has no result"));
}

}  // namespace
}  // namespace tabiya
