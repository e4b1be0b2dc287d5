#include "coordinator/campaigns/proposals/match_rules.h"
#include "tests/coordinator/protocol.h"

namespace tabiya {
namespace {

using v1::Proposer;

TEST(ProposalMatchRules, EachStrategyHasItsShortlist) {
  std::vector<Prepared> candidates;
  for (const auto& [deep, look] :
       {std::pair{0.9, 0.8}, {0.51, 0.45}, {0.3, 0.55}, {0.47, 0.47}, {0.6, 0.4}}) {
    candidates.emplace_back().deep.set_white_score(deep);
    candidates.back().look.set_white_score(look);
  }
  using Places = std::vector<size_t>;
  EXPECT_EQ(Shortlist(Proposer::STRATEGY_EQUAL, candidates, 2), (Places{1, 3}));
  EXPECT_EQ(Shortlist(Proposer::STRATEGY_ONE_SIDED, candidates, 2), (Places{0, 2}));
  EXPECT_EQ(Shortlist(Proposer::STRATEGY_GAMBLE, candidates, 5), (Places{2, 4}));
  EXPECT_EQ(Shortlist(Proposer::STRATEGY_GAMBLE, std::span(candidates).first(2), 1), Places{1});
}

TEST(ProposalMatchRules, EqualBidsAreMadeAgainUntilTheyDiffer) {
  Random random(1);
  EXPECT_EQ(SettleBids({70, 60}, random), (std::array<uint32_t, 2>{70, 60}));
  for (uint32_t bid = 1; bid <= 100; ++bid) {
    const auto [first, second] = SettleBids({bid, bid}, random);
    EXPECT_NE(first, second);
    EXPECT_GE(std::min(first, second), 1);
    EXPECT_LE(std::max(first, second), 100);
  }
}

TEST(ProposalMatchRules, WeightsChangeTheTotalsAndTheLowerBidWinsATie) {
  const auto scored = [](uint32_t first, uint32_t second, uint32_t first_bid, uint32_t second_bid) {
    v1::ProposalMatch match;
    match.add_boards()->set_proposer_points(first);
    match.add_boards()->set_proposer_points(second);
    match.set_first_bid(first_bid);
    match.set_second_bid(second_bid);
    ScoreMatch(2, match);
    return std::array{match.first_total(), match.second_total(), match.first_score()};
  };
  EXPECT_EQ(scored(5, 0, 0, 0), (std::array{2.5, 1.0, 1.0}));
  EXPECT_EQ(scored(10, 10, 0, 0), (std::array{1.0, 1.0, 0.5}));
  EXPECT_EQ(scored(0, 0, 60, 70), (std::array{2.0, 2.0, 1.0}));
  EXPECT_EQ(scored(0, 5, 60, 70), (std::array{1.0, 2.5, 0.0}));
}

class InquiriesTest : public ProtocolTest {
 protected:
  int64_t Judge(int first, int end) {
    std::vector<v1::SubmitRequest> messages = Submitting(first, end);
    v1::JudgeSettings& settings = *messages[0].mutable_spec()->mutable_judge()->mutable_settings();
    settings.set_nodes(20);
    settings.set_max_games(4);
    settings.set_always_play(true);
    return Must(Submit(messages)).run().run();
  }
};

TEST_F(InquiriesTest, AJobThatIsGivenUpFailsItsOwnRecordAlone) {
  const int64_t run = Judge(1, 4);
  const int64_t worker = Join();
  std::string doomed;
  for (v1::LeaseResponse lease = Lease(worker, 100); lease.jobs_size() > 0;
       lease = Lease(worker, 100)) {
    if (doomed.empty()) doomed = lease.jobs(0).key();
    v1::ReportRequest report = ResultsOf(worker, lease);
    for (v1::ReportedResult& result : *report.mutable_results()) {
      if (result.key() == doomed) result.mutable_result()->set_error("on fire");
    }
    Report(report);
  }
  const v1::Run ended = Watch(run);
  EXPECT_EQ(ended.state(), v1::Run::STATE_FAILED);
  EXPECT_EQ(ended.done(), 2);
  EXPECT_EQ(ended.failed(), 1);
  EXPECT_EQ(ended.error(), "the job failed: on fire");
  EXPECT_EQ(Sql("SELECT count(*) FROM tabiya.proposals"), "2");
}

TEST_F(InquiriesTest, StoredResultsAnswerASecondRunWithNoWorker) {
  const int64_t first = Judge(0, 2);
  EXPECT_GT(Drain(Join()), 16);
  EXPECT_EQ(Watch(first).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Watch(Judge(0, 2)).state(), v1::Run::STATE_DONE);
  EXPECT_EQ(Sql("SELECT count(*) || ' ' || count(DISTINCT answer) FROM inquiries"), "4 2");
  EXPECT_EQ(Sql("SELECT count(*) FROM queue"), "0");
}

TEST_F(InquiriesTest, RecordsAreTakenUpOnlyAsWorkersNeedJobs) {
  const int64_t run = Judge(0, 2000);
  EXPECT_LT(std::stoi(Sql("SELECT count(*) FROM inquiries")), 100);
  Must(CallRuns("Cancel", run));
  EXPECT_EQ(Lease(Join(), 10).jobs_size(), 0);
}

}  // namespace
}  // namespace tabiya
