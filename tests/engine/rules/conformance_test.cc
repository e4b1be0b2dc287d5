#include <algorithm>
#include <fstream>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/rules/chess.h"
#include "engine/rules/perft.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> RowsOf(const std::string& name) {
  std::ifstream file(TABIYA_SOURCE_DIR "/tests/engine/data/" + name);
  std::vector<Row> rows;
  std::string line;
  for (std::getline(file, line); std::getline(file, line);)
    rows.push_back(absl::StrSplit(line, '\t'));
  return rows;
}

// Who acts, the steps and the outcome, as the table writes them.
Row Describe(const Position& position) {
  if (const std::optional<Outcome> ending = position.Ending()) {
    return {"-", "", absl::StrCat(NameOf(ending->reason), " ", ending->WhiteScore())};
  }
  std::vector<std::string> steps;
  for (Step step : position.Steps()) steps.push_back(position.Text(step));
  std::ranges::sort(steps);
  return {NameOf(position.ToAct()), absl::StrJoin(steps, " "), "-"};
}

TEST(Conformance, EveryStateHasItsActorStepsAndOutcome) {
  const std::vector<Row> rows = RowsOf("states.tsv");
  ASSERT_GT(rows.size(), 1000);
  for (const Row& row : rows) {
    SCOPED_TRACE(row[0] + ": " + row[1] + " | " + row[2] + " | " + row[3]);
    const absl::StatusOr<Position> position =
        Position::FromSteps(RuleSet::Parse(row[1]).value(), row[2], row[3]);
    ASSERT_TRUE(position.ok()) << position.status();
    const Row expected(row.begin() + 4, row.end());
    EXPECT_EQ(Describe(*position), expected);
    // What a job is sent must be the same game.
    EXPECT_EQ(Describe(position->WithoutIdleHistory()), expected);
    const absl::StatusOr<Position> reread =
        Position::FromFen(position->rule_set(), position->Fen());
    ASSERT_TRUE(reread.ok()) << position->Fen() << reread.status();
    EXPECT_EQ(reread->Key(), position->Key());
    EXPECT_EQ(reread->Steps().size(), position->Steps().size());
  }
}

TEST(Conformance, EveryPerftCountMatches) {
  const std::vector<Row> rows = RowsOf("perft.tsv");
  ASSERT_GT(rows.size(), 30);
  for (const Row& row : rows) {
    int depth = 0;
    for (absl::string_view count : absl::StrSplit(row[3], ' ')) {
      EXPECT_EQ(absl::StrCat(Perft(At(row[0], row[1]), ++depth)), count) << row[0] << " " << row[1];
    }
  }
}

TEST(Conformance, ChessHasThePublishedPerftCounts) {
  EXPECT_EQ(Perft(At("chess"), 5), 4865609);
  // Peter McKenzie's "Kiwipete".
  EXPECT_EQ(
      Perft(At("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 4),
      4085603);
}

TEST(Conformance, Chess960ArraysAreDistinctAndNumberedAsScharnaglDoes) {
  std::set<std::string> arrays;
  for (int number = 0; number < Chess960::kArrays; ++number) {
    const Position position = At("chess960", Chess960::ArrayFen(number));
    EXPECT_EQ(Count(position.board().castling_rooks), 4);
    EXPECT_EQ(Count(position.board().Men(kWhite, kBishop) & kDarkSquares), 1);
    arrays.insert(position.Fen());
  }
  EXPECT_EQ(arrays.size(), 960);
  EXPECT_EQ(Chess960::ArrayFen(518), Chess().StartFen());
  EXPECT_EQ(Chess960::ArrayFen(0).substr(0, 8), "bbqnnrkr");
  EXPECT_EQ(Chess960::ArrayFen(959).substr(0, 8), "rkrnnqbb");
}

}  // namespace
}  // namespace tabiya
