#include "db/embedded_server.h"

#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "tests/support/database.h"
#include "tests/support/eventually.h"
#include "tests/support/positions.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace tabiya::db {
namespace {

namespace fs = std::filesystem;

// A zombie does not count: not every container has an init that reaps.
bool IsAlive(pid_t process) {
  const std::string state = ReadFile(absl::StrCat("/proc/", process, "/stat"));
  return !state.empty() && state.find(") Z ") == std::string::npos;
}

class EmbeddedServerTest : public testing::Test {
 protected:
  pid_t Postmaster() const { return std::stoi(ReadFile(data_ / "postgres/postmaster.pid")); }

  Arguments Evaluate() const { return {"evaluate", "--nodes", "1k", "--data", data_}; }

  void ExpectSummary(const std::string& summary, ProcessOptions options = {}) const {
    options.input = NumberedFens(2);
    const Finished finished = RunTabiya(Evaluate(), options);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_NE(finished.out.find(summary), std::string::npos) << finished.out;
  }

  // A command that holds the server until it is stopped.
  std::unique_ptr<Process> StartWorker() const {
    auto worker = std::make_unique<Process>(Arguments{"worker", "--data", data_});
    worker->AwaitMessage("joined");
    return worker;
  }

  ScratchDirectory scratch_;
  fs::path data_ = scratch_ / "data";
};

TEST_F(EmbeddedServerTest, WorksInALongPathWithSpacesUnderAPrivateParent) {
  ASSERT_EQ(fs::status(scratch_.path()).permissions(), fs::perms::owner_all);
  data_ = scratch_.path() / "it's \"my\" data, 100% ♞" / std::string(200, 'x');
  ExpectSummary("2 searched");
  ExpectSummary("2 already stored");
  EXPECT_EQ(fs::status(data_).permissions(), fs::perms::owner_all);
}

TEST_F(EmbeddedServerTest, OrdinaryUserKeepsItsDataAfterRootHasUsedIt) {
  fs::permissions(scratch_.path(), fs::perms::all);
  ExpectSummary("2 searched", {.unprivileged = true});
  ExpectSummary("2 already stored");
  ExpectSummary("2 already stored", {.unprivileged = true});
}

TEST_F(EmbeddedServerTest, IgnoresVariablesMeantForAnotherServer) {
  BlankData(data_);
  ExpectSummary("2 searched",
                {.environment = {
                     "PGHOST=" + scratch_ / "none", "PGPORT=1", "PGUSER=other", "PGDATABASE=other",
                     "PGDATA=" + scratch_ / "none", "PGOPTIONS=-c default_transaction_read_only=on",
                     "PGCHANNELBINDING=require", "PGGSSENCMODE=require",
                     "PGTARGETSESSIONATTRS=standby", "PGREQUIREPEER=other", "PGSERVICE=other"}});
}

TEST_F(EmbeddedServerTest, TwoCommandsAtOnceShareANewServer) {
  Process first(Evaluate(), {.input = NumberedFens(20)});
  Process second(Evaluate(), {.input = NumberedFens(30)});
  EXPECT_EQ(first.Wait().status, 0) << first.err();
  EXPECT_EQ(second.Wait().status, 0) << second.err();
  EXPECT_EQ(Sql(*Must(Database::OpenEmbedded(data_)), "SELECT count(*) FROM evaluations"), "30");
}

TEST_F(EmbeddedServerTest, ListensOnlyOnASocketInItsPrivateDirectory) {
  const auto database = Must(Database::OpenEmbedded(data_));
  EXPECT_EQ(Sql(*database, "SELECT current_setting('listen_addresses') = ''"), "t");
  EXPECT_TRUE(fs::is_socket(data_ / "postgres/.s.PGSQL.5432"));
  EXPECT_EQ(fs::status(data_ / "postgres").permissions(), fs::perms::owner_all);
}

TEST_F(EmbeddedServerTest, OutlivesItsFirstUserButNotItsLast) {
  BlankData(data_);
  const auto first = StartWorker();
  const pid_t postmaster = Postmaster();
  auto last = Must(Database::OpenEmbedded(data_));
  first->Signal(SIGTERM);
  EXPECT_EQ(first->Wait().status, 0);
  EXPECT_EQ(Sql(*last, "SELECT 1"), "1");
  EXPECT_EQ(Postmaster(), postmaster);
  last.reset();
  EXPECT_FALSE(IsAlive(postmaster));
}

TEST_F(EmbeddedServerTest, StopsAfterItsCommandIsKilled) {
  BlankData(data_);
  ExpectSummary("2 searched");
  const auto worker = StartWorker();
  const pid_t postmaster = Postmaster();
  worker->Signal(SIGKILL);
  EXPECT_TRUE(Eventually([&] { return !IsAlive(postmaster); }));
  ExpectSummary("2 already stored");
}

TEST_F(EmbeddedServerTest, RunGoesOnAfterPostgresIsKilled) {
  BlankData(data_);
  const auto database = Must(Database::OpenEmbedded(data_));
  Process evaluate({"evaluate", "--nodes", "50k", "--threads", "1", "--data", data_},
                   {.input = NumberedFens(60)});
  ASSERT_TRUE(Eventually([&] { return Sql(*database, "SELECT count(*) FROM leases") != "0"; }));
  const pid_t postmaster = Postmaster();
  kill(postmaster, SIGKILL);
  EXPECT_EQ(evaluate.Wait().status, 0) << evaluate.err();
  EXPECT_NE(Postmaster(), postmaster);
  EXPECT_EQ(Sql(*database, "SELECT done FROM runs"), "60");
}

TEST_F(EmbeddedServerTest, ResultsSurviveAKillOfBoth) {
  BlankData(data_);
  const auto worker = StartWorker();
  ExpectSummary("2 searched");
  worker->Signal(SIGSTOP);  // Or it could start another server.
  kill(Postmaster(), SIGKILL);
  worker->Signal(SIGKILL);
  ExpectSummary("2 already stored");
}

TEST_F(EmbeddedServerTest, ServerThatCannotStartIsExplained) {
  BlankData(data_);
  ExpectSummary("2 searched");
  scratch_.Write("data/postgres/postgresql.auto.conf", "no_such_setting = 1\n");
  const Finished finished = RunTabiya({"runs", "--data", data_});
  EXPECT_EQ(finished.status, 3);
  EXPECT_NE(finished.err.find("postgres.log"), std::string::npos) << finished.err;
}

}  // namespace
}  // namespace tabiya::db
