#include "db/database.h"

#include <gtest/gtest.h>

#include "tests/support/database.h"
#include "tests/support/scratch.h"

namespace tabiya::db {
namespace {

class DatabaseTest : public testing::Test {
 protected:
  ScratchDirectory scratch_;
  std::unique_ptr<Database> database_ = OpenBlankDatabase(scratch_.path());
};

TEST_F(DatabaseTest, ValuesArriveWholeOrAreRefused) {
  const auto connection = Must(database_->Connect());
  const std::vector<std::string> texts = {"", "NULL", R"(a","b\)", "{x}", "'); --", "♞\n"};
  EXPECT_EQ(Must(connection->Select<std::string>("SELECT unnest($1::text[])", {texts})), texts);
  const std::string with_nul("a\0\xff", 3);
  EXPECT_EQ(Must(connection->SelectOne<std::string>("SELECT $1::bytea", {Bytes{with_nul}})),
            with_nul);
  EXPECT_EQ(connection->Execute("SELECT $1::text", {with_nul}).code(),
            absl::StatusCode::kInvalidArgument);
}

TEST_F(DatabaseTest, ARowFillsAStructInOrderAndOneThatIsTooShortIsAnError) {
  struct Inner {
    double real;
    std::vector<int> numbers;
  };
  struct Outer {
    int64_t null;
    Inner inner;
    bool flag;
    Bytes bytes;
  };
  const auto connection = Must(database_->Connect());
  const Outer row =
      Must(connection->SelectOne<Outer>("SELECT NULL, 0.5, ARRAY[3, -4], true, '\\x4100'::bytea"));
  EXPECT_EQ(row.null, 0);
  EXPECT_EQ(row.inner.real, 0.5);
  EXPECT_EQ(row.inner.numbers, (std::vector{3, -4}));
  EXPECT_TRUE(row.flag);
  EXPECT_EQ(row.bytes.bytes, std::string("A\0", 2));
  EXPECT_FALSE(connection->SelectOne<Outer>("SELECT 1, 0.5, ARRAY[3], true").ok());
}

TEST_F(DatabaseTest, ConnectionLostWhileIdleIsReplacedUnseen) {
  const std::string backend = Sql(*database_, "SELECT pg_backend_pid()");
  const auto other = Must(database_->Connect());
  Must(other->Execute("SELECT pg_terminate_backend($1)", {backend}));
  while (Must(other->Exists("SELECT FROM pg_stat_activity WHERE pid = $1", {backend}))) {
  }
  EXPECT_NE(Sql(*database_, "SELECT pg_backend_pid()"), backend);
}

TEST_F(DatabaseTest, TransactionThatLosesItsConnectionIsNotRepeated) {
  int attempts = 0;
  const absl::Status status = database_->Transact([&](Connection& connection) {
    ++attempts;
    return connection.Execute("SELECT pg_terminate_backend(pg_backend_pid())");
  });
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable) << status;
  EXPECT_EQ(attempts, 1);
}

}  // namespace
}  // namespace tabiya::db
