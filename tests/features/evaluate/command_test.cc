#include "tests/support/command.h"

#include "absl/strings/str_split.h"

namespace tabiya {
namespace {

using nlohmann::json;
using EvaluateTest = CommandTest;

// White wins a queen with b1b7; then the same with colours flipped, mirrored, and both.
constexpr const char* kMirrored = "7k/1q4pp/8/8/8/8/6PP/1R5K w - -\n"
                                  "1r5k/6pp/8/8/8/8/1Q4PP/7K b - -\n"
                                  "k7/pp4q1/8/8/8/8/PP6/K5R1 w - -\n"
                                  "k5r1/pp6/8/8/8/8/PP4Q1/K7 b - - 0 40\n";

TEST_F(EvaluateTest, JsonKeepsInputOrderWithRefusedRecordsInPlace) {
  const std::string file = scratch_.Write("in.epd", "6k1/5ppp/8/8/8/8/8/R3K3 w - - id \"mate\";\n"
                                                    "# a comment\n"
                                                    "8/8/8/8/8/8/8/8 w - -\n" +
                                                        NumberedFens(1));
  const Finished finished = Run(evaluate_ + Arguments{file, "--format", "json"}, "", 1);
  EXPECT_TRUE(Holds(finished.err, "in.epd:3: "));
  const std::vector<json> records = finished.Json();
  ASSERT_EQ(records.size(), 3);
  for (const char* key : {"line", "id", "fen", "best", "pv", "cp", "mate", "white_score", "depth",
                          "nodes", "engine", "cached", "warnings"}) {
    EXPECT_TRUE(records[0].contains(key) && records[2].contains(key)) << key;
  }
  EXPECT_EQ(records[0]["id"], "mate");
  EXPECT_EQ(records[0]["best"], "a1a8");
  EXPECT_EQ(records[0]["mate"], 1);
  EXPECT_TRUE(records[0]["cp"].is_null());
  EXPECT_EQ(records[1]["line"], 3);
  EXPECT_TRUE(records[1].contains("error"));
  EXPECT_EQ(records[2]["line"], 4);
  EXPECT_EQ(records[2]["fen"], NumberedFen(0));
  EXPECT_LE(records[2]["nodes"], 2000);
}

TEST_F(EvaluateTest, ExitStatusTellsWhoseFaultItIs) {
  EXPECT_TRUE(Holds(Run(evaluate_, NumberedFens(1), 0).out, "1 searched"));
  EXPECT_TRUE(Holds(Run(evaluate_, "8/8/8/8/8/8/8/8 w - -\n", 1).out, "1 refused"));
  const std::string absent = scratch_ / "absent";
  const std::string file = scratch_.Write("file", NumberedFens(1));
  const std::vector<std::pair<Arguments, int>> failures = {
      {{}, 2},
      {{absent}, 2},
      {{file, "--nodes", "0"}, 2},
      {{file, "--engine", "other"}, 2},
      {{file, "--data", absent, "--database", "host=" + absent}, 2},
      {{file, "--data", file}, 3},
      {{file, "--database", "host=" + absent}, 3},
      {{file, "--coordinator", "unix:" + absent}, 3}};
  for (const auto& [arguments, status] : failures) {
    SCOPED_TRACE(testing::PrintToString(arguments));
    const Finished finished = Run(evaluate_ + arguments, "", status);
    EXPECT_EQ(finished.out, "");
    EXPECT_TRUE(Holds(finished.err, "tabiya: "));
  }
}

TEST_F(EvaluateTest, SecondEvaluateSearchesNothing) {
  const Arguments command = evaluate_ + Arguments{TABIYA_SOURCE_DIR "/examples/proposals.epd"};
  std::vector<json> first = Json(command);
  ASSERT_FALSE(first.empty());
  for (json& record : first) EXPECT_EQ(std::exchange(record["cached"], true), false);
  EXPECT_EQ(Json(command), first);
  EXPECT_EQ(Sql("SELECT count(*) FROM workers"), "1");
  EXPECT_EQ(Json(command + Arguments{"--nodes", "3k"}).at(0)["cached"], false);
}

TEST_F(EvaluateTest, MirroredPositionsShareAResultWithTheirOwnStepsAndSign) {
  const std::vector<json> mirrored = Json(evaluate_, kMirrored);
  ASSERT_EQ(mirrored.size(), 4);
  EXPECT_EQ(Sql("SELECT count(*) FROM evaluations"), "1");
  const int cp = mirrored[0]["cp"];
  EXPECT_GT(cp, 0);
  const std::array best = {"b1b7", "b8b2", "g1g7", "g8g2"};
  for (size_t i = 0; i < mirrored.size(); ++i) {
    EXPECT_EQ(mirrored[i]["best"], best[i]);
    EXPECT_EQ(mirrored[i]["cp"], i % 2 == 0 ? cp : -cp);
  }
  EXPECT_NEAR(mirrored[0]["white_score"].get<double>() + mirrored[1]["white_score"].get<double>(),
              1, 1e-9);
}

TEST_F(EvaluateTest, SqlViewsAgreeWithTheOutput) {
  const std::vector<json> records =
      Json(evaluate_, std::string(kMirrored) + "r3k3/8/8/8/8/8/5PPP/6K1 b - - id \"mate\";\n");
  const json rows =
      json::parse(Sql("SELECT json_agg(e ORDER BY ordinal) FROM tabiya.evaluations e"));
  ASSERT_EQ(rows.size(), 5);
  for (size_t i = 0; i < rows.size(); ++i) {
    for (const char* key :
         {"line", "fen", "cp", "mate", "white_score", "depth", "nodes", "engine"}) {
      EXPECT_EQ(rows[i].at(key), records.at(i).at(key)) << key << " of record " << i;
    }
  }
  EXPECT_EQ(Sql("SELECT concat_ws(' ', kind, state, done, total) FROM tabiya.runs"),
            "evaluate done 5 5");
}

TEST_F(EvaluateTest, MultiPvGivesDistinctStepsBestFirst) {
  const json record = Json(evaluate_ + Arguments{"--multipv", "3"}, NumberedFens(1)).at(0);
  const json& lines = record.at("lines");
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0]["pv"], record["pv"]);
  for (int i = 0; i < 3; ++i) EXPECT_NE(lines[i]["best"], lines[(i + 1) % 3]["best"]);
  EXPECT_GE(lines[0]["cp"], lines[1]["cp"]);
  EXPECT_GE(lines[1]["cp"], lines[2]["cp"]);
}

TEST_F(EvaluateTest, TimedAndManyThreadedSearchesAreNotCached) {
  Run(evaluate_, NumberedFens(1));
  for (const Arguments& flags : std::vector<Arguments>{
           {"--time", "20ms"}, {"--threads-per-position", "2", "--threads", "1"}}) {
    for (int time = 0; time < 2; ++time) {
      const json record = Json(evaluate_ + flags, NumberedFens(1)).at(0);
      EXPECT_EQ(record["cached"], false);
      EXPECT_EQ(record["reproducible"], false);
    }
  }
  EXPECT_EQ(Sql("SELECT count(*) FROM evaluations"), "5");
}

TEST_F(EvaluateTest, HostileIdStaysTextInEveryFormat) {
  const std::string id = R"(=1+1'); DROP TABLE runs; --","x"; bm e4; ] {$1} \)";
  const std::string quoted = R"("=1+1'); DROP TABLE runs; --\",\"x\"; bm e4; ] {$1} \\")";
  EXPECT_EQ(Json(evaluate_, "7k/1q4pp/8/8/8/8/6PP/1R5K w - - id " + quoted + ";\n").at(0)["id"],
            id);
  EXPECT_EQ(Sql("SELECT id FROM tabiya.evaluations"), id);
  const auto exported = [&](const char* format) {
    return Run({"export", "1", "--format", format}).out;
  };
  // The apostrophe keeps a spreadsheet from taking it for a formula.
  EXPECT_TRUE(
      Holds(exported("csv"), R"(1,"'=1+1'); DROP TABLE runs; --"",""x""; bm e4; ] {$1} \",)"));
  EXPECT_TRUE(Holds(exported("pgn"), "[Event " + quoted + "]\n"));
  const json again = Json(evaluate_, exported("epd")).at(0);
  EXPECT_EQ(again["id"], id);
  EXPECT_FALSE(again.contains("solved"));
}

TEST(HelpTest, EveryCommandShowsAnExample) {
  const std::string help = RunTabiya({"--help"}).out;
  int commands = 0;
  for (const absl::string_view line :
       absl::StrSplit(absl::ClippedSubstr(help, help.find("Subcommands:")), '\n')) {
    if (line.empty()) break;
    if (line.find_first_not_of(' ') != 2) continue;
    const std::string command(line.substr(2, line.find(' ', 2) - 2));
    const Finished finished = RunTabiya({command, "--help"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_TRUE(Holds(finished.out, "Example:\n"));
    EXPECT_TRUE(Holds(finished.out.substr(finished.out.find("Example:")), "tabiya " + command));
    ++commands;
  }
  EXPECT_GE(commands, 10);
}

}  // namespace
}  // namespace tabiya
