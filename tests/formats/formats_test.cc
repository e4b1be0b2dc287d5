// Each file in data/ is as some version wrote it. Every later one must open it, so none is ever
// changed: a new version of a format adds a file.
#include "engine/net/accumulator.h"
#include "engine/net/net.h"
#include "engine/rules/position.h"
#include "tests/formats/answers.h"
#include "worker/outbox.h"

namespace tabiya {
namespace {

class FormatsTest : public CommandTest {
 protected:
  static std::vector<nlohmann::json> Answers() { return RecordedAnswers("schema-7.jsonl"); }
};

TEST_F(FormatsTest, DatabaseOfSchema7GivesTheSameAnswers) {
  Run({"restore", kFixtures / "schema-7.dump"});
  ASSERT_EQ(Answers().size(), 9);
  for (const nlohmann::json& answer : Answers()) {
    SCOPED_TRACE(answer["command"].dump());
    ExpectKept(answer["lines"], Json(answer["command"].get<Arguments>()));
  }
}

TEST_F(FormatsTest, BookOfVersion1IsThatOfTheDatabase) {
  Run({"book", "import", "small", kFixtures / "version-1.book"});
  ExpectKept(Answers().at(5)["lines"], Json({"book", "show", "small"}));
}

TEST_F(FormatsTest, BookOfVersion2KeepsAnOutsideEnginesOdds) {
  const nlohmann::json page = Json({"book", "show", kFixtures / "version-2.book"}).at(0);
  EXPECT_EQ(page["cp"], 298);
  EXPECT_EQ(page["white_score"], 1.0);
}

TEST(Formats, NetOfVersion1GivesTheSameScores) {
  const auto net = Must(Net::Parse(ReadFile(kFixtures / "version-1.net")));
  std::vector<Score> scores;
  for (const char* fen : {"startpos", "r3k3/1p6/8/8/3N4/8/P4Q2/6K1 b - - 0 1"})
    scores.push_back(Accumulator(*net)(Must(Position::FromFen(RuleSet(), fen)).board(), nullptr));
  EXPECT_EQ(scores, (std::vector<Score>{-40, -88}));
}

TEST(Formats, SpoolOfVersion1IsSent) {
  const ScratchDirectory spool;
  spool.Write("old.spool", ReadFile(kFixtures / "version-1.spool"));
  Outbox outbox;
  outbox.SpoolIn(spool.path());
  ASSERT_EQ(outbox.Adopt(), 1);
  const v1::ReportedResult reported = outbox.Next().value().results(0);
  EXPECT_EQ(reported.key(), "1c8ff822-e6d0-2982-7f71-f694f667676a");
  EXPECT_EQ(reported.result().search().lines(0).cp(), 33);
}

}  // namespace
}  // namespace tabiya
