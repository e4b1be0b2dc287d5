#include "db/migrations.h"

#include <gtest/gtest.h>

#include <future>

#include "db/embedded_server.h"
#include "tests/support/database.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace tabiya::db {
namespace {

class MigrationsTest : public testing::Test {
 protected:
  std::unique_ptr<Database> Open() const { return Must(Database::OpenUrl(server_->url())); }

  absl::Status MigrateWith(std::initializer_list<const char*> later) const {
    std::vector<const char*> migrations(Migrations().begin(), Migrations().end());
    migrations.insert(migrations.end(), later);
    return Migrate(*Must(Connection::Open(server_->url())), migrations);
  }

  ScratchDirectory scratch_;
  std::unique_ptr<EmbeddedServer> server_ = Must(EmbeddedServer::Open(BlankData(scratch_.path())));
};

TEST_F(MigrationsTest, ConcurrentOpensApplyEachOnce) {
  std::vector<std::future<std::unique_ptr<Database>>> opens(8);
  for (auto& open : opens) open = std::async(std::launch::async, [&] { return Open(); });
  for (auto& open : opens) {
    EXPECT_EQ(Sql(*open.get(), "SELECT count(*) FROM migrations"),
              std::to_string(Migrations().size()));
  }
}

TEST_F(MigrationsTest, UpgradeIsAppliedWholeOrNotAtAll) {
  const auto database = Open();
  EXPECT_FALSE(MigrateWith({"CREATE TABLE later ()", "SELECT 1 / 0"}).ok());
  EXPECT_EQ(Sql(*database, "SELECT to_regclass('later')"), "");
  Must(MigrateWith({"CREATE TABLE later ()"}));
  EXPECT_EQ(Sql(*database, "SELECT to_regclass('later')"), "later");
}

TEST_F(MigrationsTest, NewerDatabaseIsRefusedUntouched) {
  const auto database = Open();
  Must(MigrateWith({"CREATE TABLE later ()"}));
  const std::string contents = R"sql(
      SELECT concat(schema_to_xml('tabiya_store', true, false, ''),
                    (SELECT string_agg(relname || xmin, ' ' ORDER BY oid) FROM pg_class)))sql";
  const std::string before = Sql(*database, contents);
  const Finished refused = RunTabiya({"evaluate", "--fen", "startpos", "--data", scratch_.path()});
  EXPECT_EQ(refused.status, 3);
  EXPECT_NE(refused.err.find("from a newer Tabiya"), std::string::npos) << refused.err;
  EXPECT_EQ(Sql(*database, contents), before);
}

}  // namespace
}  // namespace tabiya::db
