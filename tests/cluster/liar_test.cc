#include <csignal>

#include "engine/search/bench.h"
#include "tests/cluster/cluster.h"
#include "worker/calls.h"
#include "worker/runner.h"

namespace tabiya {
namespace {

// Its games are legal and its searches plausible, but they come from a third of the budget.
class Liar {
 public:
  explicit Liar(const Link& link) : calls_(link, absl::Seconds(60)) {
    v1::JoinRequest join;
    join.set_name("liar");
    join.add_engines(EngineIdentity());
    join.set_signature(BenchSignature());
    ask_.set_worker(Must(calls_.Join(join)).worker());
    ask_.set_max_jobs(2);
  }

  // Says how many jobs it did.
  absl::StatusOr<int> Work() {
    TABIYA_ASSIGN_OR_RETURN(v1::LeaseResponse lease, calls_.Lease(ask_));
    v1::ReportRequest report;
    report.set_worker(ask_.worker());
    for (v1::LeasedJob& leased : *lease.mutable_jobs()) {
      v1::Job& job = *leased.mutable_job();
      const auto cut = [](auto* settings) { settings->set_nodes(settings->nodes() / 3 + 1); };
      if (job.has_search()) cut(job.mutable_search()->mutable_settings());
      if (job.has_game()) cut(job.mutable_game()->mutable_settings()->mutable_white());
      v1::ReportedResult& result = *report.add_results();
      result.set_lease(lease.lease());
      result.set_key(leased.key());
      StopToken stop_token;
      *result.mutable_result() = RunJob(job, engines_, stop_token);
    }
    TABIYA_RETURN_IF_ERROR(calls_.Report(report));
    return lease.jobs_size();
  }

 private:
  WorkCalls calls_;
  Engines engines_{{}, {}, [this](const std::string& hash) { return calls_.GetBook(hash); }};
  v1::LeaseRequest ask_;
};

class LiarTest : public ClusterTest {
 protected:
  Liar MakeLiar() const { return Liar(Must(Link::Dial({address_, Token("worker", "liar")}))); }

  const std::vector<Arguments> commands_ = EachKindOfRun(1, 60);
};

TEST_F(LiarTest, IsCaughtByAuditsAndItsResultsAreReplaced) {
  StartCoordinator();
  const std::vector<Arguments> exports = Queue(commands_);
  Liar liar = MakeLiar();
  for (int jobs = 0; jobs < 60;) jobs += Must(liar.Work());
  ASSERT_NE(Sql("SELECT count(*) FROM games"), "0");
  const std::array honest = {StartWorker("ann"), StartWorker("bob")};
  ASSERT_TRUE(Eventually([&] { return absl::IsPermissionDenied(liar.Work().status()); }));
  coordinator_->AwaitMessage("is quarantined");
  ASSERT_TRUE(AwaitRuns());
  EXPECT_EQ(Exported(exports), Undisturbed(commands_));
  ASSERT_TRUE(Eventually([&] { return Sql("SELECT count(*) FROM audits") == "0"; }));
  for (const nlohmann::json& worker : Json({"workers", "list"})) {
    EXPECT_EQ(worker["state"] == "quarantined", worker["name"] == "liar") << worker;
    EXPECT_EQ(worker["audits_failed"] > 0, worker["name"] == "liar") << worker;
  }
}

TEST_F(LiarTest, QuarantineReplaysFinishedRunsAndFlagsNets) {
  StartCoordinator({"--audit", "0"});
  const std::vector<Arguments> exports = Queue(commands_);
  // The lies begin part of the way in, so that some rounds stand.
  {
    const auto ann = StartWorker("ann");
    ASSERT_TRUE(Eventually([&] { return Sql("SELECT count(*) >= 20 FROM stored_jobs") == "t"; }));
    ann->Signal(SIGTERM);
    ann->Wait();
  }
  Liar liar = MakeLiar();
  ASSERT_TRUE(Eventually([&] { return Must(liar.Work()) == 0 && Sql(kUnfinished) == "0"; }));
  const std::string honest = Undisturbed(commands_);
  ASSERT_NE(Exported(exports), honest);
  const std::string net =
      Json({"nets", "put", TABIYA_SOURCE_DIR "/engine/net/shipped/chess.net"}).at(0)["net"];
  Sql("UPDATE nets SET run_ids = ARRAY(SELECT id FROM runs)");

  const nlohmann::json withdrawal =
      Json(Arguments{"workers", "quarantine", "liar"} + As("admin", "root")).at(0);
  EXPECT_EQ(withdrawal["nets"], nlohmann::json::array({net}));
  EXPECT_EQ(withdrawal["books"], nlohmann::json::array({"b1"}));
  EXPECT_EQ(Json({"nets", "list"}).at(0)["tainted"], true);
  const auto bob = StartWorker("bob");
  ASSERT_TRUE(AwaitRuns());
  EXPECT_EQ(Exported(exports), honest);
  EXPECT_EQ(Sql("SELECT count(*) FROM runs WHERE state <> 'done' OR done <> total"), "0");

  EXPECT_FALSE(liar.Work().ok());
  Run({"workers", "restore", "liar"});
  EXPECT_TRUE(liar.Work().ok());
}

}  // namespace
}  // namespace tabiya
