#include "worker/outbox.h"

#include <gtest/gtest.h>

#include <fstream>

#include "tests/support/scratch.h"

namespace tabiya {
namespace {

class OutboxTest : public testing::Test {
 protected:
  OutboxTest() { heir_.SpoolIn(scratch_.path()); }

  static void Add(Outbox& outbox, const std::string& keys) {
    for (const char key : keys) {
      v1::ReportedResult result;
      result.set_key(std::string(20, key));
      outbox.Add(7, result, false);
    }
  }

  // A letter for each result that is sent.
  static std::string Send(Outbox& outbox) {
    std::string keys;
    for (; const auto request = outbox.Next(); outbox.Acknowledge()) {
      for (const v1::ReportedResult& result : request->results())
        keys += request->worker() == 7 ? result.key()[0] : '?';
    }
    return keys;
  }

  // Returns the file that a dead worker has left.
  std::filesystem::path Leave(const std::string& keys) const {
    Outbox dead;
    dead.SpoolIn(scratch_.path());
    Add(dead, keys);
    return SpoolFilesIn(scratch_.path()).at(0);
  }

  ScratchDirectory scratch_;
  Outbox heir_;
};

TEST_F(OutboxTest, OnlyADeadWorkersUnacknowledgedResultsAreAdopted) {
  std::optional<Outbox> first(std::in_place);
  first->SpoolIn(scratch_.path());
  Add(*first, "ab");
  first->Next();
  Add(*first, "cd");
  first->Acknowledge();
  EXPECT_EQ(heir_.Adopt(), 0);
  first.reset();
  EXPECT_EQ(heir_.Adopt(), 2);
  EXPECT_EQ(heir_.Adopt(), 0);
  EXPECT_EQ(Send(heir_), "cd");
  EXPECT_TRUE(SpoolFilesIn(scratch_.path()).empty());
}

TEST_F(OutboxTest, DamagedAndTornRecordsAreLeftOut) {
  const std::filesystem::path file = Leave("wxyz");
  std::string bytes = ReadFile(file);
  bytes[bytes.find("xxxx")] = 'q';
  bytes.pop_back();
  std::ofstream(file) << bytes;
  heir_.Adopt();
  EXPECT_EQ(Send(heir_), "wy");
}

TEST_F(OutboxTest, FileOfALaterVersionIsLeftAlone) {
  const std::filesystem::path file = Leave("a");
  std::string bytes = ReadFile(file);
  bytes[bytes.find('1')] = '2';
  std::ofstream(file) << bytes;
  heir_.Adopt();
  EXPECT_EQ(Send(heir_), "");
  EXPECT_EQ(ReadFile(file), bytes);
}

TEST_F(OutboxTest, ResultsWaitInMemoryIfTheSpoolCannotBeWritten) {
  heir_.SpoolIn(scratch_.Write("a file", "") + "/spool");
  Add(heir_, "ab");
  EXPECT_EQ(Send(heir_), "ab");
}

}  // namespace
}  // namespace tabiya
