// Single records: odd positions, EPD, links and games.
#include "engine/notation/pgn_writer.h"
#include "engine/search/search.h"
#include "tests/engine/input/reading.h"

namespace tabiya {
namespace {

size_t CountSteps(const Record& record) { return record.position.value().Steps().size(); }

Line BestLine(const Record& record) {
  return Searcher(1024).Search(record.position.value(), {.nodes = 20000}).lines.at(0);
}

void ExpectMateInOne(const Record& record) {
  const Line line = BestLine(record);
  EXPECT_EQ(MateIn(line.score), 1);
  Position position = record.position.value();
  position.Play(line.steps.at(0));
  EXPECT_EQ(position.Ending().value().reason, Reason::kCheckmate);
}

std::string Repeated(const std::string& text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST(OddPosition, CastlingRightWithNoRookIsDroppedWithAWarning) {
  const Record record = ReadOne("r3k3/pppp4/8/8/8/8/PPPP4/4K2R w KQkq - 0 1");
  EXPECT_EQ(FenOrRefusal(record), "r3k3/pppp4/8/8/8/8/PPPP4/4K2R w Kq - 0 1");
  EXPECT_TRUE(Says(record.warnings.at(0), "castling rights Qk"));
  EXPECT_EQ(CountSteps(record), 22);
}

TEST(OddPosition, EnPassantSquareWithNoPawnIsDroppedWithAWarning) {
  const Record record = ReadOne("4k3/8/8/3P4/8/8/8/4K3 w - e6 0 1");
  EXPECT_EQ(FenOrRefusal(record), "4k3/8/8/3P4/8/8/8/4K3 w - - 0 1");
  EXPECT_TRUE(Says(record.warnings.at(0), "e6"));
  EXPECT_EQ(CountSteps(record), 6);
}

TEST(OddPosition, CheckOfTheSideNotToMoveIsRefusedAndTheFileGoesOn) {
  EXPECT_EQ(Read("3k4/8/8/8/8/8/3R4/6K1 w - - 0 1\n" + kPawnUp),
            (Texts{"1||Black is in check but White is to move", "2||" + kPawnUp}));
}

TEST(OddPosition, MissingKingIsRefused) {
  EXPECT_EQ(Read("8/5k2/8/2p5/8/1P6/8/R7 w - - 0 1"), Texts{"1||White has no king"});
}

TEST(OddPosition, MoreThan32PiecesAreAnalysed) {
  const Record record = ReadOne("rnbqkbnr/pppppppp/8/8/8/2N2N2/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  EXPECT_EQ(CountSteps(record), 22);
  EXPECT_GT(BestLine(record).score, 300);
}

TEST(OddPosition, MoreThan256MovesAreSearched) {
  const Record record = ReadOne("KQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/Q5pp/QQQQQQbk w - - 0 1");
  EXPECT_EQ(CountSteps(record), 259);
  ExpectMateInOne(record);
}

TEST(OddPosition, MissingCountersAreZeroAndOne) {
  const Record record = ReadOne("4k3/8/8/8/5pP1/8/8/4K3 b - g3");
  EXPECT_EQ(FenOrRefusal(record), "4k3/8/8/8/5pP1/8/8/4K3 b - g3 0 1");
  EXPECT_EQ(CountSteps(record), 7);
}

TEST(OddPosition, MateOnTheHundredthHalfMoveIsNoDraw) {
  const Record record = ReadOne("6k1/5ppp/8/8/8/8/8/1R4K1 w - - 99 80");
  ExpectMateInOne(record);
  EXPECT_EQ(record.position->Text(BestLine(record).steps.at(0)), "b1b8");
}

TEST(Epd, SixFieldsAndASemicolonKeepTheCounters) {
  const Record record = ReadOne("8/2k5/8/8/8/5R2/4K3/8 b - - 37 61;");
  EXPECT_EQ(FenOrRefusal(record), kRookUp);
  EXPECT_EQ(CountSteps(record), 8);
}

TEST(Epd, OperationsGiveTheNameAndCountersAndTheRestAreKept) {
  const Record record = ReadOne(
      R"(4k3/8/8/8/8/8/4P3/4K3 w - - bm Kd2 Kf2; id "a; \"b\", #c"; hmvc 12; fmvn 40; v=3 # note)");
  EXPECT_EQ(FenOrRefusal(record), kPawnUp);
  EXPECT_EQ(record.id, R"(a; "b", #c)");
  EXPECT_EQ(FormatOperations(record.operations), "bm Kd2 Kf2; v 3;");
}

TEST(Epd, OperationsAfterATabOrASemicolonAreNotCellsOfATable) {
  for (const char* gap : {"\t", ";", " ; "}) {
    const Record record = ReadOne(kPawnUp + gap + "bm Kd2; id \"x, y\";");
    EXPECT_EQ(record.id, "x, y");
    EXPECT_EQ(FormatOperations(record.operations), "bm Kd2;");
  }
}

TEST(Epd, DashesAndQuotesOfAWordProcessorAreRead) {
  EXPECT_EQ(Read("4k3/8/8/8/8/8/4P3/4K3 w – — 12\u00A040 id “a; b”;"), Texts{"1|a; b|" + kPawnUp});
  EXPECT_EQ(ReadOne(kPawnUp + " id \"the “best”\";").id, "the “best”");
}

TEST(Epd, MovesAreReplayedAsInUci) {
  EXPECT_EQ(Read("position fen " + kStart + " moves e2e4"), Texts{"1||" + kAfterE4});
}

TEST(Epd, FaultsAreNamed) {
  EXPECT_TRUE(Says(Read(kPawnUp + " id \"open;").at(0), "a quote is not closed"));
  EXPECT_EQ(Read(kPawnUp + " " + kRookUp), Texts{"1||the line holds a second position"});
  EXPECT_TRUE(Says(Read("4k3/8/8/8/8/8/4P3/4K3").at(0), "the side to move is missing"));
  EXPECT_TRUE(Says(ReadOne(kPawnUp + " 1-0").warnings.at(0), "ignored '1-0'"));
}

TEST(Epd, WhatIsWrittenReadsBack) {
  const std::string name = R"(a "b"; c\)";
  const Record record =
      ReadOne(FormatEpd({kRookUp, {{"variant", "\"chess960\""}, {"id", QuoteText(name)}}}));
  EXPECT_EQ(FenOrRefusal(record), kRookUp);
  EXPECT_EQ(record.id, name);
  EXPECT_EQ(record.position.value().rule_set().name(), "chess960");
}

TEST(Link, AnalysisAndEditorAddressesHoldAFen) {
  for (const std::string link :
       {"https://lichess.org/analysis/4k3/8/8/8/8/8/4P3/4K3_w_-_-_12_40",
        "lichess.org/analysis/standard/4k3/8/8/8/8/8/4P3/4K3_w_-_-_12_40#0",
        "https://lichess.org/analysis/fromPosition/4k3/8/8/8/8/8/4P3/4K3%20w%20-%20-%2012%2040",
        "https://lichess.org/editor/4k3/8/8/8/8/8/4P3/4K3_w_-_-_12_40?color=white",
        "https://example.org/board?a=b&fen=4k3%2F8%2F8%2F8%2F8%2F8%2F4P3%2F4K3+w+-+-+12+40"}) {
    EXPECT_EQ(Read(link), Texts{"1||" + kPawnUp}) << link;
  }
}

TEST(Link, NamesItsVariant) {
  const Record record = ReadOne("https://lichess.org/analysis/chess960/rk6/8/8/8/8/8/8/RK6_w_Qq_-");
  EXPECT_EQ(FenOrRefusal(record), "rk6/8/8/8/8/8/8/RK6 w Qq - 0 1");
}

TEST(Link, MovesArePlayedUpToThePlyShown) {
  EXPECT_EQ(Read("https://lichess.org/analysis/pgn/e4_e5_f4"), Texts{"1||" + kGambit});
  EXPECT_EQ(Read("https://lichess.org/analysis/pgn/e4_e5_f4#1"), Texts{"1||" + kAfterE4});
}

TEST(Link, WithNoPositionIsRefusedAndNotTakenForTheStart) {
  for (const std::string link :
       {"https://lichess.org/abcdefgh", "https://example.org/analysis?pgn=1.+e4",
        "https://lichess.org/analysis/pgn/"}) {
    EXPECT_TRUE(Says(Read(link).at(0), "the link holds no position")) << link;
  }
}

TEST(Pgn, ByteOrderMarkAndCrlfAreRead) {
  EXPECT_EQ(Read("\xEF\xBB\xBF[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\r\n[SetUp \"1\"]\r\n\r\n"
                 "1. Kd2 Kd7 *\r\n"),
            Texts{"1||8/3k4/8/8/8/8/3KP3/8 w - - 2 2"});
}

TEST(Pgn, EverySpellingOfANullMoveIsReadInAGameAndRefusedInALineOfSteps) {
  for (const std::string null : {"--", "Z0", "0000", "@@@@"}) {
    EXPECT_EQ(Read("1. e4 " + null + " 2. d4 *"),
              Texts{"1||rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2"});
    EXPECT_FALSE(PlaySteps(Position::FromFen(RuleSet(), "").value(), "e4 " + null + " d4").ok())
        << null;
  }
}

TEST(Pgn, ANullMovePassesTheTurnButAnswersNoCheck) {
  EXPECT_EQ(Read("1. e4 f5 2. Qh5+ -- *\n1. c4 Z0 2. Nc3 -- 3. g3 *\n1. d4 *"),
            (Texts{"1||move 2: a null move cannot answer a check",
                   "2||rnbqkbnr/pppppppp/8/8/2P5/2N3P1/PP1PPP1P/R1BQKBNR b KQkq - 0 3",
                   "3||" + kAfterD4}));
}

TEST(Pgn, CommentsVariationsAndAnnotationsAreSkipped) {
  EXPECT_EQ(
      Read("% escaped " + kPawnUp +
           "\n[White \"A \"B\"\"]\n[Black \"C\"]\n\n{before,\n\n[%clk 1] (} 1.e4! $1 ; 1. d4\n"
           "(1. d4 {)} (1. c4 --)) 1... e5 +- 2.f4?! 1/2-1/2 {after}\n"),
      Texts{"2|A \"B\" - C|" + kGambit});
}

TEST(Pgn, GamesNeedNoTagsResultsOrMoves) {
  EXPECT_EQ(Read("1. e4 e5\n2. f4\n1. d4\n"), (Texts{"1||" + kGambit, "3||" + kAfterD4}));
  EXPECT_EQ(Read("[FEN \"" + kPawnUp + "\"]\n[FEN \"" + kRookUp + "\"]\n"),
            (Texts{"1||" + kPawnUp, "2||" + kRookUp}));
  EXPECT_EQ(Read("[White \"a\"]\n\n[White \"b\"]\n\n1. e4"),
            (Texts{"1|a|" + kStart, "3|b|" + kAfterE4}));
}

TEST(Pgn, TitleIsReportedAndDoesNotMakeATable) {
  const Texts records = Read("Games, in PGN\n\n1. e4 e5\n2. f4 *\n");
  ASSERT_EQ(records.size(), 2);
  EXPECT_TRUE(Says(records[0], "'Games,' is not legal"));
  EXPECT_EQ(records[1], "3||" + kGambit);
}

TEST(Pgn, PlyTakesAnEarlierPosition) {
  EXPECT_EQ(Read("1. e4 e5 *", {.ply = 0}), Texts{"1||" + kStart});
  EXPECT_EQ(Read("1. e4 Z0 *", {.ply = 1}), Texts{"1||" + kAfterE4});
  EXPECT_EQ(Read("1. e4 e5 *", {.ply = 3}), Texts{"1||the game ends at ply 2, before ply 3"});
}

TEST(Pgn, VariantTagOverridesTheOptionWithAWarning) {
  const Record record =
      ReadOne("[Variant \"Fischerandom\"]\n[FEN \"rk6/8/8/8/8/8/8/RK6 w Aa - 0 1\"]\n1. O-O-O *",
              {.rule_set = RuleSet()});
  EXPECT_EQ(FenOrRefusal(record), "rk6/8/8/8/8/8/8/2KR4 b q - 1 1");
  EXPECT_TRUE(Says(record.warnings.at(0), "read as chess960"));
}

TEST(RuleSetName, MayBeAnotherProgramsOrATitle) {
  for (const auto& [given, own] : std::map<std::string, std::string>{
           {"placement", "prechess"},
           {"Classical", "chess"},
           {"Chess 960", "chess960"},
           {"Chess+", "chessplus"},
           {"nocastle:stalemate=win", "chess:castling=false,stalemate=win"},
           {"Anti-PreChess:pawnless=true", "antiprechess:pawnless=true"}})
    EXPECT_EQ(RuleSet::Parse(given).value().name(), own);
}

TEST(Pgn, UnknownVariantIsRefusedByName) {
  EXPECT_TRUE(Says(Read("[Variant \"Crazyhouse\"]\n1. e4 *").at(0), "no variant 'Crazyhouse'"));
}

// The first game is refused for `reason`, and the second is read.
void ExpectSpoilsOneGame(const std::string& text, const std::string& reason) {
  const std::vector<Record> records =
      ReadAll("[Event \"a\"]\n" + text + "\n[Event \"b\"]\n1. d4 *");
  ASSERT_EQ(records.size(), 2) << reason;
  EXPECT_TRUE(Says(FenOrRefusal(records[0]), reason));
  EXPECT_EQ(FenOrRefusal(records[1]), kAfterD4);
}

TEST(Pgn, FaultSpoilsOneGame) {
  ExpectSpoilsOneGame("1. e4 e5\n2. Ke3 *", "move 2 (line 3): 'Ke3' is not legal");
  ExpectSpoilsOneGame("1. e4 {open *", "a comment is not closed (line 2)");
  ExpectSpoilsOneGame("1. e4 (1. d4 *", "a variation is not closed");
  ExpectSpoilsOneGame("1. e4 ) *", "')' closes nothing");
  ExpectSpoilsOneGame("[White unquoted]\n1. e4 *", "a tag is [Name \"value\"]");
  ExpectSpoilsOneGame("[FEN \"" + kPawnUp + "\"]\n[FEN \"" + kRookUp + "\"]\n*",
                      "two different FEN");
}

TEST(Pgn, WhatIsWrittenReadsBack) {
  const Position end = ReadOne("1. e4 e5 2. f4").position.value();
  const std::string text = FormatPgn(
      end.Start(), {.tags = {{"Event", "a \"b\""}}, .line = {"[%eval 0.3]", end.history()}});
  EXPECT_EQ(Read(text), Texts{"1|a \"b\"|" + kGambit});
}

TEST(PgnLimit, VariationsNest64Deep) {
  const auto nested = [](size_t depth) {
    return "1. e4 " + Repeated("(1. d4 ", depth) + Repeated(")", depth) + " *";
  };
  EXPECT_EQ(Read(nested(64)), Texts{"1||" + kAfterE4});
  ExpectSpoilsOneGame(nested(65), "variations nest more than 64 deep");
  ExpectSpoilsOneGame(nested(100000), "variations nest more than 64 deep");
}

TEST(PgnLimit, GameHas40000Steps) {
  const std::string shuffle = "1. " + Repeated("Nf3 Nf6 Ng1 Ng8\n", 10000);
  EXPECT_EQ(Read(shuffle, {.ply = 0}), Texts{"1||" + kStart});
  ExpectSpoilsOneGame(shuffle + "e4 *", "a game has at most 40000 steps");
}

TEST(PgnLimit, TagsAreBoundedInNumberAndLength) {
  std::string tags;
  for (int i = 0; i < 256; ++i) absl::StrAppend(&tags, "[T", i, " \"x\"]\n");
  ExpectSpoilsOneGame(tags + "*", "a game has at most 256 tags");
  ExpectSpoilsOneGame("[Site \"" + Repeated("x", 4096) + "\"]\n*", "at most 4096 bytes");
}

TEST(PgnLimit, LongLineOrWordSpoilsOneGame) {
  ExpectSpoilsOneGame("1. e4 {" + std::string(1 << 20, 'x') + "} *", "longer than the limit");
  ExpectSpoilsOneGame("1. " + Repeated("x", 65) + " *", "is not a step");
}

}  // namespace
}  // namespace tabiya
