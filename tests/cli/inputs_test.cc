// Files as chess people have them. Each test has one from inputs/, and another of its kind.
#include "absl/strings/str_replace.h"
#include "tests/support/command.h"

namespace tabiya {
namespace {

class InputsTest : public CommandTest {
 protected:
  using Rows = std::vector<nlohmann::json>;

  static std::string Input(const std::string& name) {
    return TABIYA_SOURCE_DIR "/tests/cli/inputs/" + name;
  }
  Rows OfFile(const std::string& name, int status = 0, const Arguments& more = {}) const {
    return Json(evaluate_ + Arguments{Input(name)} + more, "", status);
  }
  Rows OfText(const std::string& text, int status = 0, const Arguments& more = {}) const {
    return Json(evaluate_ + more, text, status);
  }
  // On one line.
  std::string Annotated(const std::string& file, const std::string& text = "",
                        int status = 0) const {
    const std::string pgn =
        Run({"annotate", file.empty() ? "-" : Input(file), "--nodes", "5k"}, text, status).out;
    return absl::StrReplaceAll(pgn, {{"\n", " "}});
  }
  void Shell(const std::string& command) const {
    const Finished shell =
        RunTabiya({"-c", "cd \"$0\" && " + command, scratch_.path()}, {.program = "/bin/sh"});
    ASSERT_EQ(shell.status, 0) << shell.err;
  }

  const std::string e4_ = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
  const std::string e4_e5_ = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
  const std::string back_rank_ = "6k1/5ppp/8/8/8/8/8/R5K1 w - - ";
};

TEST_F(InputsTest, BmMayGiveAMatesDistance) {
  const Rows rows = OfFile("epd-bm-mate-distance.epd");
  for (const int mate : {1, 2}) {
    EXPECT_EQ(rows.at(mate - 1)["id"], mate == 1 ? "back rank" : "ladder");
    EXPECT_EQ(rows[mate - 1]["mate"], mate);
    EXPECT_EQ(rows[mate - 1]["solved"], true);
    EXPECT_TRUE(
        Holds(Run(evaluate_ + Arguments{Input("epd-bm-mate-distance.epd"), "--format", "epd"}).out,
              "bm #" + std::to_string(mate) + ";"));
  }
  const Rows more = OfText("7k/R7/8/8/8/8/8/1R4K1 b - - bm #-1; id \"lost\";\n"
                           "7k/8/8/8/8/8/R7/1R4K1 w - - bm #1;\n" +
                           back_rank_ + "dm 1;\n");
  EXPECT_EQ(more.at(0)["id"], "lost");
  EXPECT_EQ(more[0]["solved"], true);
  EXPECT_EQ(more.at(1)["solved"], false);
  EXPECT_EQ(more.at(2)["solved"], true);
}

TEST_F(InputsTest, BmMayHaveCommasAndOneThatCannotBeReadIsNamed) {
  const Rows rows = OfFile("epd-bm-comma-or-unreadable.epd");
  EXPECT_EQ(rows.at(0)["solved"], true);
  EXPECT_TRUE(Holds(rows.at(1)["warnings"].dump(), "Qa8"));
  EXPECT_FALSE(rows[1].contains("solved"));
  EXPECT_EQ(rows.at(2)["solved"], true);
  const Rows more = OfText(back_rank_ + "bm Ra7,Ra8 #; id \"x\";\n" + back_rank_ + "am Ta8;\n");
  EXPECT_EQ(more.at(0)["solved"], true);
  EXPECT_EQ(more[0]["id"], "x");
  EXPECT_TRUE(Holds(more.at(1)["warnings"].dump(), "am cannot be checked: 'Ta8'"));
}

TEST_F(InputsTest, ADoubleForfeitIsNoCastling) {
  const std::string italian = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
  const Rows rows = OfFile("result-double-forfeit.pgn");
  EXPECT_EQ(rows.at(0)["fen"], italian);
  EXPECT_EQ(rows.at(1)["fen"], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  const std::string moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 ";
  const Rows more =
      OfText(moves + "0–0\n" + moves + "4. 0-0\n" + moves + "1/2 - 1/2\n" + moves + "1:0");
  ASSERT_EQ(more.size(), 4);
  for (const int game : {0, 2, 3}) EXPECT_EQ(more[game]["fen"], italian);
  EXPECT_TRUE(Holds(more[1]["fen"], "RNBQ1RK1 b kq"));
}

TEST_F(InputsTest, AGameWhoseStartIsMissingIsRefused) {
  EXPECT_TRUE(
      Holds(OfFile("chess960-fen-unknown.pgn", 1).at(0)["error"], "start position is missing"));
  const Rows more = OfText("[Variant \"Fischer Random\"]\n1. e4 *\n[SetUp \"1\"]\n1. e4 *\n", 1);
  for (const int game : {0, 1})
    EXPECT_TRUE(Holds(more.at(game)["error"], "start position is missing"));
}

TEST_F(InputsTest, ACommentThatIsNeverClosedSpoilsOnlyItsGame) {
  const Rows rows = OfFile("cut-inside-comment.pgn", 1);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0]["line"], 1);
  EXPECT_TRUE(Holds(rows[0]["error"], "a comment is not closed"));
  EXPECT_EQ(rows[1]["id"], "Green team - Grey team");
  EXPECT_EQ(rows[1]["fen"], "rnbqkb1r/ppp1pppp/5n2/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R w KQkq - 2 3");
  for (const char* next : {"\n1. e4 {best} *", "[Event \"joined\"]\n1. e4 *"}) {
    const Rows more = OfText(std::string("1. d4 {cut sho") + next, 1);
    EXPECT_TRUE(Holds(more.at(0)["error"], "a comment is not closed"));
    EXPECT_EQ(more.at(1)["fen"], e4_);
  }
  EXPECT_EQ(OfText("1. e4 {as in\n[Event \"quoted\"]\n1. e4 c5} e5 *").at(0)["fen"], e4_e5_);
}

TEST_F(InputsTest, PlyTakesTheMovesOfATable) {
  const nlohmann::json row = OfFile("lichess-puzzle.csv", 0, {"--ply", "1"}).at(0);
  EXPECT_EQ(row["fen"], "6k1/5ppp/8/8/8/8/3r1PPP/4R1K1 w - - 1 31");
  EXPECT_EQ(row["best"], "e1e8");
  EXPECT_EQ(row["mate"], 1);
  const Rows more =
      OfText("name,pgn,fen\nopen,1. e4 e5," + e4_e5_ + "\nbare,," + e4_e5_, 0, {"--ply", "1"});
  EXPECT_EQ(more.at(0)["fen"], e4_);
  EXPECT_TRUE(Holds(more.at(1)["warnings"].dump(), "--ply does not apply"));
}

TEST_F(InputsTest, CastlingMayHaveAnyDash) {
  const std::string castled = "rnbq1rk1/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w - - 6 5";
  EXPECT_EQ(OfFile("castling-en-dash.pgn").at(0)["fen"], castled);
  EXPECT_EQ(OfText("1. e2—e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4.0\u20110 00 *").at(0)["fen"], castled);
}

TEST_F(InputsTest, Chess960NeedsNoTag) {
  const nlohmann::json row = OfFile("chess960-no-variant-tag.pgn").at(0);
  EXPECT_EQ(row["fen"], "rbbqnrkn/pppppppp/8/8/8/8/PPPPPPPP/RBBQNRKN w - - 2 2");
  EXPECT_TRUE(Holds(row["warnings"].dump(), "read as chess960"));
  // A king that has moved, under stale rights, is still chess.
  const Rows more =
      OfText("1k4r1/8/8/8/8/8/8/1K4R1 w Gg - 0 1\nr4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 1\n"
             "r4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 1 moves O-O-O\n");
  EXPECT_EQ(more.at(0)["rule_set"], "chess960");
  EXPECT_EQ(more.at(1)["rule_set"], "chess");
  EXPECT_EQ(more.at(2)["rule_set"], "chess960");
  EXPECT_EQ(
      OfText("1k4r1/8/8/8/8/8/8/1K4R1 w Gg -", 0, {"--variant", "Classical"}).at(0)["rule_set"],
      "chess");
}

TEST_F(InputsTest, PieceLettersOfAnotherLanguageAreNamed) {
  EXPECT_TRUE(Holds(OfFile("german-piece-letters.pgn", 1).at(0)["error"], "must be English"));
  // The French king's move is a legal one of the rook.
  const Rows more =
      OfText("[FEN \"4k3/8/8/8/8/8/8/4K2R w - -\"]\n1. Rf1 Rd7 2. Th7+ *\n1. e4 e5 2. Кf3 *", 1,
             {"--ply", "1"});
  for (const int game : {0, 1}) EXPECT_TRUE(Holds(more.at(game)["error"], "must be English"));
}

TEST_F(InputsTest, ABoardMayEndInASlash) {
  EXPECT_EQ(OfFile("fen-trailing-slash.epd").at(0)["fen"], "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
  EXPECT_EQ(OfText("[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR/ w KQkq - 0 1\"]\n1. e4 *")
                .at(0)["fen"],
            e4_);
  EXPECT_TRUE(Holds(OfText("4k3/8/8/8/8/8/4K3/ w - - 0 1", 1).at(0)["error"], "7 ranks"));
}

TEST_F(InputsTest, AGlyphMayBeGluedToItsMove) {
  EXPECT_EQ(OfFile("glyph-glued-to-move.pgn").at(0)["fen"],
            "rnb1kbnr/1pppqppp/p7/4N3/4P3/8/PPPP1PPP/RNBQKB1R w KQkq - 1 4");
  EXPECT_EQ(OfText("1. e4!N e5+/= *").at(0)["fen"], e4_e5_);
}

TEST_F(InputsTest, APolyglotBookIsImportedAndSearched) {
  const auto in_book = [&](const std::string& book, const std::string& moves) {
    std::set<std::string> steps;
    const nlohmann::json page = Json({"book", "show", book, "--moves", moves}).at(0);
    for (const nlohmann::json& step : page["steps"]) {
      if (step["in_book"]) steps.insert(step["step"].get<std::string>());
      EXPECT_EQ(step["nodes"], 900);
    }
    return steps;
  };
  Run({"book", "import", "theirs", Input("polyglot-book.bin"), "--nodes", "900"});
  EXPECT_EQ(in_book("theirs", ""), (std::set<std::string>{"e2e4", "d2d4"}));
  EXPECT_EQ(in_book("theirs", "e4"), std::set<std::string>{"c7c5"});

  // Made by Polyglot itself, with castling, an en passant capture and a transposition.
  const std::string line = "1. e4 Nf6 2. e5 d5 3. exd6 exd6 4. Nf3 Be7 5. Be2 O-O";
  scratch_.Write("a.pgn", "[Result \"1/2-1/2\"]\n\n" + line +
                              " 1/2-1/2\n\n[Result \"1/2-1/2\"]\n\n"
                              "1. e4 Nf6 2. e5 d5 3. exd6 exd6 4. Be2 Be7 5. Nf3 Nc6 1/2-1/2\n");
  Shell("/usr/games/polyglot make-book -pgn a.pgn -bin a.bin -min-game 1 && gzip a.bin");
  EXPECT_FALSE(Run({"book", "import", "made", scratch_ / "a.bin.gz", "--nodes", "900"})
                   .err.starts_with("warning"));
  EXPECT_EQ(in_book("made", line.substr(0, line.find(" O-O"))),
            (std::set<std::string>{"e8g8", "b8c6"}));
  EXPECT_TRUE(
      Holds(Run({"book", "import", "x", scratch_ / "a.pgn"}, "", 2).err, "nor a Polyglot book"));
}

TEST_F(InputsTest, CompressedFilesAreUnpacked) {
  for (const char* name : {"compressed.pgn.zst", "compressed.pgn.gz", "compressed.zip"}) {
    const nlohmann::json row = OfFile(name).at(0);
    EXPECT_EQ(row["id"], "Packed");
    EXPECT_EQ(row["fen"], "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3");
  }
  scratch_.Write("a.pgn", "1. e4 *\n");
  scratch_.Write("b.csv", "name,fen\nopen," + e4_e5_);
  scratch_.Write(".DS_Store", std::string(100, '\1'));
  scratch_.Write("p.toml", "[material]\nmin_men = 2\n");
  Shell("bzip2 -k a.pgn && zstd -q b.csv && gzip -c a.pgn > twice && gzip -c a.pgn >> twice && "
        "zip -q all.zip .DS_Store a.pgn b.csv && touch w.xml && zip -q sheet.xlsx w.xml && gzip "
        "p.toml");
  EXPECT_EQ(OfText(ReadFile(scratch_ / "a.pgn.bz2")).at(0)["fen"], e4_);
  EXPECT_EQ(OfText(ReadFile(scratch_ / "b.csv.zst")).at(0)["id"], "open");
  EXPECT_EQ(OfText(ReadFile(scratch_ / "twice")).size(), 2);
  const Rows all = OfText(ReadFile(scratch_ / "all.zip"));
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[1]["file"], "stdin/b.csv");
  EXPECT_EQ(all[1]["fen"], e4_e5_);
  EXPECT_TRUE(Holds(Run(evaluate_, ReadFile(scratch_ / "sheet.xlsx"), 2).err, "save it as CSV"));
  Run({"proposals", "screen", "--fen", e4_, "--policy", scratch_ / "p.toml.gz"});
}

TEST_F(InputsTest, APerftSuiteGivesItsPositions) {
  const auto all =
      Json(evaluate_, "# Two\nid first\nepd " + e4_ + "\nperft 1 20\nperft 2 600\n\nepd " + e4_e5_ +
                          "\nperft 1 29\n");
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0]["id"], "first");
  EXPECT_EQ(all[1]["fen"], e4_e5_);
}

TEST_F(InputsTest, ACompressedFileThatIsCutShortIsRefused) {
  for (const char* name : {"compressed.pgn.zst", "compressed.pgn.gz", "compressed.zip"}) {
    const std::string cut = ReadFile(Input(name)).substr(0, 55);
    EXPECT_TRUE(Holds(Run(evaluate_, cut, 2).err, "damaged or cut short")) << name;
  }
}

TEST_F(InputsTest, ALinkMayHaveMoveNumbers) {
  EXPECT_EQ(OfFile("link-pgn-move-numbers.txt").at(0)["fen"], e4_e5_);
  EXPECT_EQ(OfText("lichess.org/analysis/pgn/1.+e4+e5+2.+Nf3?color=black#1").at(0)["fen"], e4_);
}

TEST_F(InputsTest, ALinkMayGiveAChess960Number) {
  const nlohmann::json row = OfFile("link-editor-960-number.txt").at(0);
  EXPECT_EQ(row["rule_set"], "chess960");
  EXPECT_EQ(row["fen"], "qnbbnrkr/pppppppp/8/8/8/8/PPPPPPPP/QNBBNRKR w KQkq - 0 1");
  const Rows more = OfText("https://lichess.org/analysis/chess960?position=0\n"
                           "https://lichess.org/analysis/chess960?position=960\n",
                           1);
  EXPECT_TRUE(Holds(more.at(0)["fen"], "bbqnnrkr/"));
  EXPECT_TRUE(Holds(more.at(1)["error"], "from 0 to 959"));
}

TEST_F(InputsTest, ALinkWithNoPositionIsRefused) {
  const std::string more = "https://lichess.org/analysis\nhttps://lichess.org/editor?color=black\n"
                           "https://lichess.org/analysis/chess960\n";
  for (const Rows& rows : {OfFile("link-without-position.txt", 1), OfText(more, 1)}) {
    ASSERT_EQ(rows.size(), 3);
    for (const nlohmann::json& row : rows)
      EXPECT_TRUE(Holds(row["error"], "the link holds no position"));
  }
}

TEST_F(InputsTest, ALinksPathMayNameItsVariant) {
  const Rows rows = OfFile("link-variant-in-path.txt", 1);
  for (const int line : {0, 1})
    EXPECT_TRUE(Holds(rows.at(line)["error"], "there is no variant 'atomic'"));
  EXPECT_EQ(OfText("https://example.org/analysis/placement?fen=4k3/8/8/8/8/8/4P3/4K3[N]_w")
                .at(0)["rule_set"],
            "prechess");
}

TEST_F(InputsTest, AnnotateKeepsCommentsAndVariations) {
  const std::string pgn = Annotated("annotate-keeps-comments.pgn");
  for (const char* part : {"{Opening remark.} 1. e4", "e5 {line remark", "{Brace remark.",
                           "( 2. f4 {Side remark.} exf4 )"})
    EXPECT_TRUE(Holds(pgn, part));
  const std::string more = Annotated(
      "", "1. e4!? (1. d4 (1. c4 --)) ; a } brace\ne5 ± 1-0 {after}\n\n1. e4 {kept} Z0 2. d4 *\n",
      1);
  for (const char* part :
       {"e4 $5", "( 1. d4 ( 1. c4 -- ) ) ; a } brace", "e5 $16 {after", "1. e4 {kept} Z0 2. d4 *"})
    EXPECT_TRUE(Holds(more, part));
}

TEST_F(InputsTest, AnnotateMakesACommentOfAStraySignBeforeTheFirstMove) {
  EXPECT_TRUE(Holds(Annotated("", "[Event \"a\"]\n\n$14 & 1. e4 *"), "$14 {&} 1. e4"));
  EXPECT_TRUE(Holds(Annotated("", "[Event \"a\"] % 1. e4 *"), "{%} 1. e4"));
}

TEST_F(InputsTest, AnnotateReplacesOldEvaluations) {
  const std::string pgn = Annotated("annotate-old-evals.pgn");
  EXPECT_EQ(absl::StrReplaceAll(pgn, {{"[%eval", ""}}).size(), pgn.size() - size_t{3} * 6);
  for (const char* old : {"7.77", "8.88", "9.99"}) EXPECT_FALSE(Holds(pgn, old));
  EXPECT_TRUE(Holds(pgn, "Develops."));
  EXPECT_TRUE(Holds(pgn, "[Annotator \"Club coach; tabiya-"));
  const std::string once = Annotated("", "1. e4 {[%clk 0:03:00] [%eval #9,30]} e5 2. Ba6 *");
  EXPECT_TRUE(Holds(once, "[%clk 0:03:00]") && !Holds(once, "#9"));
  EXPECT_EQ(Annotated("", once), once);
}

TEST_F(InputsTest, AnnotateKeepsTextThatIsNotUtf8) {
  EXPECT_TRUE(Holds(Annotated("annotate-windows-1252.pgn"), "Ein sch\xF6ner Zug f\xFCr Wei\xDF."));
  EXPECT_TRUE(Holds(Annotated("", "[White \"\xC0\xEB\xE5\xF5\xE8\xED\"]\n1. e4 *"),
                    "[White \"\xC0\xEB\xE5\xF5\xE8\xED\"]"));
}

TEST_F(InputsTest, AnnotateSeesPastADrawThatNobodyClaimed) {
  const std::string pgn = Annotated("annotate-blunder-after-threefold.pgn");
  ASSERT_TRUE(Holds(pgn, "6. Bh6 $4 {A blunder"));
  EXPECT_LT(std::stod(pgn.substr(pgn.find("[%eval", pgn.find("Bh6")) + 6)), -3);
  EXPECT_TRUE(Holds(pgn, "Better."));
  EXPECT_TRUE(Holds(
      Annotated("",
                "[FEN \"r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 99 80\"]\n80. Rb1 Ra7 81. Rb6 Ra1+ *"),
      "Rb6 $4"));
}

TEST_F(InputsTest, AnnotateCountsAMateFromThePositionAfterTheMove) {
  const std::string pgn = Annotated("annotate-mate-distance.pgn");
  EXPECT_TRUE(Holds(pgn, "6. Bxf7+ {[%eval #1]"));
  EXPECT_TRUE(Holds(pgn, "5... Bxd1 $4 {A blunder"));
  EXPECT_TRUE(Holds(pgn, "[%eval #2]} ( 5... dxe5"));
  EXPECT_TRUE(Holds(Annotated("", "1. f3 e5 2. g4 a6 *"), "Qh4# {Better.}"));
}

}  // namespace
}  // namespace tabiya
