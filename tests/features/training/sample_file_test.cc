#include "features/training/trainer/sample_file.h"

#include <sstream>

#include "absl/strings/escaping.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

std::string TwoSamples() {
  std::ostringstream file;
  SampleWriter writer(file, RuleSet::Parse("chess960").value());
  Position start = At("chess", "8/8/8/8/8/k7/P7/K7 w - -");
  EXPECT_TRUE(writer.Part(false).AddLine(start, "", 30).ok());
  EXPECT_TRUE(writer.Part(true).AddLine(start, "", -400).ok());
  writer.Finish();
  return file.str();
}

// The sample to train on.
absl::StatusOr<Samples> TrainingPartOf(const std::string& file) {
  Split<SampleSet> sets;
  TABIYA_RETURN_IF_ERROR(
      SampleSet::Index("f", std::make_unique<std::istringstream>(file), sets).status());
  Samples samples;
  for (size_t block = 0; block < sets.training.blocks(); ++block)
    TABIYA_RETURN_IF_ERROR(sets.training.Append(block, samples));
  return samples;
}

TEST(SampleFile, IsAsTheManualSays) {
  const std::string file = TwoSamples();
  ASSERT_TRUE(file.starts_with("TabiyaSamples\n\1chess960\n"));
  EXPECT_EQ(absl::BytesToHexString(file.substr(24, 16)), "01000000030000000000000000000000");
  // A label of 30, a target of 54.3%, and no adjustment; then Ka1, Pa2 and the other king on a3.
  EXPECT_EQ(absl::BytesToHexString(file.substr(224, 18)), "1e00068b00000000ff000003400108001004");
  const Samples samples = TrainingPartOf(file).value();
  ASSERT_EQ(samples.samples.size(), 1);
  EXPECT_EQ(samples.samples[0].label, 30);
  EXPECT_EQ(samples.rows, (std::vector<uint16_t>{320, 8, 1040}));
}

TEST(SampleFile, IsRefusedIfCutShortChangedOrJoinedToAnother) {
  const std::string file = TwoSamples();
  for (size_t length = 0; length < file.size(); ++length)
    EXPECT_FALSE(TrainingPartOf(file.substr(0, length)).ok()) << length;
  for (size_t at = 224; at < 242; ++at) {
    std::string changed = file;
    changed[at] ^= 1;
    EXPECT_EQ(TrainingPartOf(changed).status().message(),
              "f: the sample file is cut short or damaged");
  }
  EXPECT_FALSE(TrainingPartOf(file + file).ok());
}

}  // namespace
}  // namespace tabiya
