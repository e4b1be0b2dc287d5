#include "tests/support/command.h"

#include <csignal>
#include <numeric>
#include <regex>

#include "absl/strings/str_replace.h"

namespace tabiya {
namespace {

using nlohmann::json;

class BookTest : public CommandTest {
 protected:
  Arguments Grow(const std::string& name, int positions, const Arguments& more = {}) const {
    return Arguments{"book", "grow",    name, "--positions", std::to_string(positions), "--nodes",
                     "300",  "--games", "0"} +
           more;
  }
  std::string Export(const std::string& name, const std::string& format,
                     const Arguments& more = {}) const {
    return Run(Arguments{"book", "export", name, "--format", format} + more).out;
  }
  json Show(const std::string& name, const std::string& moves = "") const {
    return Json({"book", "show", name, "--moves", moves}).at(0);
  }

  const Arguments plus_ = {"--variant", "chessplus"};
};

TEST_F(BookTest, StoredValuesEqualAMinimaxOverTheExportedGraph) {
  Run(Grow(
      "kings", 150,
      {"--fen", "8/8/3k4/p6p/P6P/3K4/8/8 w - -", "--moves", "Kc3 Kc6 Kd3 Kd6", "--width", "60"}));
  const std::vector<json> nodes = Json({"book", "export", "kings"});
  ASSERT_EQ(nodes.size(), 150);
  std::vector<int> values(nodes.size());
  for (size_t horizon = 0; horizon <= nodes.size(); ++horizon) {
    const std::vector<int> before = values;
    for (size_t i = 0; i < nodes.size(); ++i) {
      std::vector<int> scores;
      if (!nodes[i]["outside"].is_null()) scores.push_back(nodes[i]["outside"]["cp"]);
      for (const json& step : nodes[i]["steps"]) scores.push_back(before[step["child"]]);
      values[i] =
          nodes[i]["to_act"] == "white" ? std::ranges::max(scores) : std::ranges::min(scores);
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) EXPECT_EQ(nodes[i]["cp"], values[i]) << i;
  EXPECT_EQ(Sql("SELECT sum(abs(score)) FROM tabiya.book_positions"),
            std::to_string(std::transform_reduce(values.begin(), values.end(), 0, std::plus(),
                                                 [](int value) { return std::abs(value); })));
  EXPECT_EQ(Sql("SELECT count(*) > count(DISTINCT child) AND bool_or(mirrored) AND min(child) = 0 "
                "FROM tabiya.book_steps"),
            "t");
}

TEST_F(BookTest, KillingAWorkerAndTheCoordinatorChangesNothing) {
  const Arguments grow = Grow("mine", 260,
                              plus_ + Arguments{"--nodes", "4k", "--round", "8", "--games", "4",
                                                "--played-positions", "3"});
  const Arguments calm = {"--data", BlankData(scratch_ / "calm")};
  Run(grow + calm + Arguments{"--threads", "1"});

  const std::string socket = "unix:" + scratch_ / "socket";
  const Arguments remote = {"--coordinator", socket};
  std::optional<Process> coordinator;
  std::optional<Process> worker;
  const auto start_coordinator = [&] {
    coordinator.emplace(Arguments{"coordinator", "--listen", socket, "--lease", "1s"}, With(""));
    coordinator->AwaitMessage("listening on ");
  };
  const auto await = [&](const std::string& size) {
    return Eventually([&] { return Sql("SELECT positions >= " + size + " FROM books") == "t"; });
  };
  start_coordinator();
  worker.emplace(Arguments{"worker", "--threads", "2"} + remote);
  Process client(grow + remote, With(""));
  ASSERT_TRUE(await("30"));
  worker->Signal(SIGKILL);
  worker.emplace(Arguments{"worker", "--threads", "3"} + remote);
  ASSERT_TRUE(await("90"));
  coordinator->Signal(SIGKILL);
  coordinator->Wait();
  ASSERT_EQ(Sql("SELECT state FROM runs"), "running");
  start_coordinator();
  ASSERT_EQ(client.Wait().status, 0) << client.err();
  EXPECT_EQ(Export("mine", "json"), Export("mine", "json", calm));
}

TEST_F(BookTest, ShowsALineAsItWasEnteredAndItsMirrorImageAlike) {
  Run(Grow(
      "mine", 40,
      plus_ + Arguments{"--moves", "N@g1,g4 K@b8", "--games", "4", "--played-positions", "2"}));
  const json page = Show("mine", "N@g1,g4 K@b8");
  const json image = Show("mine", "N@b1,b4 K@g8");
  EXPECT_EQ(page["positions"], 38);
  EXPECT_EQ(page["games"], 4);
  EXPECT_EQ(page["interval"].size(), 2);
  EXPECT_EQ(page["white_score"], page["steps"][0]["white_score"]);
  ASSERT_EQ(page["steps"].size(), image["steps"].size());
  int outside = 0;
  for (size_t i = 0; i < page["steps"].size(); ++i) {
    const json& step = page["steps"][i];
    const std::string one = step["step"];
    const std::string other = image["steps"][i]["step"];
    EXPECT_EQ(one[2] - 'a', 'h' - other[2]);
    EXPECT_EQ(step["nodes"], 300);
    EXPECT_LE(step["cp"], page["steps"][i == 0 ? 0 : i - 1]["cp"]);
    outside += step["in_book"] == false;
  }
  EXPECT_EQ(outside, 1);
  EXPECT_EQ(Show("mine", "R@a1")["in_book"], false);
  EXPECT_TRUE(Holds(Run({"book", "show", "mine"}).out, "White's hand: KQRRBBNN"));
}

TEST_F(BookTest, ExtendsAndSearchesAgainTheMostImportantLinesFirst) {
  Run(Grow("mine", 30, plus_));
  EXPECT_EQ(Json(Grow("mine", 50, {"--repertoire", "black", "--width", "20"})).at(0)["positions"],
            50);
  const Arguments refresh = {"book", "refresh", "mine", "--nodes", "900", "--games", "0"};
  Run(refresh + Arguments{"--positions", "10"});
  EXPECT_EQ(
      Sql("SELECT count(*) || ' ' || min(position) FROM tabiya.book_positions WHERE nodes = 900"),
      "10 0");
  Run(refresh);
  EXPECT_EQ(Sql("SELECT count(*) FROM tabiya.book_positions WHERE nodes = 900"), "50");
}

TEST_F(BookTest, ASecondRunIsRefusedUntilTheFirstHasEnded) {
  Run(Grow("mine", 1000, plus_ + Arguments{"--detach"}));
  EXPECT_TRUE(Holds(Run(Grow("mine", 12), "", 2).err, "tabiya runs cancel 1"));
  EXPECT_EQ(Sql("SELECT string_agg(state, ' ') FROM runs"), "running");
  Run({"runs", "cancel", "1"});
  EXPECT_EQ(Json(Grow("mine", 12)).at(0)["positions"], 12);
  EXPECT_EQ(Sql("SELECT string_agg(state, ' ' ORDER BY id) FROM runs"), "cancelled done");
  Run({"book", "delete", "mine", "--force"});
  EXPECT_EQ(Sql("SELECT count(*) FROM book_nodes"), "0");
}

TEST_F(BookTest, AFileImportsWholeAndGrowsOnAsTheOriginalDoes) {
  Run(Grow("mine", 60, plus_ + Arguments{"--games", "2", "--played-positions", "2"}));
  const std::string file = scratch_.Write("my file.book", Export("mine", "book"));
  Run({"book", "import", "copy", file});
  EXPECT_EQ(Export("copy", "json"), Export("mine", "json"));
  EXPECT_EQ(Show(file)["steps"], Show("mine")["steps"]);
  for (const char* name : {"mine", "copy"}) Run(Grow(name, 80));
  EXPECT_EQ(Export("copy", "json"), Export("mine", "json"));
  EXPECT_TRUE(Holds(Run({"book", "import", "mine", file}, "", 2).err, "already a book"));
}

TEST_F(BookTest, OtherProgramsReadAChessBook) {
  Run(Grow("chess", 80, {"--width", "30"}));
  const auto shell = [&](const std::string& command) {
    return Run({"database", "--", "sh", "-c", "cd \"$0\" && " + command + " 2>&1", scratch_.path()})
        .out;
  };
  scratch_.Write("a.bin", Export("chess", "polyglot"));
  const std::string lines =
      shell("/usr/games/polyglot dump-book -bin a.bin -color white -out lines && cat lines");
  EXPECT_TRUE(Holds(lines, "1. " + Show("chess")["steps"][0]["san"].get<std::string>() + "{"));
  const std::string pgn = Export("chess", "pgn");
  scratch_.Write("a.pgn", pgn);
  EXPECT_GT(std::ranges::count(pgn, '('), 20);
  EXPECT_EQ(shell("/usr/games/pgn-extract -s -r a.pgn"), "");

  const std::string starts =
      Export("chess", "epd", {"--ply", "2", "--positions", "6", "--margin", "0.1"});
  EXPECT_EQ(Json({"evaluate", "--nodes", "1"}, starts).size(), 6);
}

TEST_F(BookTest, StockfishGrowsAChessBook) {
  Run(Grow("fish", 25,
           {"--uci", "fish=/usr/games/stockfish", "--engine", "fish", "--games", "2",
            "--played-positions", "1"}));
  EXPECT_TRUE(Holds(Show("fish")["steps"][0]["engine"], "fish@Stockfish"));
  EXPECT_EQ(Sql("SELECT count(*) = count(DISTINCT (position, step)) FROM tabiya.book_steps"), "t");
}

TEST_F(BookTest, AnOutsideEnginesBookHasThatEnginesOdds) {
  const Arguments fish = {
      "--uci", "fish=/usr/games/stockfish",     "--engine", "fish", "--nodes", "300",
      "--fen", "4k3/pp6/8/8/8/8/PPP5/4K3 w - -"};
  Run(Grow("fish", 1, fish));
  const json own = Json(Arguments{"evaluate"} + fish).at(0);
  for (const std::string& book :
       {std::string("fish"), scratch_.Write("fish.book", Export("fish", "book"))}) {
    EXPECT_EQ(Show(book)["cp"], own["cp"]);
    EXPECT_EQ(Show(book)["white_score"], own["white_score"]);
  }
}

TEST_F(BookTest, FollowsAPlayersGamesAndNamesThoseThatItCannot) {
  const std::string games =
      scratch_.Write("mine.pgn", "1. N@a1,a4 Q@h8,h5 2. B@h1 K@a8 3. K@e1 *\n\n1. N@a1,a4 R@d8 "
                                 "*\n\n[Variant \"chess\"]\n\n1. e4 *\n");
  EXPECT_TRUE(Holds(
      Run(Grow("mine", 30, plus_ + Arguments{"--games-from", games, "--ply", "4"}), "", 1).err,
      "mine.pgn:5: the game is of chess"));
  EXPECT_EQ(Show("mine", "N@a1,a4 Q@h8,h5 B@h1 K@a8")["in_book"], true);
  EXPECT_EQ(Show("mine", "N@a1,a4 R@d8")["in_book"], true);
  EXPECT_EQ(Show("mine", "N@a1,a4 Q@h8,h5 B@h1 K@a8 K@e1")["in_book"], false);
}

TEST_F(BookTest, ARepertoireHasOneStepForItsSideAndIsReadBackWhole) {
  Run(Grow("plus", 300, plus_));
  const std::string pgn = Export("plus", "pgn", {"--repertoire", "black", "--positions", "40"});
  std::string flat = absl::StrReplaceAll(pgn, {{"\n", " "}});
  EXPECT_GT(std::ranges::count(flat, '('), 10);
  EXPECT_FALSE(std::regex_search(flat, std::regex(R"(\( ?\d+\.\.\.)")));
  const std::string again = Run({"annotate", "--nodes", "1"}, pgn).out;
  EXPECT_GE(std::ranges::count(again, '('), std::ranges::count(pgn, '('));
  Run(Grow("chess", 200));
  scratch_.Write("a.pgn", Export("chess", "pgn", {"--repertoire", "white"}));
  EXPECT_EQ(Run({"database", "--", "/usr/games/pgn-extract", "-s", "-r", scratch_ / "a.pgn"}).err,
            "");
  double shares = 0;
  const json page = Show("plus");
  for (const json& step : page["steps"]) shares += step["share"].get<double>();
  EXPECT_TRUE(shares > 0.5 && shares < 1.01) << shares;
}

TEST_F(BookTest, SelfPlayMatchesAndUciPlayFromABook) {
  Run(Grow("mine", 40, plus_));
  const std::string file = scratch_.Write("mine.book", Export("mine", "book"));
  const json best = Show("mine")["steps"][0];
  const auto is_best = [&](const std::string& text) {
    return text.starts_with(best["step"].get<std::string>()) ||
           text.starts_with(best["image"].get<std::string>());
  };
  const Arguments games = plus_ + Arguments{"--nodes", "20", "--games", "2", "--diversity", "0"};
  for (const Arguments& command :
       {Arguments{"selfplay", "--book", "mine"},
        Arguments{"match", "--engine", "tabiya:book=" + file, "--engine", "tabiya"}}) {
    const std::string run = Json(command + games).at(0)["run"].dump();
    EXPECT_TRUE(is_best(Sql("SELECT steps FROM tabiya.games WHERE game = 1 AND run = " + run)));
    EXPECT_EQ(Sql("SELECT cp FROM tabiya.steps WHERE game = 1 AND number = 1 AND run = " + run),
              best["cp"].dump());
  }
  const std::string said =
      Run(Arguments{"uci"} + plus_, "setoption name BookFile value " + file +
                                        "\nsetoption name OwnBook value true\ngo nodes 1\n")
          .out;
  EXPECT_TRUE(Holds(said, "info string book"));
  EXPECT_TRUE(is_best(said.substr(said.find("bestmove ") + 9)));
  EXPECT_TRUE(Holds(Run({"selfplay", "--book", "mine"}, "", 2).err, "add --variant chessplus"));
}

TEST_F(BookTest, RefusalsNameTheCause) {
  const auto error = [&](const Arguments& arguments) { return Run(arguments, "", 2).err; };
  EXPECT_TRUE(Holds(error(Grow("luck", 5, {"--variant", "delay"})), "chance acts"));
  EXPECT_TRUE(Holds(error(Grow("a'; --", 5)), "a book's name"));
  EXPECT_TRUE(Holds(error(Grow("over", 5, {"--moves", "f3 e5 g4 Qh4"})), "checkmate"));
  EXPECT_TRUE(Holds(error({"book", "show", "none"}), "there is no book"));
  Run(Grow("mine", 3));
  EXPECT_TRUE(Holds(error(Grow("mine", 5, plus_)), "is of chess, not chessplus"));
  EXPECT_TRUE(
      Holds(error(Grow("mine", 5, {"--fen", "7k/8/8/8/8/8/P7/K7 w - -"})), "does not have"));
  EXPECT_TRUE(Holds(error({"book", "theory", "mine"}), "is of chessplus"));
  EXPECT_EQ(Json({"book", "list"}).size(), 1);
}

TEST_F(BookTest, AnnotateMarksTheBookMistakesAndBetterStepsAndKeepsTheUsersWords) {
  Run(Grow("mine", 1, {"--moves", "e4 e5 Qh5"}));
  const std::string games =
      "[White \"Ann \\\"A\\\"\"]\r\n[WhiteElo \"1500\"]\r\n\r\n1. e4 e5 2. Qh5 {my\r\nidea} Nc6 3. "
      "Bc4 Nf6 "
      "4. Qxf7# 1-0\r\n\r\n1. e5 *\r\n\r\n[Variant \"delay\"]\r\n\r\n1. e4 +2 e5 +0 *\r\n";
  const std::string pgn = Run({"annotate", "--nodes", "3k"}, games, 1).out;
  std::string flat = pgn;
  std::ranges::replace(flat, '\n', ' ');
  for (const char* part : {R"([White "Ann \"A\""])", R"([WhiteElo "1500"])", R"([Result "1-0"])",
                           "{my idea An inaccuracy", "Nf6 $4", "A blunder: Black's", "Better.",
                           "% stdin:7: ", R"([Variant "delay"])"})
    EXPECT_TRUE(Holds(flat, part));
  const size_t left = flat.find("Leaves the book");
  EXPECT_TRUE(flat.find("Nc6") < left && left < flat.find("3. Bc4")) << pgn;
  EXPECT_EQ(Json({"evaluate", "--nodes", "1"}, pgn, 1).size(), 3);
}

TEST_F(BookTest, InTheBookOnlyItsOwnChoiceIsRecommended) {
  Run(Grow("mine", 1, {"--moves", "e4 e5"}));
  const std::string pgn = Run({"annotate", "--nodes", "3k"}, "1. e4 e5 2. Ba6 *\n").out;
  const std::string flat = absl::StrReplaceAll(pgn, {{"\n", " "}});
  EXPECT_TRUE(Holds(flat, "Ba6 $4"));
  EXPECT_TRUE(Holds(flat, "The book's choice."));
  EXPECT_FALSE(Holds(flat, "Better."));
}

TEST_F(BookTest, ANewcomersSlipsAreExplained) {
  EXPECT_TRUE(Holds(Run(Grow("books/a.book", 1, {}), "", 2).err, "book import NAME books/a.book"));
  EXPECT_TRUE(Holds(Run(Grow("mine", 1, {"--moves", "R@e1,e4"}), "", 2).err, "unless a variant"));
  Run(Grow("mine", 20, {}));
  EXPECT_TRUE(Holds(Run({"book", "show", "mine", "--limit", "1"}).out, "the best 1 of "));
}

}  // namespace
}  // namespace tabiya
