// What a stored result outlives: a change to another variant, or to the calibration.
#include "proto/job_keys.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "coordinator/planning/jobs.h"
#include "engine/search/search.h"
#include "proto/digest.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

v1::Job JobBy(const std::string& identity, const std::string& kind) {
  auto job = Parsed<v1::Job>(absl::StrReplaceAll(kind, {{"ENGINE", identity}}));
  DescribeEngine(job);
  return job;
}

v1::VariantEngine& EngineOf(v1::Job& job, const std::string& variant) {
  return *std::ranges::find(*job.mutable_variants(), variant, &v1::VariantEngine::variant);
}

TEST(JobKeys, HoldTheRevisionOfTheJobsOwnVariantAndNoCalibration) {
  for (const char* kind : {"search { engine: 'ENGINE' rule_set: 'delay:special=true' }",
                           "game { engine: 'ENGINE' rule_set: 'delay' settings { black { engine: "
                           "'ENGINE:net=classical' } } }"}) {
    const std::string key = KeyOf(JobBy("tabiya-s5-w1", kind));
    v1::Job later = JobBy("tabiya-s5-w2", kind);
    EngineOf(later, "chess").set_revision("another");
    EngineOf(later, "delay").set_calibration("1 2 3 4 5 6");
    EXPECT_EQ(KeyOf(later), key);
    EXPECT_NE(KeyOf(JobBy("tabiya-s5-w1:lmr_base=1", kind)), key);
    EXPECT_NE(KeyOf(JobBy("stockfish@1", kind)), KeyOf(JobBy("stockfish@2", kind)));
    EngineOf(later, "delay").set_revision("another");
    EXPECT_NE(KeyOf(later), key);
    // As release 0.1.0 made it.
    later.clear_variants();
    EXPECT_EQ(KeyOf(later), Digest().Add(later).Finish());
  }
}

class StoredSearches : public ProtocolTest {
 protected:
  int64_t Evaluate() {
    std::vector<v1::SubmitRequest> messages = Submitting(0, 1, 50);
    messages[1].mutable_batch()->clear_positions();
    for (const Variant& variant : Variants()) {
      Position position = Position::FromFen(RuleSet::Parse(variant.name).value(), "").value();
      for (Random random(1); !position.Ending() && position.history().size() < 160;) {
        position.Play(position.Steps()[random.Below(position.Steps().size())]);
        if (position.history().size() % 7 != 0 && !position.Ending()) continue;
        v1::InputPosition& input = *messages[1].mutable_batch()->add_positions();
        input.set_rule_set(variant.name);
        input.set_fen(position.Fen());
      }
    }
    return Must(Submit(messages)).run().run();
  }

  // Makes it as if an earlier release had begun the run.
  void SetCalibration(int64_t run, const std::string& calibration) {
    v1::Job job;
    const std::string setup =
        absl::StrCat(" WHERE id = (SELECT setup_id FROM runs WHERE id = ", run, ")");
    job.ParseFromString(
        absl::HexStringToBytes(Sql("SELECT encode(template, 'hex') FROM setups" + setup)));
    for (v1::VariantEngine& engine : *job.mutable_variants()) engine.set_calibration(calibration);
    const db::Setup earlier = SetupOf(job);
    Sql(absl::StrCat("UPDATE setups SET key = '", earlier.key, "', template = '\\x",
                     absl::BytesToHexString(job.SerializeAsString()), "', settings = '",
                     earlier.settings_json, "'", setup));
  }

  void ExpectCalibratedBy(int64_t run, const std::optional<Calibration>& calibration) {
    const std::vector<v1::Evaluation> records = Export(run);
    const std::vector<std::string> in_sql =
        absl::StrSplit(Sql(absl::StrCat("SELECT string_agg(white_score::text, ' ' ORDER BY "
                                        "ordinal) FROM tabiya.evaluations WHERE run = ",
                                        run)),
                       ' ');
    ASSERT_EQ(in_sql.size(), records.size());
    ASSERT_GT(records.size(), 100);
    for (size_t i = 0; i < records.size(); ++i) {
      const Position position = Must(PositionOf(records[i].position()));
      const v1::Line& line = records[i].result().lines(0);
      const Forecast forecast =
          position.Ending() ? Forecast::OfResult(position.Ending()->white_points)
                            : calibration.value_or(Calibration::Shipped(position.rule_set()))(
                                  WhiteScoreOf(line, position), MaterialOf(position.board()));
      EXPECT_EQ(line.white_score(), forecast.white_score / 1000.0) << position.Fen();
      EXPECT_EQ(line.chances().draw(), forecast.draw / 1000.0) << position.Fen();
      EXPECT_EQ(std::stod(in_sql[i]), line.white_score()) << position.Fen();
    }
  }
};

TEST_F(StoredSearches, AreSharedByRunsThatEachKeepTheirOwnCalibration) {
  const int64_t worker = Join();
  const int64_t earlier = Evaluate();
  SetCalibration(earlier, "300 20 90 700 900 950");
  EXPECT_GT(Drain(worker), 100);
  const int64_t later = Evaluate();
  EXPECT_EQ(Drain(worker), 0);
  ExpectCalibratedBy(earlier, Calibration{{300, 20}, {90, 700}, 900, 950});
  ExpectCalibratedBy(later, std::nullopt);
}

}  // namespace
}  // namespace tabiya
