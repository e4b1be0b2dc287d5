#include <fstream>

#include "absl/strings/str_split.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"
#include "engine/search/search.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

Line BestLine(const Position& position, uint64_t nodes) {
  return Searcher(TableKibibytesFor(nodes)).Search(position, {.nodes = nodes}).lines[0];
}

TEST(Tactics, MarseillaisSeesACaptureBeyondTheTurn) {
  Position position = At("marseillais", "", "g1f3 e7e5 e5e4 b1c3 f3h4");
  const std::vector<Step> line = BestLine(position, 2000).steps;
  ASSERT_GE(line.size(), 2);
  EXPECT_TRUE(position.Text(line[0]) == "d8h4" || position.Text(line[1]) == "d8h4")
      << position.Text(line);
}

TEST(Tactics, AntiPreChessSeesThePlacementThatAnswersACapture) {
  Position position = At("antiprechess", "", "demand B@g1 demand N@h8 f2f3 demand R@b8");
  const Line line = BestLine(position, 2000);
  EXPECT_NE(position.Text(line.steps[0]), "g1a7");
  EXPECT_LT(line.score, 150);
}

TEST(Tactics, PawnlessAntiPreChessKnowsThatAPawnRuns) {
  const Position position = At("antiprechess:pawnless=true", "", "demand K@a1 demand P@h7");
  EXPECT_LT(BestLine(position, 2000).score, -400);
}

// Each position is one in which some search of 2,000 nodes blundered, by the judgement of a search
// a hundred times as long. `tests/benchmarks/strength blunders` finds them.
class TacticsSuite : public testing::TestWithParam<std::string> {};

TEST_P(TacticsSuite, IsMostlySolved) {
  std::ifstream file(TABIYA_SOURCE_DIR "/tests/engine/data/tactics/" + GetParam() + ".epd");
  int problems = 0;
  int solved = 0;
  for (std::string line; std::getline(file, line); ++problems) {
    Warnings warnings;
    const Epd epd = ParseEpd(line, warnings).value();
    Position position = At(epd.Text("variant"), epd.fen);
    const std::string best = FormatSan(position, BestLine(position, 20'000).steps[0]);
    const auto& [code, operands] = epd.operations.at(0);
    const std::vector<std::string> named = absl::StrSplit(operands, ' ');
    solved += (std::ranges::count(named, best) > 0) == (code == "bm") ? 1 : 0;
  }
  ASSERT_GE(problems, 10);
  EXPECT_GE(solved, problems * 6 / 10) << "of " << problems;
}

INSTANTIATE_TEST_SUITE_P(Each, TacticsSuite,
                         testing::Values("chess", "chessplus", "balanced", "antiprechess",
                                         "antiprechess_pawnless", "marseillais", "delay"),
                         TestNameOf);

}  // namespace
}  // namespace tabiya
