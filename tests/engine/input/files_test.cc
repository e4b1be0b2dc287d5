// Whole files: encodings, lists and tables.
#include "base/lines.h"
#include "engine/input/csv.h"
#include "tests/engine/input/reading.h"

namespace tabiya {
namespace {

using std::string_literals::operator""s;

const std::string kTooLong = "the line is longer than the limit of 1048576 bytes";

// `latin1` in UTF-16, with its byte-order mark.
std::string Utf16(const std::string& latin1, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (char c : latin1) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

TEST(Encoding, ByteOrderMarkDecides) {
  for (bool big_endian : {false, true}) {
    EXPECT_EQ(Read(Utf16("name\tfen\r\nR\xE9ti\t" + kPawnUp + "\r\n", big_endian),
                   {.encoding = "windows-1252"}),
              Texts{"2|Réti|" + kPawnUp});
  }
}

TEST(Encoding, IsNamedAndNeverGuessed) {
  const std::string line = kPawnUp + " id \"R\xE9ti\";";
  EXPECT_EQ(Read(line, {.encoding = "windows-1252"}), Texts{"1|Réti|" + kPawnUp});
  EXPECT_EQ(Read(line), Texts{"1|R\uFFFDti|" + kPawnUp});
  EXPECT_TRUE(Says(ReadOne(line).warnings.at(0), "--encoding"));
  EXPECT_EQ(FileRefusal(line, {.encoding = "klingon"}), "there is no encoding 'klingon'");
}

TEST(Encoding, CharacterOrLineEndMayStraddleTwoReads) {
  const std::string line = kPawnUp + " id \"é\";\r\n";
  for (size_t before = line.size() - 7; before <= line.size(); ++before) {
    EXPECT_EQ(Read(absl::StrCat(std::string((1 << 16) - before, ' '), line, kRookUp)),
              (Texts{"1|é|" + kPawnUp, "2||" + kRookUp}));
  }
}

TEST(Encoding, BinaryFileGetsOneMessageThatItIsNotText) {
  const std::string gzip =
      "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x33\xc9\x36\xd6\xb7\x80\x43\x93\x00\x63\x7d\x13"
      "\x6f\x63\x85\x72\x05\x5d\x20\x4c\xca\x55\xf0\x4e\x31\xb2\x56\xc8\x4c\x51\x50\x4a\x54\xb2"
      "\xe6\x02\x00\x45\xfb\x4d\xee\x2c\x00\x00\x00"s;
  EXPECT_TRUE(Says(FileRefusal(gzip), "it is not text"));
}

TEST(List, BlankLinesAndCommentsAreSkippedButCounted) {
  EXPECT_EQ(Read("# one, two\n\n  " + kPawnUp + " # note\n#" + kStart + "\n \t\n" + kRookUp),
            (Texts{"3||" + kPawnUp, "6||" + kRookUp}));
  EXPECT_EQ(Read("# nothing\n"), Texts{});
  EXPECT_EQ(Read(""), Texts{});
}

TEST(List, LinesEndInAnyWay) {
  for (const std::string& end : {"\n"s, "\r\n"s, "\r"s, "\0\n"s}) {
    EXPECT_EQ(Read(absl::StrCat(kPawnUp, end, kRookUp, end, "\x1a")),
              (Texts{"1||" + kPawnUp, "2||" + kRookUp}));
  }
}

TEST(List, WordsBeforeAPositionNameIt) {
  EXPECT_EQ(
      Read("1. Pawn, alone: " + kPawnUp + "\n2) " + kRookUp + "\n- " + kPawnUp +
           "\nFEN: " + kRookUp),
      (Texts{"1|1. Pawn, alone|" + kPawnUp, "2|2|" + kRookUp, "3||" + kPawnUp, "4||" + kRookUp}));
}

TEST(List, MayMixPositionsLinksAndGames) {
  EXPECT_EQ(Read(kPawnUp + "\nOpen: https://lichess.org/analysis/pgn/e4\n1. d4"),
            (Texts{"1||" + kPawnUp, "2|Open|" + kAfterE4, "3||" + kAfterD4}));
}

TEST(List, TabsMaySeparateTheFields) {
  EXPECT_EQ(Read("4k3/8/8/8/8/8/4P3/4K3\tw\t-\t-\t12\t40"), Texts{"1||" + kPawnUp});
}

TEST(List, FaultyFirstLineIsNotTakenForAHeading) {
  EXPECT_EQ(Read("not a fen\n" + kPawnUp),
            (Texts{"1||'not' is not the board of a FEN", "2||" + kPawnUp}));
}

TEST(List, LongLineIsRefusedAndTheRestAreRead) {
  const std::string longest = kPawnUp + std::string(Lines::kMaxLineBytes - kPawnUp.size(), ' ');
  EXPECT_EQ(Read(longest + " \n" + longest + "\n" + kRookUp),
            (Texts{"1||" + kTooLong, "2||" + kPawnUp, "3||" + kRookUp}));
}

TEST(File, IsReadAsItIsNeeded) {
  std::string text;
  for (int i = 0; i < 50000; ++i) text += kPawnUp + "\n";
  std::istringstream input(text);
  EXPECT_EQ(FenOrRefusal(RecordReader::Open(input, {}).value()->Next().value()), kPawnUp);
  EXPECT_EQ(input.tellg(), 1 << 16);
}

TEST(File, JsonGetsOneMessage) {
  const std::string object = R"({"line":1,"fen":")" + kPawnUp + "\"}\n";
  EXPECT_TRUE(Says(FileRefusal(object), "JSON is not read"));
  EXPECT_TRUE(Says(FileRefusal("[\n" + object + "]"), "JSON is not read"));
  EXPECT_EQ(Read("{\"a quotation\"}\n1. e4"), Texts{"2||" + kAfterE4});
}

TEST(File, MarkdownFencesAreSkipped) {
  EXPECT_EQ(Read("```\n" + kPawnUp + "\n```\n"), Texts{"2||" + kPawnUp});
  EXPECT_EQ(Read("```pgn\n1. e4\n```\n"), Texts{"2||" + kAfterE4});
  EXPECT_EQ(Read("```csv\nid,fen\na," + kPawnUp + "\n```\n"), Texts{"3|a|" + kPawnUp});
}

TEST(Table, AnyOfFourDelimitersIsFound) {
  for (const char* d : {",", ";", "\t", "|"}) {
    EXPECT_EQ(
        Read(absl::StrCat(" FEN ", d, "Name", d, "score\n", kPawnUp, d, "\"a, b\"", d, "1\n")),
        Texts{"2|a, b|" + kPawnUp});
  }
  EXPECT_EQ(Read("sep=;\nfen;name;score\n" + kPawnUp + ";a;0,5"), Texts{"3|a|" + kPawnUp});
}

TEST(Table, TitlesEmptyRowsAndRepeatedHeadingsAreSkipped) {
  EXPECT_EQ(Read("FEN,,\nhttps://example.org/a/b/c/d,,\n,,\n#,name,fen\n#1,a," + kPawnUp +
                 "\n,,\n#,name,fen\n#" + kStart + ",\n2,b," + kRookUp),
            (Texts{"5|a|" + kPawnUp, "9|b|" + kRookUp}));
}

TEST(Table, MarkdownIsRead) {
  EXPECT_EQ(Read("| name | fen |\n|:--|---|\n| a | " + kPawnUp + " |"), Texts{"3|a|" + kPawnUp});
}

TEST(Table, HeadingsMayBeMissingOrUnknown) {
  EXPECT_EQ(Read("a," + kPawnUp), Texts{"1|a|" + kPawnUp});
  EXPECT_EQ(Read(kPawnUp + "\ta"), Texts{"1|a|" + kPawnUp});
  EXPECT_EQ(Read("a\t1. e4"), Texts{"1|a|" + kAfterE4});
  EXPECT_EQ(Read("Stellung;Opening name\n" + kPawnUp + ";a"), Texts{"2|a|" + kPawnUp});
  EXPECT_EQ(
      Read("id,game,board\na,https://lichess.org/abcdefgh,https://lichess.org/analysis/pgn/e4"),
      Texts{"2|a|" + kAfterE4});
}

TEST(Table, OneColumnMayBeHeadedOrQuoted) {
  EXPECT_EQ(Read("FEN\n" + kPawnUp), Texts{"2||" + kPawnUp});
  EXPECT_EQ(Read("pgn\n1. e4\nd4"), (Texts{"2||" + kAfterE4, "3||" + kAfterD4}));
  EXPECT_EQ(Read("\"" + kPawnUp + " id \"\"a\"\";\""), Texts{"1|a|" + kPawnUp});
}

TEST(Table, FaultyFirstRowIsNotTakenForHeadings) {
  for (const char* headings : {"name,fen", "name,Start FEN", "name,position"}) {
    EXPECT_EQ(Read(absl::StrCat(headings, "\nbad fen,not a fen\na,", kPawnUp)),
              (Texts{"2|bad fen|'not' is not the board of a FEN", "3|a|" + kPawnUp}));
  }
}

TEST(Table, GamesMayLackNumbersOrSpanLines) {
  EXPECT_EQ(Read("name,moves\na,e4 e5 f4\nb,d2d4"), (Texts{"2|a|" + kGambit, "3|b|" + kAfterD4}));
  EXPECT_EQ(Read("pgn,name\n\"[Event \"\"x\"\"]\n\n1. e4 e5 {a, b, c}\n2. f4 *\",a\n1. d4,b\n"),
            (Texts{"2|a|" + kGambit, "6|b|" + kAfterD4}));
}

TEST(Table, CountOfMovesIsNotTakenForAGame) {
  EXPECT_EQ(Read("name,moves\na,40"), Texts{"2|a|'40' is not the board of a FEN"});
}

TEST(Table, FenComesBeforeMovesUnlessItsCellIsEmpty) {
  EXPECT_EQ(
      Read("PuzzleId,FEN,Moves\na," + kPawnUp + ",e1d2\nb,,e2e4\nc,,"),
      (Texts{"2|a|" + kPawnUp, "3|b|" + kAfterE4, "4|c|the row's cell for the position is empty"}));
}

TEST(Table, TwoColumnsOfPositionsNeedAChoice) {
  const std::string rows = "\n" + kPawnUp + "," + kRookUp;
  for (const std::string headings : {"start fen,end fen", "before,after", "fen,FEN"}) {
    EXPECT_TRUE(Says(FileRefusal(headings + rows), "--column")) << headings;
  }
  EXPECT_EQ(Read("before,After" + rows, {.column = "after"}), Texts{"2||" + kRookUp});
  EXPECT_EQ(FileRefusal("before,after" + rows, {.column = "x"}), "no column is headed 'x'");
}

TEST(Table, ChosenColumnMayHoldMoves) {
  EXPECT_EQ(Read("fen,line\n" + kPawnUp + ",e4 e5", {.ply = 1, .column = "line"}),
            Texts{"2||" + kAfterE4});
}

TEST(Table, RowNamesItsRuleSet) {
  const Record record = ReadOne("fen,rule_set\nrk6/8/8/8/8/8/8/RK6 w Qq - 0 1,Chess 960");
  EXPECT_EQ(record.position.value().rule_set().name(), "chess960");
}

TEST(Table, QuotedNameMaySpanLines) {
  EXPECT_EQ(Read("name,fen\n\"two\nlines\"," + kPawnUp + "\nb," + kRookUp),
            (Texts{"2|two lines|" + kPawnUp, "4|b|" + kRookUp}));
}

TEST(Table, StrayQuoteSpoilsOneRow) {
  EXPECT_EQ(Read("name,fen\n\"a," + kStart + "\nb," + kPawnUp + "\n\"c, d\"," + kRookUp + "\n\"e," +
                 kStart + "\n5\" board," + kRookUp),
            (Texts{"2||a quote is not closed", "3|b|" + kPawnUp, "4|c, d|" + kRookUp,
                   "5||a quote is not closed", "6|5\" board|" + kRookUp}));
}

TEST(Table, UnquotedDelimiterIsNamed) {
  EXPECT_TRUE(Says(Read("name,fen\na, b," + kPawnUp).at(0), "3 cells under 2 headings"));
  EXPECT_TRUE(Says(ReadOne("fen,name\n" + kPawnUp + ",a, b").warnings.at(0), "3 cells under 2"));
}

TEST(Table, WhatIsWrittenReadsBack) {
  EXPECT_EQ(Read("line,id,fen\n1," + CsvCell("'=a, \"b\"") + "," + kPawnUp),
            Texts{"2|=a, \"b\"|" + kPawnUp});
}

TEST(Table, LongRowIsRefusedAndTheRestAreRead) {
  const std::string half = std::string(Lines::kMaxLineBytes / 2, ' ');
  EXPECT_EQ(
      Read("id,fen\n" + half + half + "x\n\"a" + half + "\n" + half + "\nb," + kPawnUp),
      (Texts{"2||" + kTooLong, "3||a quote is not closed within 1048576 bytes", "5|b|" + kPawnUp}));
}

}  // namespace
}  // namespace tabiya
