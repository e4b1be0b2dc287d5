#include "tests/support/command.h"

#include <algorithm>
#include <csignal>
#include <set>

#include "base/content_hash.h"

namespace tabiya {
namespace {

using nlohmann::json;

class StudyTest : public CommandTest {
 protected:
  Arguments Study(const std::string& text) const {
    return {"study", "run", scratch_.Write("mine.toml", text)};
  }
  static Arguments Report(const std::string& format) {
    return {"study", "report", "--format", format};
  }

  const std::string small_ = R"(
    rule_sets = ["chess", "chess960", "delay:special=*"]
    nodes = [30, "60"]
    games = [70, 8]
    luck_games = 4
    max_turns = 60
    opening_nodes = 100
    seed = 5
  )";
};

TEST_F(StudyTest, GivesWhatSelfPlayGivesAndSharesItsGames) {
  const json alone = Json({"selfplay", "--games", "70", "--nodes", "30", "--seed", "5",
                           "--opening-nodes", "100", "--max-turns", "60"})
                         .at(0);
  const json cost = Json(Study(small_) + Arguments{"--estimate"}).at(0);
  EXPECT_EQ(cost["games"], 4 * (70 + 16 + 8 + 2));
  EXPECT_NEAR(cost["detectable_difference"], 2.8 * 0.5 * std::sqrt(2.0 / 70), 1e-3);
  EXPECT_EQ(cost["stored_games"], 70);

  const std::vector<json> cells = Json(Study(small_));
  ASSERT_EQ(cells.size(), 8);
  for (const auto& [key, value] : alone.items()) {
    if (key != "run") EXPECT_EQ(cells[0][key], value) << key;
  }
  EXPECT_EQ(cells[7]["rule_set"], "delay:special=true");
  EXPECT_EQ(cells[7]["nodes"], 60);
  EXPECT_TRUE(cells[0]["trends"].contains("draw_rate"));
  EXPECT_NEAR(cells[2]["against_baseline"]["white_score"]["value"],
              double{cells[2]["white_score"]} - double{alone["white_score"]}, 2e-4);
  EXPECT_FALSE(cells[0]["measures"].contains("luck"));
  EXPECT_EQ(cells[5]["measures"]["luck"]["samples"], 4);
  EXPECT_EQ(Json(Study(small_) + Arguments{"--estimate"}).at(0)["cpu_seconds"], 0);
  EXPECT_EQ(Json({"study", "list"}).size(), 1);
}

TEST_F(StudyTest, TheCsvIsTheSameWithOtherWorkersAKilledOneAndTheRepeatFile) {
  const Arguments study = Study(small_);
  Run(study + Arguments{"--threads", "1"});
  const std::string csv = Run(Report("csv")).out;
  EXPECT_EQ(std::ranges::count(csv, '\n'), 1 + 4 * 96);

  const Arguments remote = {"--coordinator", "unix:" + scratch_ / "socket"};
  Process coordinator({"coordinator", "--listen", remote[1], "--lease", "1s", "--data",
                       BlankData(scratch_ / "other")});
  coordinator.AwaitMessage("listening on ");
  Process client(Arguments{"study", "run", scratch_.Write("repeat.toml", Run(Report("toml")).out)} +
                 remote);
  Process doomed(Arguments{"worker", "--threads", "1"} + remote);
  doomed.AwaitMessage("joined");
  const Process worker(Arguments{"worker", "--threads", "3"} + remote);
  ASSERT_TRUE(Eventually([&] {
    const std::vector<json> runs = Json(Arguments{"study", "list"} + remote);
    return !runs.empty() && runs[0]["done"] > 0;
  }));
  doomed.Signal(SIGKILL);
  ASSERT_EQ(client.Wait().status, 0) << client.err();
  EXPECT_EQ(Run(Report("csv") + remote).out, csv);
  EXPECT_EQ(Run(Report("html") + remote).out, Run(Report("html")).out);
}

TEST_F(StudyTest, GamesAreSharedAmongTheOpeningsWhichAreTheSameAtEveryBudget) {
  const std::vector<json> cells = Json(Study(R"(
    rule_sets = "chess"
    fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"
    openings = ["e4", "1. d4 d5 2. Bh6", "g1f3"]
    nodes = [20, 200]
    games = 66
    opening_nodes = 100
    opening_turns = 4
    max_turns = 40
  )"));
  const json& openings = cells.at(1)["openings"];
  ASSERT_EQ(openings.size(), 3);
  EXPECT_EQ(openings[1]["steps"], json({"d2d4", "d7d5", "c1h6"}));
  for (const json& opening : openings) {
    EXPECT_EQ(opening["games"], 22);
    EXPECT_EQ(opening["strong_games"], opening == openings[1] ? 0 : 22);
    EXPECT_LT(opening["interval"][0], opening["white_score"]);
  }
  EXPECT_NEAR(cells[1]["strong_white_score"],
              (double{openings[0]["white_score"]} + double{openings[2]["white_score"]}) / 2, 2e-4);
  EXPECT_LT(cells[1]["effective_games"], 20);
  EXPECT_EQ(Sql(R"sql(
      SELECT concat_ws('|', count(*), count(DISTINCT (game, substr(steps, 1, 24))),
                       bool_and(steps LIKE opening || ' %' AND fen LIKE '% w - - 0 1'))
      FROM tabiya.study_games WHERE run = 1 AND series = 'selfplay')sql"),
            "132|66|t");
  EXPECT_EQ(Sql("SELECT round(avg(white_score)::numeric, 4)::float FROM tabiya.study_games WHERE "
                "series = 'selfplay' AND nodes = 200"),
            absl::StrCat(double{cells[1]["white_score"]}));
  EXPECT_EQ(Sql("SELECT count(*) FROM tabiya.study_steps"),
            Sql("SELECT sum(step_count) FROM tabiya.study_games"));
  // A given step has a score of its own.
  EXPECT_TRUE(Holds(Run({"export", "1", "--format", "pgn"}).out, "2. Bh6 {[%eval -"));
  Run({"runs", "delete", "1", "--force"});
  EXPECT_EQ(Sql("SELECT count(*) FROM study_games"), "0");
}

// In two turns of Marseillais, Black often plays the same two moves in either order.
TEST_F(StudyTest, GamesWhoseOpeningsTransposeAreOneGameHereAndInSql) {
  const std::vector<json> cells = Json(Study(R"(
    nodes = 20
    games = 200
    skill_games = 0
    blunder_games = 0
    opening_nodes = 300
    max_turns = 6
    [[group]]
    rule_sets = "marseillais"
    opening_turns = 2
  )"));
  const json distinct = cells.at(0)["distinct_games"];
  EXPECT_EQ(distinct, cells[0]["measures"]["distinct.2"]["value"]);
  EXPECT_EQ(Sql("SELECT count(DISTINCT digest) FROM tabiya.study_games"), distinct.dump());
  EXPECT_GT(std::stoi(Sql("SELECT count(DISTINCT steps) FROM tabiya.study_games")), distinct);
  EXPECT_TRUE(Holds(Run(Report("markdown")).out, "In marseillais, 2 turns are varied."));
}

TEST_F(StudyTest, FirstTurnsThatMirrorOrTransposeAreOneOpening) {
  const std::vector<json> cells = Json(Study(R"(
    rule_sets = ["chessplus", "chess", "marseillais:opening=2"]
    nodes = 20
    games = 200
    skill_games = 0
    blunder_games = 0
    opening_nodes = 300
    max_turns = 2
  )"));
  const auto played = [&](const std::string& rule_set, const std::string& first_turn) {
    return std::stoi(
        Sql(absl::StrCat("SELECT count(DISTINCT ", first_turn,
                         ") FROM tabiya.study_games WHERE rule_set = '", rule_set, "'")));
  };
  const int folded =
      played("chessplus", "least(opening, translate(opening, 'abcdefgh', 'hgfedcba'))");
  EXPECT_LT(folded, played("chessplus", "opening"));
  EXPECT_EQ(cells.at(0)["openings"].size(), folded);
  EXPECT_EQ(cells.at(1)["openings"].size(), played("chess", "opening"));
  EXPECT_LT(cells.at(2)["openings"].size(), played("marseillais:opening=2", "opening"));
  int games = 0;
  for (const json& opening : cells[0]["openings"]) games += int{opening["games"]};
  EXPECT_EQ(games, 200);
}

TEST_F(StudyTest, AWeakerBudgetBlundersMore) {
  const std::vector<json> cells = Json(Study(R"(
    rule_sets = "chess"
    nodes = [2, 1000]
    games = 24
    skill_games = 0
    blunder_games = 24
    blunder_nodes = "10k"
    max_turns = 40
  )"));
  EXPECT_GT(cells.at(0)["measures"]["blunder_rate"]["interval"][0], cells.at(1)["blunder_rate"]);
  EXPECT_LT(cells[1]["blunder_rate"], 0.1);
}

TEST_F(StudyTest, AnOutsideEnginePlaysTheSameOpenings) {
  const Arguments study = Study("rule_sets = 'chess'\nnodes = 50\ngames = 6\nmax_turns = 20");
  const std::string caveat = "as fast as Tabiya's";
  EXPECT_FALSE(Holds(Run(study).err, caveat));
  EXPECT_TRUE(Holds(Run(study + Arguments{"--engine", "other", "--estimate"}).out, caveat));
  const json cell =
      Json(study + Arguments{"--engine", "other", "--uci", "other=" TABIYA_PROGRAM "-uci"}).at(0);
  EXPECT_TRUE(Holds(cell["engine"], "other@"));
  EXPECT_EQ(Sql("SELECT count(*) || '|' || count(DISTINCT (game, substr(steps, 1, 39))) FROM "
                "tabiya.study_games WHERE series = 'selfplay'"),
            "12|6");
  EXPECT_TRUE(Holds(Run({"runs", "verify", "2"}, "", 2).err, "can be recomputed"));
}

TEST_F(StudyTest, APieOffersAFirstTurnInAnyRuleSetAndTestsPawnsWhereTheyArePlaced) {
  const std::vector<json> cells = Json(Study(R"(
    nodes = 10
    opening_nodes = 10
    max_turns = 12
    pie = [{name = "chess pie", rule_set = "chess", games = 2, offers = 3, search_nodes = "2k"},
           {name = "chess pie", rule_set = "chess", games = 2, offers = 3, nodes = 20},
           {name = "delay pie", rule_set = "delay", games = 2, offers = 2},
           {name = "pawnless", rule_set = "antiprechess:pawnless=true", games = 2}]
  )"));
  ASSERT_EQ(cells.size(), 4);
  EXPECT_EQ(cells[0]["offers"].size(), 3);
  EXPECT_TRUE(Holds(cells[0]["best_offer"]["choices"][0]["fen"], " b KQkq "));
  EXPECT_NE(cells[0]["best_offer"]["offer"], "1. g4");
  EXPECT_FALSE(cells[0]["measures"].contains("king_placement"));
  EXPECT_EQ(Sql("SELECT string_agg(DISTINCT series || ' ' || left(offer, 1), ', ') FROM "
                "tabiya.study_games WHERE series IN ('pie_king', 'pie_pawn')"),
            "pie_king K, pie_pawn P");
  EXPECT_TRUE(cells[3]["measures"].contains("king_gain_over_piece"));
}

TEST_F(StudyTest, ExportedImportedAndVerifiedItGivesTheSameReport) {
  Run(Study(small_ + R"(
    group = [{rule_sets = "balanced", openings = ["e4", "d4"], nodes = 20, games = 6}]
    pie = [{name = "pie", rule_set = "chess", games = 2, offers = 2}]
    proposals = [{name = "match", positions = ["4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -"], matches = 2}]
  )"));
  Run({"runs", "export", "1", "--out", scratch_ / "study.run"});
  const Arguments elsewhere = {"--data", BlankData(scratch_ / "other")};
  EXPECT_EQ(Json(Arguments{"runs", "import", scratch_ / "study.run"} + elsewhere).at(0)["state"],
            "done");
  const json verified = Json(Arguments{"runs", "verify", "1", "--sample", "30"} + elsewhere).at(0);
  EXPECT_EQ(verified["recomputed"], 60);
  EXPECT_EQ(verified["verified"], true);
  for (const char* format : {"html", "csv", "json", "toml"})
    EXPECT_EQ(Run(Report(format) + elsewhere).out, Run(Report(format)).out) << format;
  const std::string citation = Json({"study", "report"}).at(0)["cite"];
  EXPECT_TRUE(Holds(citation, "; seed 5; study mine, SHA-256 " +
                                  ContentHash(Run(Report("toml")).out).substr(0, 16)));
  EXPECT_TRUE(Holds(citation, " (chess, chess960)"));
}

TEST_F(StudyTest, AGroupWithItsOwnBudgetTakesNoListOfGames) {
  const auto games = [&](const std::string& top) {
    return Json(Study(top + "\nskill_games = 0\nhalved_games = 0\n[[group]]\nrule_sets = "
                            "'balanced'\nnodes = 90") +
                Arguments{"--estimate"})
        .at(0)["games"];
  };
  EXPECT_EQ(games("nodes = [30, 60]\ngames = [70, 8]"), 400);
  EXPECT_EQ(games("nodes = [30, 60]\ngames = 70"), 70);
}

TEST_F(StudyTest, AWidthStopsTheGamesThatItDoesNotNeed) {
  const json cell = Json(Study("rule_sets = 'chess'\nnodes = 1\nmax_turns = 2\nwidth = "
                               "0.05\nskill_games = 0\nhalved_games = 0"))
                        .at(0);
  EXPECT_EQ(cell["games"], 256);
  EXPECT_EQ(cell["cut_short"], 256);
  EXPECT_EQ(Sql("SELECT count(*) FROM games"), "256");
  for (const char* caution : {"were cut short", "are distinct", "a few openings"})
    EXPECT_TRUE(Holds(Run(Report("markdown")).out, caution));
}

TEST_F(StudyTest, MarkdownWithoutItsChartsHasNoEmptySection) {
  Json(Study("rule_sets = 'chess'\nnodes = 1\ngames = 4\nskill_games = 0\nhalved_games = 0"));
  EXPECT_TRUE(Holds(Run(Report("html")).out, "Draws, and the budget"));
  EXPECT_FALSE(Holds(Run(Report("markdown")).out, "Draws, and the budget"));
}

TEST_F(StudyTest, PiesDuelsAndProposalsDecideTheirClaims) {
  scratch_.Write("starts.epd",
                 "4k3/8/8/8/8/8/8/QQ2K3 w - -\n4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n");
  const Arguments study = Study(R"(
    nodes = 20
    opening_nodes = 20
    max_turns = 30
    [[pie]]
    name = "simple"
    games = 4
    [[pie]]
    name = "extended"
    rule = "extended"
    games = 4
    offers = 2
    search_nodes = 20
    [[duel]]
    name = "silent"
    rule_set = "antiprechess"
    habit = "never-demand"
    games = 2
    [[proposals]]
    name = "match"
    file = "starts.epd"
    matches = 3
    [[claim]]
    text = "Some game is not lost."
    of = "silent"
    measure = "loss_rate"
    below = 0.01
  )");
  const std::vector<json> cells = Json(study);
  ASSERT_EQ(cells.size(), 4);
  const json& offers = cells[0]["offers"];
  EXPECT_EQ(offers.size(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(
      offers, {}, [](const json& offer) { return double{offer["chooser_edge"]["value"]}; }));
  EXPECT_EQ(cells[0]["best_offer"]["offer"], offers[0]["offer"]);
  EXPECT_TRUE(Holds(cells[0]["best_offer"]["choices"][0]["fen"], " b "));
  EXPECT_EQ(cells[1]["best_offer"]["choices"].size(), 2);
  EXPECT_TRUE(Holds(cells[1]["best_offer"]["choices"][1]["fen"], " w "));
  EXPECT_EQ(cells[2]["claims"][0]["finding"], "open");
  EXPECT_EQ(cells[3]["measures"]["score"]["samples"], 6);

  std::map<std::string, std::set<uint64_t>> seeds;
  for (const json& game : Json({"export", "1"})) {
    seeds[game["series"]].insert(uint64_t{game["seed"]});
    if (game["series"] == "duel")
      EXPECT_NE(game["steps"][0] == "demand" && game["first_player"] == "white", true);
  }
  EXPECT_EQ(seeds["proposals"].size(), 6);
  for (uint64_t seed : seeds["pie_best"]) EXPECT_FALSE(seeds["pie_race"].contains(seed));
  EXPECT_TRUE(Holds(Run({"export", "1", "--format", "pgn"}).out, "held to never-demand"));
  EXPECT_TRUE(Holds(Run(Report("markdown")).out, "## Offers: extended"));
  EXPECT_TRUE(Holds(Run(study + Arguments{"--estimate"}).out,
                    "of which 2 are stored, not counting those of pies and proposals."));
}

TEST_F(StudyTest, TheReportIsAFolderAndUsersWordsStayText) {
  const Arguments study = Study("name = '=<b>x'\ntitle = '<script>|'\n" + small_);
  Run(study);
  Run({"study", "report", study[2], "--out", scratch_ / "out"});
  const std::string page = ReadFile(scratch_ / "out/report.html");
  EXPECT_TRUE(Holds(page, "<h1>&lt;script&gt;|</h1>"));
  EXPECT_TRUE(Holds(page, "AlphaZero"));
  for (const char* part : {"<script", "<b>", "src=", "nan"})
    EXPECT_FALSE(Holds(page, part)) << part;
  for (const std::string chart : {"white-score.svg", "draws.svg", "endings.svg", "lengths.svg"}) {
    const std::string svg = ReadFile(scratch_ / ("out/" + chart));
    EXPECT_TRUE(Holds(page, svg.substr(0, svg.rfind("</svg>"))));
    EXPECT_TRUE(Holds(svg, "delay:special=true"));
    EXPECT_TRUE(Holds(ReadFile(scratch_ / "out/report.md"), "(" + chart + ")"));
  }
  EXPECT_TRUE(Holds(ReadFile(scratch_ / "out/measures.csv"), "\n'=<b>x,selfplay,chess,"));
  EXPECT_EQ(ReadFile(scratch_ / "out/games.csv"), Run({"export", "1", "--format", "csv"}).out);
  EXPECT_TRUE(Holds(Run({"study", "report", Study(small_)[2]}, "", 2).err,
                    "has not been run as it now stands"));
}

TEST_F(StudyTest, TitlesNamesAndClaimsAreNotReadAsMarkup) {
  Run(Study(R"(
    title = "<script> *a* [x](y) `b` {{title}}\n# c"
    nodes = 1
    max_turns = 4
    [[duel]]
    name = "<i>|*d*"
    rule_set = "antiprechess"
    habit = "never-demand"
    games = 2
    [[claim]]
    text = "e|f [x](y)\n`g` {{>code}}"
    of = "<i>|*d*"
    measure = "loss_rate"
    below = 0.01
  )"));
  const std::string page = Run(Report("html")).out;
  EXPECT_TRUE(Holds(page, "<h1>&lt;script&gt; *a* [x](y) `b` {{title}} # c</h1>"));
  EXPECT_TRUE(Holds(page, ">e|f [x](y) `g` {{&gt;code}}</td>"));
  EXPECT_TRUE(Holds(page, "games of &lt;i&gt;|*d* at 1 nodes were cut short"));
  for (const char* tag : {"<script", "<i>", "<em>", "<a "}) EXPECT_FALSE(Holds(page, tag)) << tag;
  const std::string markdown = Run(Report("markdown")).out;
  EXPECT_TRUE(Holds(markdown, R"(# \<script\> \*a\* \[x\](y) \`b\` {{title}} \# c)"));
  EXPECT_TRUE(Holds(markdown, R"(| e\|f \[x\](y) \`g\` {{\>code}} |)"));
  EXPECT_TRUE(Holds(Run(Report("table")).out, "games of <i>|*d* at 1 nodes were cut short"));
}

TEST_F(StudyTest, AComparisonGivesTheGamesOfBothSides) {
  Run(Study(R"(
    nodes = 30
    max_turns = 20
    group = [{rule_sets = ["chess"], games = 9}, {rule_sets = ["balanced:different_men=false"], games = 6}]
    [[claim]]
    text = "More draws."
    of = "chess"
    minus = "balanced:different_men=false"
    measure = "draw_rate"
    above = 0
  )"));
  const std::string page = Run(Report("html")).out;
  EXPECT_TRUE(Holds(page, ">9 and 6<"));
  EXPECT_TRUE(Holds(page, "<td>balanced:<wbr>different_men=false</td>"));
  Run({"study", "report", "--out", scratch_ / "out"});
  EXPECT_FALSE(Holds(ReadFile(scratch_ / "out/draws.svg"), ">-"));
}

TEST_F(StudyTest, AnUnfinishedReportSaysSo) {
  Run(Study(small_) + Arguments{"--detach"});
  EXPECT_TRUE(Holds(Run(Report("markdown")).out, "Unfinished: 0 of 384"));
}

TEST_F(StudyTest, AMistakeIsNamedWithItsLine) {
  const std::string claim = "rule_sets = 'chess'\n[[claim]]\ntext = 'x'\nof = 'chess'\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "mine.toml: rule_sets: name at least one"},
           {"\nrule_sets = [chess]", "mine.toml:2: "},
           {"rule_sets = ['chess',\n 'chesss']", ":2: rule_sets: "},
           {"rule_sets = 'delay:rules=partial|odd'", ":1: rule_sets: "},
           {"rule_sets = 'chess'\nnode = 5", ":2: node: a study has no such key"},
           {"rule_sets = 'chess'\nnodes = -5", ":2: nodes: it needs a whole number"},
           {"rule_sets = 'chess'\nnodes = [9, 5]", ":2: nodes: each budget must be higher"},
           {"rule_sets = 'chess'\n\ngames = [10, 10]", ":3: games: give one number"},
           {"rule_sets = 'chess'\ngames = 1e9", ":2: games: it is from 2 to"},
           {"rule_sets = 'chess'\nmargin = nan", ":2: margin: "},
           {"rule_sets = 'chess'\nbaseline = 'balanced'",
            ":2: baseline: the study has nothing called"},
           {"nodes = 0\n[[group]]\nrule_sets = 'chess'", ":1: nodes: "},
           {"rule_sets = 'chess'\nopenings = ['e4',\n'e5']", ":3: openings: 'e5' in chess: "},
           {"rule_sets = 'chess'\nopenings = ['e4', 'e2e4']", "is listed twice"},
           {"rule_sets = 'chess'\nopenings = ['f3 e5 g4 Qh4']", "the game is over"},
           {"rule_sets = 'chess'\nfen = '8/8/8'", ":2: fen: "},
           {"[[pie]]\nname = 'x'\nrule_set = 'chess'\nrule = 'extended'", ":4: rule: "},
           {"name = 'x'\n[[pie]]\ngames = 9", ":2: name: "},
           {"[[proposals]]\nname = 'x'\nfile = 'none.epd'", ":3: file: "},
           {claim + "measure = 'fun'\nabove = 0", ":5: measure: it has no measure 'fun'"},
           {claim + "measure = 'white_score'\nabove = 52", ":6: above: it is from -1 to 1"},
           {claim + "measure = 'white_score'", ":2: above: a claim needs a threshold"},
           {claim + "seed = 1", ":5: seed: this table has no such key"}}) {
    EXPECT_TRUE(Holds(Run(Study(text), "", 2).err, message));
  }
  EXPECT_EQ(Sql("SELECT count(*) FROM runs"), "0");
}

TEST_F(StudyTest, TheExamplesAreValid) {
  for (const auto& file :
       std::filesystem::directory_iterator(TABIYA_SOURCE_DIR "/examples/studies"))
    EXPECT_GT(Json({"study", "run", file.path(), "--estimate"}).at(0)["cpu_seconds"], 0);
}

}  // namespace
}  // namespace tabiya
