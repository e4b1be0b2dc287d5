// Commands on a data directory of the test's own.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/database.h"
#include "tests/support/eventually.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace tabiya {

inline Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline testing::AssertionResult Holds(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

class CommandTest : public testing::Test {
 protected:
  ProcessOptions With(const std::string& input) const {
    return {.input = input, .environment = {"TABIYA_DATA=" + scratch_ / "data"}};
  }

  Finished Run(const Arguments& arguments, const std::string& input = "", int status = 0) const {
    Finished finished = RunTabiya(arguments, With(input));
    EXPECT_EQ(finished.status, status) << finished.err;
    return finished;
  }

  std::vector<nlohmann::json> Json(const Arguments& arguments, const std::string& input = "",
                                   int status = 0) const {
    return Run(arguments + Arguments{"--format", "json"}, input, status).Json();
  }

  std::string Sql(const std::string& sql) const { return tabiya::Sql(*database_, sql); }

  const Arguments evaluate_ = {"evaluate", "--nodes", "2k"};
  ScratchDirectory scratch_;
  // Keeps the server up between commands.
  std::unique_ptr<db::Database> database_ = OpenBlankDatabase(scratch_ / "data");
};

}  // namespace tabiya
