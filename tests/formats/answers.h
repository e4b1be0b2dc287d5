// Comparing what the program prints today with what an earlier version printed.
#pragma once

#include "tests/support/command.h"

namespace tabiya {

inline const std::filesystem::path kFixtures = TABIYA_SOURCE_DIR "/tests/formats/data";

// Each line of the file has a question, and under "lines" its answer.
inline std::vector<nlohmann::json> RecordedAnswers(const std::string& file) {
  return Finished{.out = ReadFile(kFixtures / file)}.Json();
}

// Later versions may add keys, and nothing else may differ.
inline void ExpectKept(const nlohmann::json& before, const nlohmann::json& now,
                       const std::string& path = "") {
  // That is predicted from the speed of the day.
  if (path.ends_with("/cpu_seconds_to_settle")) return;
  if (before.is_object() && now.is_object()) {
    for (const auto& [key, value] : before.items())
      ExpectKept(value, now.value(key, nlohmann::json("missing")), path + "/" + key);
  } else if (before.is_array() && now.is_array()) {
    ASSERT_EQ(now.size(), before.size()) << path;
    for (size_t i = 0; i < before.size(); ++i)
      ExpectKept(before[i], now[i], path + "/" + std::to_string(i));
  } else {
    EXPECT_EQ(now, before) << path;
  }
}

}  // namespace tabiya
