#include "engine/book/file.h"

#include "absl/strings/match.h"
#include "base/content_hash.h"
#include "features/books/polyglot/format.h"
#include "features/books/polyglot/reader.h"
#include "features/books/polyglot/writer.h"
#include "tests/engine/positions.h"
#include "tests/support/books.h"

namespace tabiya::book {
namespace {

std::string ErrorOf(const std::string& file) {
  return std::string(ParseFile(file).status().message());
}

std::string Resealed(std::string file) {
  file.resize(file.size() - 64);
  return file + ContentHash(file);
}

TEST(BookFile, ReadsBackWholeWithCyclesMatesAndGames) {
  for (const Position& root : {At("chess", "8/8/3k4/p6p/P6P/3K4/8/8 w - - 0 1"), At("chessplus"),
                               At("marseillais", "7k/8/5K2/8/8/8/8/6Q1 w - - 0 2")}) {
    Graph grown = GrownBook(root, 300, 1);
    grown.SetGames(5, {0, 3, {1, 0, 0, 0, 0, 200, 0, 0, 0, 0, 2}});
    Graph read = Must(ParseFile(FormatFile(grown)));
    Must(read.PropagateRange(0, 300));
    for (NodeId id = 0; id < 300; ++id) {
      Node one = grown[id];
      Node other = read[id];
      ASSERT_TRUE(other.cyclic || !one.cyclic);
      other.cyclic = one.cyclic;
      for (Node* node : {&one, &other})
        std::sort(node->parents.begin() + (id > 0), node->parents.end());
      ASSERT_EQ(one, other) << id;
    }
  }
}

TEST(BookFile, TheShippedBookReadsAndWritesUnchanged) {
  const std::string path = TABIYA_SOURCE_DIR "/books/chessplus.book";
  const Graph graph = Must(ReadFile(path));
  EXPECT_GE(graph.header().positions, 500'000);
  EXPECT_EQ(FormatFile(graph).size(), std::filesystem::file_size(path));
  EXPECT_LE(std::filesystem::file_size(path), 20'000'000);
}

TEST(BookFile, SaysWhatIsWrongWithAFile) {
  const std::string file = FormatFile(GrownBook(At("chessplus"), 30));
  EXPECT_TRUE(absl::StrContains(ErrorOf(""), "not a Tabiya book"));
  EXPECT_TRUE(absl::StrContains(ErrorOf("[Event \"?\"]"), "not a Tabiya book"));
  EXPECT_TRUE(absl::StrContains(ErrorOf(file.substr(0, 200)), "cut short"));
  std::string newer = file;
  newer[12] = 3;
  EXPECT_TRUE(absl::StrContains(ErrorOf(newer), "newer Tabiya"));
}

TEST(BookFile, AChangedByteUnderAGoodChecksumIsRefusedOrLeavesAUsableBook) {
  const std::string file = FormatFile(GrownBook(At("chessplus"), 12));
  int refused = 0;
  for (size_t at = 0; at + 64 < file.size(); ++at) {
    for (int change : {1, 0x80}) {
      std::string changed = file;
      changed[at] = static_cast<char>(changed[at] ^ change);
      absl::StatusOr<Graph> graph = ParseFile(Resealed(changed));
      refused += graph.ok() ? 0 : 1;
      if (graph.ok()) EXPECT_TRUE(ParseFile(FormatFile(*graph)).ok()) << at;
    }
  }
  EXPECT_GT(refused, std::ssize(file));
}

uint64_t KeyOf(const std::string& fen, const std::string& skipped = "") {
  return PolyglotKey(At("chess", fen).board(), skipped.empty() ? 0 : Bit(*ParseSquare(skipped)));
}

TEST(Polyglot, KeysAreTheFormats) {
  EXPECT_EQ(KeyOf(""), 0x463b96181691fc9cU);
  EXPECT_EQ(KeyOf("3k4/8/8/8/8/8/8/4K2R w K - 0 1"), 0x749868d26d5839f5U);
  EXPECT_EQ(KeyOf("3k4/8/8/8/8/8/1K6/4R3 w - - 0 1"), 0x90e58951a4b2d875U);
  EXPECT_EQ(KeyOf("2r3k1/8/8/2Pp4/8/8/8/2K5 w - d6 0 2", "d6"), 0x92f4faa329fce270U);
  EXPECT_EQ(KeyOf("2r3k1/8/8/2Pp4/8/8/8/2K5 w - - 0 2"), 0x8e6d2470154472d1U);
}

TEST(Polyglot, CastlingIsTheKingTakingItsRook) {
  const uint16_t e1h1 = 4 << 6 | 7;
  EXPECT_EQ(PolyglotMove(Must(At("chess", "3k4/8/8/8/8/8/8/4K2R w K - 0 1").Find("e1g1"))), e1h1);
  EXPECT_EQ(PolyglotMove(Must(At("chess", "3k4/8/8/8/8/8/1K6/4R3 w - - 0 1").Find("e1h1"))), e1h1);
  EXPECT_EQ(PolyglotMove(Must(At("chess", "3k4/P7/8/8/8/8/8/K7 w - - 0 1").Find("a7a8n"))),
            1 << 12 | 48 << 6 | 56);
}

TEST(Polyglot, ExportCountsAnEnPassantThatThePinnedPawnCannotMake) {
  const std::string fen = "2r3k1/3p4/8/2P5/8/8/8/2K5 b - - 0 1";
  Graph graph = EmptyBook(At("chess", fen));
  GrowBook(graph, {At("chess", fen, "d7d5"), 1, 1}, 0, [] {});
  EXPECT_TRUE(absl::StrContains(Must(FormatPolyglot(graph)), "\x92\xf4\xfa\xa3\x29\xfc\xe2\x70"));
  EXPECT_FALSE(FormatPolyglot(GrownBook(At("chessplus"), 2)).ok());
}

TEST(Polyglot, ARootIsFoundWithTheEnPassantSquareThatItsFenLoses) {
  const Position root = At("chess", "2r3k1/8/8/2Pp4/8/8/8/2K5 w - d6 0 2");
  const std::string file = Must(FormatPolyglot(GrownBook(root, 2)));
  EXPECT_TRUE(absl::StrContains(file, "\x92\xf4\xfa\xa3\x29\xfc\xe2\x70"));
  const PolyglotEntry entry{0x92f4faa329fce270U, PolyglotMove(Must(root.Find("c1d2"))), 1};
  EXPECT_EQ(Must(ParsePolyglot(entry.Bytes(), root)).graph.header().positions, 2);
}

TEST(Polyglot, AnImportedBookIsASoundFile) {
  for (const char* fen : {"", "4k3/8/8/8/8/8/3PP3/4K3 w - - 0 1"}) {
    const Position root = At("chess", fen);
    const PolyglotBook read = Must(ParsePolyglot(Must(FormatPolyglot(GrownBook(root, 200))), root));
    EXPECT_GT(read.graph.header().positions, 10);
    EXPECT_EQ(Must(ParseFile(FormatFile(read.graph))).header().positions,
              read.graph.header().positions);
  }
}

}  // namespace
}  // namespace tabiya::book
