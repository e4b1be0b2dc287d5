#include "tests/support/command.h"

#include "base/random.h"

namespace tabiya {
namespace {

using nlohmann::json;

constexpr const char* kKnightOdds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq -";
constexpr const char* kQueenOdds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -";
constexpr const char* kRooks = "r5k1/5ppp/4p3/8/8/8/PPP3P1/1K5R w - -";
constexpr const char* kRooksMirrored = "r5k1/1p3ppp/8/8/8/3P4/PPP5/1K5R b - - 31 40";
constexpr const char* kMate = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq -";
constexpr const char* kFortress = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1B1BKB1B w - -";

std::string Lines(std::initializer_list<std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

class ProposalsTest : public CommandTest {
 protected:
  int Games() const { return std::stoi(Sql("SELECT count(*) FROM games")); }
  std::vector<std::string> Listed(const Arguments& flags) const {
    std::vector<std::string> names;
    for (const json& row : Json(Arguments{"proposals", "list"} + flags)) names.push_back(row["id"]);
    return names;
  }

  const Arguments judge_ = {"proposals", "judge", "--nodes", "100", "--max-games", "16"};
  const Arguments match_ = {"proposals",        "match",    "--nodes",         "100", "--first",
                            "equal:prepare=5k", "--second", "equal:prepare=5k"};
};

TEST_F(ProposalsTest, EachVerdictNamesItsEvidence) {
  const std::vector<json> rows = Json(judge_,
                                      Lines({kQueenOdds, kMate, "7k/5Q2/8/8/8/8/8/K7 b - -", kRooks,
                                             "4k3/8/8/8/8/8/4P3/R3K3 w - -"}),
                                      1);
  ASSERT_EQ(rows.size(), 5);
  EXPECT_EQ(rows[0]["verdict"], "favours_black");
  EXPECT_EQ(rows[0]["evidence"], "search");
  EXPECT_EQ(rows[0]["games"], 0);
  EXPECT_EQ(rows[0]["choose"], "black");
  EXPECT_TRUE(rows[0]["interval"].is_null());
  EXPECT_TRUE(Holds(rows[1]["error"], "checkmated"));
  EXPECT_EQ(rows[2]["verdict"], "balanced");
  EXPECT_EQ(rows[2]["evidence"], "rules");
  EXPECT_EQ(rows[2]["draw_rate"], 1);

  const json& open = rows[3];
  EXPECT_EQ(open["verdict"], "undecided");
  EXPECT_EQ(open["games"], 16);
  EXPECT_LT(open["interval"][0], open["white_score"]);
  EXPECT_GT(open["interval"][1], open["white_score"]);
  EXPECT_TRUE(open["leaning"].is_string());
  EXPECT_GT(open["games_to_settle"], 0);
  EXPECT_TRUE(open["sharpness"].is_number());
  EXPECT_LT(open["preparation_interval"][0], open["preparation_value"]);
  EXPECT_EQ(open["lines"].size(), 3);
  for (const json& reply : open["replies"]) EXPECT_EQ(reply["pv"][0], open["lines"][0]["pv"][0]);
  EXPECT_EQ(rows[4]["verdict"], "favours_white");
}

TEST_F(ProposalsTest, TheStandardArrayHasNoPreparationValue) {
  const json row = Json(judge_ + Arguments{"--fen", "startpos"})[0];
  EXPECT_EQ(row["preparation_value"], 0);
  EXPECT_EQ(row["preparation_interval"], json({0, 0}));
}

TEST_F(ProposalsTest, PreparationValueIsTheProposersScoreLessThatFromTheStandardArray) {
  // By self-play, in which the proposer has the colour that a quick search turns down.
  const auto proposers_score = [&](const std::string& fen, uint64_t seed, const char* games) {
    const bool is_white = Json({"evaluate", "--fen", fen, "--nodes", "20"}).at(0)["cp"] < 0;
    const json run = Json({"selfplay", "--fen", fen, "--nodes", "20",
                           is_white ? "--white-nodes" : "--black-nodes", "160", "--seed",
                           std::to_string(seed), "--games", games})
                         .at(0);
    const double white_score = run["white_score"];
    return is_white ? white_score : 1 - white_score;
  };
  const double standard = proposers_score("startpos", Combine(0, 2), "32");
  const auto preparation_value = [&](const std::string& fen) {
    const json row = Json(judge_ + Arguments{"--fen", fen, "--nodes", "20", "--proposer-nodes",
                                             "160", "--preparation-games", "16"})
                         .at(0);
    const double value = row["preparation_value"];
    EXPECT_NEAR(value, proposers_score(row["twin_fen"], Combine(0, 1), "16") - standard, 2e-4)
        << fen;
    EXPECT_EQ(row["preparation_games"], 16);
    EXPECT_LT(row["preparation_interval"][0], value);
    EXPECT_GT(row["preparation_interval"][1], value);
    EXPECT_NEAR(
        std::stod(tabiya::Sql(*database_,
                              "SELECT preparation_value FROM tabiya.proposals WHERE twin_fen = $1",
                              {row["twin_fen"].get<std::string>()})),
        value, 2e-4);
    return value;
  };
  // The proposer's extra nodes win games from the standard array, and none in a fortress.
  const double fortress = preparation_value(kFortress);
  EXPECT_LT(fortress, -0.1);
  EXPECT_GT(preparation_value(kRooks), fortress);
}

TEST_F(ProposalsTest, AFortressIsNotTakenForAWin) {
  const json row = Json(judge_ + Arguments{"--fen", kFortress, "--max-games", "200"})[0];
  EXPECT_GT(row["search_score"], 0.8);
  EXPECT_EQ(row["evidence"], "games");
  EXPECT_EQ(row["verdict"], "balanced");
  EXPECT_EQ(row["draw_rate"], 1);
  EXPECT_EQ(row["disputed"], true);
}

TEST_F(ProposalsTest, TheOneSavingMoveIsPlayedInEveryGame) {
  // Of White's many moves, only Nxf3 takes the queen; without it White is a queen down.
  const json row = Json(
      judge_ + Arguments{"--fen", "rnb1kbnr/pppp1ppp/8/4p3/4P3/5q2/PPPP1P1P/RNB1KBNR w KQkq -"})[0];
  EXPECT_EQ(row["evidence"], "games");
  EXPECT_GE(row["distinct_games"], 12);
  const json run =
      Json({"selfplay", "--fen", row["twin_fen"], "--nodes", "100", "--games", "16"})[0];
  EXPECT_EQ(run["white_score"], row["white_score"]);
  for (const json& game : Json({"export", run["run"].dump()})) EXPECT_EQ(game["steps"][0], "g1f3");
}

TEST_F(ProposalsTest, MirroredShareTheirEvidenceAndMoreGamesAddToIt) {
  const json first = Json(judge_ + Arguments{"--fen", kRooks})[0];
  const int played = Games();
  const json mirrored = Json(judge_ + Arguments{"--fen", kRooksMirrored})[0];
  EXPECT_EQ(Games(), played);
  EXPECT_EQ(mirrored["fen"], "r5k1/1p3ppp/8/8/8/3P4/PPP5/1K5R b - - 0 1");
  EXPECT_NEAR(mirrored["white_score"], 1 - first["white_score"].get<double>(), 2e-4);
  EXPECT_NEAR(mirrored["interval"][0], 1 - first["interval"][1].get<double>(), 2e-4);
  EXPECT_NE(mirrored["choose"], first["choose"]);
  EXPECT_EQ(mirrored["preparation_value"], first["preparation_value"]);

  // They are the games of self-play from the canonical position.
  const json games =
      Json({"selfplay", "--fen", first["twin_fen"], "--nodes", "100", "--games", "16"})[0];
  EXPECT_EQ(Games(), played);
  EXPECT_EQ(games["white_score"], first["white_score"]);

  EXPECT_EQ(Json(judge_ + Arguments{"--fen", kRooks, "--max-games", "19"})[0]["games"], 19);
  EXPECT_EQ(Games(), played + 3);
  Run(judge_ + Arguments{"--fen", kRooks});
  EXPECT_EQ(Sql("SELECT string_agg(games::text, ' ') FROM tabiya.proposals"), "19");
}

TEST_F(ProposalsTest, ANameStaysWithItsPositionAndNotWithAMirroredOne) {
  const auto listed_after = [&](const std::string& line, const std::string& games) {
    Run({"proposals", "judge", "--nodes", "20", "--max-games", games}, line);
    return Sql("SELECT id || ':' || split_part(fen, ' ', 2) FROM tabiya.proposals");
  };
  const std::string white = "4k3/p7/8/8/8/8/P6P/4K3 w - -";
  const std::string black = "4k3/p6p/8/8/8/8/P7/4K3 b - -";
  EXPECT_EQ(listed_after(white + " id \"White is up\";", "4"), "White is up:w");
  EXPECT_EQ(listed_after(black + " id \"Black is up\";", "2"), "White is up:w");
  EXPECT_EQ(listed_after(black, "6"), ":b");
}

TEST_F(ProposalsTest, TheAnswerIsTheSameOnOneThreadAndOnThree) {
  const std::string input = Lines({kRooks, kKnightOdds, kRooksMirrored, "startpos"});
  const auto output = [&](const char* threads) {
    return Run(judge_ + Arguments{"--format", "json", "--threads", threads, "--data",
                                  BlankData(scratch_ / threads)},
               input)
        .out;
  };
  EXPECT_EQ(output("1"), output("3"));
}

TEST_F(ProposalsTest, AGambleIsFoundWithTheBudgetAtWhichItFlips) {
  // White is far behind, and mates by giving up the queen.
  const json row = Json(judge_ + Arguments{"--nodes", "20", "--search-nodes", "100k", "--fen",
                                           "r1r4k/6pp/1q5N/8/2Q5/8/5PPP/6K1 w - -"})[0];
  EXPECT_EQ(row["gamble"], true);
  EXPECT_EQ(row["look_prefers"], "black");
  EXPECT_EQ(row["choose"], "white");
  EXPECT_GT(row["flips_at_nodes"], 20);
  EXPECT_TRUE(row["preparation_value"].is_number());
}

TEST_F(ProposalsTest, TheTableRanksAndSaysHowToSettleTheRest) {
  const std::string file = scratch_.Write(
      "it's mine.epd",
      Lines({kQueenOdds + std::string(" id \"odds\";"), kRooks + std::string(" id \"race\";")}));
  const std::string out = Run(judge_ + Arguments{file}).out;
  EXPECT_LT(out.find("race"), out.find("odds"));
  EXPECT_TRUE(Holds(out, "For Black"));
  EXPECT_TRUE(Holds(out, "tabiya proposals judge --nodes 100 '" +
                             scratch_ / "it'\\''s mine.epd' --max-games 2000\n"));
}

TEST_F(ProposalsTest, ListFiltersSortsAndPages) {
  Run(judge_ + Arguments{"--tag", "it's, {odd}"},
      Lines({kQueenOdds + std::string(" id \"=odds\";"), kRooks + std::string(" id \"race\";")}));
  Run(judge_ + Arguments{"--tag", "dull"},
      Lines({"7k/5Q2/8/8/8/8/8/K7 b - - id \"stale\";", kRooksMirrored}));
  using Names = std::vector<std::string>;
  EXPECT_EQ(Listed({"--sort", "newest"}).size(), 3);
  EXPECT_EQ(Listed({"--sort", "fairness", "--reverse", "--limit", "1"}), Names{"=odds"});
  EXPECT_EQ(Listed({"--sort", "life"}), (Names{"race", "stale"}));
  EXPECT_EQ(Listed({"--sort", "life", "--limit", "1", "--page", "2"}), Names{"stale"});
  EXPECT_EQ(Listed({"--verdict", "favours-black"}), Names{"=odds"});
  EXPECT_EQ(Listed({"--material", "vQ", "--phase", "endgame"}), Names{"stale"});
  EXPECT_EQ(Listed({"--material", "KRPPPPvKRPPPP"}), Names{"race"});
  EXPECT_EQ(Listed({"--tag", "dull", "--tag", "it's, {odd}"}), Names{"race"});
  EXPECT_EQ(Listed({"--min-draw-rate", "1"}), Names{"stale"});
  EXPECT_EQ(Listed({"--max-draw-rate", "0.99", "--min-preparation", "-1"}), Names{"race"});
  EXPECT_EQ(Listed({"--min-preparation", "1"}), Names{});
  EXPECT_TRUE(Holds(Run({"proposals", "list", "--format", "csv"}).out, ",'=odds,"));
  EXPECT_TRUE(
      Holds(Run({"proposals", "list", "--verdict", "fair"}, "", 2).err, "there are balanced,"));
  for (const char* format : {"epd", "pgn", "csv"}) {
    const std::vector<json> again =
        Json(judge_, Run({"proposals", "list", "--format", format}).out);
    const std::vector<json> listed = Json({"proposals", "list"});
    ASSERT_EQ(again.size(), 3) << format;
    for (size_t i = 0; i < 3; ++i) EXPECT_EQ(again[i]["fen"], listed[i]["fen"]) << format;
  }
}

TEST_F(ProposalsTest, ScreenNeedsNoDatabaseAndNamesEachRule) {
  const std::string input = Lines({"startpos", kQueenOdds, kMate});
  const Finished screened =
      RunTabiya({"proposals", "screen", "--format", "json"}, {.input = input});
  EXPECT_EQ(screened.status, 1);
  const std::vector<json> rows = screened.Json();
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(rows[0]["allowed"], true);
  EXPECT_EQ(rows[1]["rules"], json({"material.max_lead"}));
  EXPECT_TRUE(Holds(rows[2]["error"], "checkmated"));

  const std::string policy =
      scratch_.Write("club.toml", "\xEF\xBB\xBF[material]\r\nmax_lead = 3\r\n");
  Run({"proposals", "screen", "--policy", policy, "--fen", kKnightOdds});
  EXPECT_TRUE(
      Holds(Json(judge_ + Arguments{"--policy", policy, "--fen", kQueenOdds}, "", 1)[0]["error"],
            "material.max_lead"));
}

TEST_F(ProposalsTest, FindConfirmsItsWinnersOnGamesThatTheRaceDidNotSee) {
  const Arguments settings = {"--nodes", "50", "--max-games", "24"};
  const std::vector<json> found = Json(
      Arguments{"proposals", "find", "--material", "BvN", "--count", "2", "--candidates", "30"} +
      settings);
  ASSERT_EQ(found.size(), 2);
  const int played = Games();
  for (const json& winner : found) {
    EXPECT_EQ(winner["material"], "BvN");
    EXPECT_EQ(
        Json(Arguments{"proposals", "judge", "--fen", winner["fen"]} + settings)[0]["interval"],
        winner["interval"]);
    EXPECT_GE(std::stoi(tabiya::Sql(*database_, "SELECT count(*) FROM games WHERE fen = $1",
                                    {winner["twin_fen"].get<std::string>()})),
              2 * 24 + 6);
  }
  EXPECT_EQ(Games(), played);
  EXPECT_LE(Json({"proposals", "list"}).size(), 6);
}

TEST_F(ProposalsTest, FindIsOneRunThatCanBeDetachedExportedAndDeleted) {
  const std::string level = "r5k1/pp3ppp/4p3/8/8/3P4/PPP3PP/1K5R w - -";
  const Arguments find = {"proposals",   "find", "--fen",        level, "--policy", "permissive",
                          "--count",     "1",    "--candidates", "6",   "--nodes",  "50",
                          "--max-games", "8"};
  EXPECT_EQ(Json(find + Arguments{"--detach"}).at(0)["kind"], "find");
  EXPECT_TRUE(Json({"export", "1"}).empty());
  Run({"runs", "wait", "1"});
  EXPECT_EQ(Json({"runs", "list"}).size(), 1);
  const std::vector<json> found = Json({"export", "1"});
  ASSERT_EQ(found.size(), 1);
  EXPECT_FALSE(Json({"proposals", "list"}).empty());
  EXPECT_GT(Json({"runs", "delete", "1"}).at(0)["proposals"], 0);
  EXPECT_TRUE(Json({"proposals", "list"}).empty());
  EXPECT_EQ(Sql("SELECT count(*) FROM checkpoints"), "0");
  EXPECT_EQ(Json(find), found);
}

TEST_F(ProposalsTest, EscalatingEndsWithEachPositionsFirstVerdictOrItsLongestTry) {
  const std::string input = Lines({kQueenOdds, kMate, kRooks});
  const std::vector<json> escalated = Json(judge_ + Arguments{"--escalate"}, input, 1);
  EXPECT_EQ(Json({"runs", "list"}).at(0)["total"], 4);
  EXPECT_EQ(escalated, Json(judge_, input, 1));
  EXPECT_EQ(escalated.at(2)["games"], 16);
  // The position that the search decided was not judged again.
  EXPECT_EQ(Sql("SELECT string_agg(ordinal::text, ' ' ORDER BY ordinal) FROM inquiries WHERE "
                "run_id = 1 AND twin_fen IS NOT NULL"),
            "0 2 5");
}

TEST_F(ProposalsTest, FindNamesTheGameAndTheMove) {
  const std::string games = scratch_.Write(
      "mine.pgn", "[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n\n"
                  "[White \"C\"]\n[Black \"D\"]\n\n1. d4 d5 2. Nf3 Nf6 3. e3 e6 *\n");
  const json found =
      Json({"proposals", "find", games, "--count", "1", "--nodes", "50", "--max-games", "16"})
          .at(0);
  EXPECT_EQ(found["id"], "C - D, move 4");
  EXPECT_EQ(found["line"], 6);
  EXPECT_TRUE(Holds(Run({"proposals", "find", "-"}, "", 2).err, "holds no games"));
  EXPECT_TRUE(Holds(Run({"proposals", "screen", games}, "", 1).err, "its last position"));
}

TEST_F(ProposalsTest, AnUndecidedPositionNamesAVerdictThatAMirroredOneAlreadyHas) {
  EXPECT_FALSE(Holds(Run(judge_ + Arguments{"--fen", kRooks}).err, "already"));
  const Arguments settle = {"--fen", kRooksMirrored, "--max-games", "1000", "--margin", "0.25"};
  ASSERT_EQ(Json(judge_ + settle)[0]["verdict"], "balanced");
  EXPECT_TRUE(Holds(Run(judge_ + Arguments{"--fen", kRooks}).err, "Run 2 has already found"));
}

TEST_F(ProposalsTest, AOneSidedProposerLosesItsBoard) {
  const json summary = Json(
      match_ + Arguments{"--first", "one-sided:prepare=5k", "--variety", "1", "--matches", "30"},
      Lines({kRooks, kQueenOdds}))[0];
  EXPECT_EQ(summary["matches"], 30);
  EXPECT_LT(summary["first_board_interval"][1], 0.3);
  EXPECT_LT(summary["score"], 0.5);
  const std::string pgn = Run({"export", "1", "--format", "pgn"}).out;
  EXPECT_TRUE(Holds(pgn, "[Round \"30.2\"]"));
  EXPECT_EQ(Json({"evaluate", "--nodes", "1"}, pgn).size(), 60);
}

TEST_F(ProposalsTest, APlayerWhoDoesNotChooseLosesThatBoardAndPlaysTheOther) {
  const json summary = Json(match_ + Arguments{"--first", "equal:look=501", "--choosing-nodes",
                                               "500", "--matches", "2", "--fen", kRooks})[0];
  EXPECT_EQ(summary["first_forfeits"], 2);
  EXPECT_EQ(summary["second_forfeits"], 0);
  const std::vector<json> boards = Json({"export", "1"});
  EXPECT_FALSE(boards[0]["steps"].empty());
  EXPECT_EQ(boards[1]["reason"], "no_choice");
  EXPECT_EQ(boards[1]["proposer_score"], 1);
}

TEST_F(ProposalsTest, BidsAndRolesCutBudgetsAndArmageddonHasNoTies) {
  const Arguments options =
      match_ +
      Arguments{"--first", "equal:bid=50", "--armageddon", "--chooser-time", "80", "--matches",
                "6",       "--fen",        kRooks};
  const json summary = Json(options)[0];
  EXPECT_EQ(summary["ties"], 0);
  const std::vector<json> boards = Json({"export", "1"});
  EXPECT_EQ(boards[0]["proposer_budget"], "50 nodes");
  EXPECT_EQ(boards[0]["chooser_budget"], "80 nodes");
  EXPECT_EQ(boards[1]["chooser_budget"], "40 nodes");
  EXPECT_EQ(Json(options + Arguments{"--in-sequence"})[0]["score"], summary["score"]);
}

TEST_F(ProposalsTest, MatchesTakeAFilterAndClocks) {
  const Arguments clocked = {"proposals", "match", "--clock",  "0.05d0.001",
                             "--matches", "1",     "--policy", "tournament"};
  EXPECT_EQ(Json(clocked, Lines({kQueenOdds, kRooks}), 1)[0]["reproducible"], false);
  for (const json& board : Json({"export", "1"})) EXPECT_TRUE(Holds(board["fen"], kRooks));
  EXPECT_TRUE(Holds(Run(clocked, kQueenOdds, 2).err, "no position that they may propose"));
}

}  // namespace
}  // namespace tabiya
