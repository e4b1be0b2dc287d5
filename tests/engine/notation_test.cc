#include <sstream>

#include "absl/strings/match.h"
#include "engine/input/reader.h"
#include "engine/notation/diagram.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

std::string SanOf(const Position& end) { return FormatSanLine(end.Start(), end.history()); }

TEST(San, WritesEachVariantReadably) {
  EXPECT_EQ(SanOf(At("chess", "", "f2f3 e7e5 g2g4 d8h4")), "1. f3 e5 2. g4 Qh4#");
  EXPECT_EQ(SanOf(At("chess", "r3k3/6P1/8/8/8/8/8/4K3 b q - 0 7", "e8c8 g7g8n")),
            "7... O-O-O 8. g8=N");
  EXPECT_EQ(SanOf(At("chessplus", "", "N@g1,g2g4 K@e8")), "1. N@g1,g4 K@e8");
  EXPECT_EQ(SanOf(At("antiprechess:advanced=true", "", "demand R@a1=NF e7e5")),
            "1. demand R@a1=NF 1... e5");
  EXPECT_EQ(SanOf(At("marseillais", "", "e2e4 d7d5 d5e4 b1c3 c3e4 e7e5")),
            "1. e4 d5 dxe4 2. Nc3 Nxe4 2... e5");
  EXPECT_EQ(SanOf(At("delay:special=true", "", "e2e4 +1 a7a6! d2d4 +0 :e2")),
            "1. e4 +1 1... a6! 2. d4 +0 :e2");
}

TEST(San, NamesAsLittleOfTheOriginAsTellsMovesApart) {
  const std::string fen = "8/8/6k1/8/Q7/8/8/Q2Q3K w - -";
  EXPECT_EQ(SanOf(At("chess", fen, "a1d4")), "1. Qa1d4");
  EXPECT_EQ(SanOf(At("chess", fen, "a4d4")), "1. Q4d4");
  EXPECT_EQ(SanOf(At("chess", fen, "d1d4")), "1. Qdd4");
  EXPECT_TRUE(absl::StrContains(ParseStep(At("chess", fen), "Qd4").status().message(), "could be"));
}

TEST(San, ReadsStepsAsPeopleWriteThem) {
  const Position position = At("chess", "4k3/1P6/8/8/8/8/8/1N2K2R w K -");
  for (const auto& [text, step] :
       std::vector<std::pair<std::string, std::string>>{{"0-0", "e1g1"},
                                                        {"O-O!?", "e1g1"},
                                                        {"e1h1", "e1g1"},
                                                        {"Nb1-c3", "b1c3"},
                                                        {"♘c3", "b1c3"},
                                                        {"b8Q+", "b7b8q"},
                                                        {"b8=R", "b7b8r"},
                                                        {"b7b8b", "b7b8b"}}) {
    EXPECT_EQ(position.Text(ParseStep(position, text).value()), step);
  }
  EXPECT_FALSE(ParseStep(position, "b8").ok());
}

TEST(Diagram, DrawsHandsAndWaitingOrders) {
  EXPECT_TRUE(absl::StrContains(Diagram(At("chessplus", "", "K@e1")), "White's hand: QRRBBNN\n"));
  EXPECT_TRUE(absl::StrContains(Diagram(At("delay", "", "e2e4 +2")),
                                "White's order e2e4 arrives at move 3"));
}

class Pgn : public testing::TestWithParam<std::string> {};

TEST_P(Pgn, AGameReadsBackStepForStep) {
  int games = 0;
  ForRandomStates(GetParam(), 4, 200, [&](const Position& end) {
    if (!end.Ending() && end.history().size() != 200 && end.history().size() != 7) return;
    std::istringstream text(
        FormatPgn(end.Start(), {.tags = {{"Event", "a \"b\" }"}},
                                .line = {.steps = end.history(), .notes = {{.comment = "{x}"}}}}));
    const std::optional<Record> record = RecordReader::Open(text, {}).value()->Next();
    ASSERT_TRUE(record && record->position.ok()) << text.str() << record->position.status();
    EXPECT_EQ(record->id, "a \"b\" }");
    EXPECT_EQ(record->position->rule_set().name(), end.rule_set().name());
    EXPECT_EQ(end.Text(record->position->history()), end.Text(end.history()));
    ++games;
  });
  EXPECT_GE(games, 4);
}

TEST(PgnComments, NoLineOfOneBeginsLikeAGame) {
  const Position game = Position::FromSteps(RuleSet(), "", "e2e4").value();
  for (size_t width = 60; width < 80; ++width) {
    const std::string comment = std::string(width, 'a') + " 1.d4 is { better";
    std::istringstream text(FormatPgn(
        game.Start(), {.line = {.steps = game.history(), .notes = {{.comment = comment}}}}));
    const std::optional<Record> record = RecordReader::Open(text, {}).value()->Next();
    EXPECT_TRUE(record && record->position.ok()) << text.str();
  }
}

TEST_P(Pgn, AnyStateReadsBackFromEpd) {
  const InputOptions options{.rule_set = RuleSet::Parse(GetParam()).value()};
  ForRandomStates(GetParam(), 2, 100, [&](const Position& position) {
    for (const std::string& line : {position.Fen(), FormatEpd({position.Fen(), {{"id", "x"}}})}) {
      const Record record = RecordOfText(line, 1, options);
      ASSERT_TRUE(record.position.ok()) << line << record.position.status();
      EXPECT_EQ(record.position->Fen(), position.Fen());
    }
  });
}

INSTANTIATE_TEST_SUITE_P(RuleSets, Pgn, testing::ValuesIn(EveryRuleSet()), TestNameOf);

}  // namespace
}  // namespace tabiya
