#include <google/protobuf/descriptor.h>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/whole_file.h"
#include "engine/search/bench.h"
#include "tabiya/v1/boards.pb.h"
#include "tabiya/v1/tables.pb.h"
#include "tests/support/eventually.h"
#include "tests/support/positions.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

using Code = absl::StatusCode;

class AccessTest : public ProtocolTest {
 protected:
  explicit AccessTest(double calls_per_second = 1e6)
      : ProtocolTest({.listen = "127.0.0.1:0",
                      .lease_term = kForEver,
                      .users_most_nodes = 5000,
                      .calls_per_second = calls_per_second}) {}

  // What each method of each service answers to an empty request, if that is a refusal of the
  // caller.
  std::map<std::string, Code> Refusals() {
    std::map<std::string, Code> refusals;
    for (const std::string& method : Methods()) {
      const Code code = CallWithBytes("/tabiya.v1." + method, "").status().code();
      if (code == Code::kUnauthenticated || code == Code::kPermissionDenied)
        refusals[method] = code;
    }
    return refusals;
  }

  static std::vector<std::string> Methods() {
    std::vector<std::string> methods;
    for (const auto* message :
         {v1::Run::descriptor(), v1::JoinRequest::descriptor(), v1::Token::descriptor(),
          v1::BoardView::descriptor(), v1::Table::descriptor()}) {
      const google::protobuf::ServiceDescriptor& service = *message->file()->service(0);
      for (int i = 0; i < service.method_count(); ++i)
        methods.push_back(service.name() + "/" + service.method(i)->name());
    }
    return methods;
  }

  static std::map<std::string, Code> AllBut(const std::vector<std::string>& prefixes, Code code) {
    std::map<std::string, Code> refusals;
    for (const std::string& method : Methods()) {
      if (std::ranges::none_of(
              prefixes, [&](const std::string& prefix) { return method.starts_with(prefix); }))
        refusals[method] = code;
    }
    return refusals;
  }

  void Work() {
    const Link before = std::exchange(link_, local_);
    Drain(Join());
    link_ = before;
  }

  // Returns the run, which has ended.
  v1::Run Judge() {
    const auto spec =
        Parsed<v1::SubmitRequest>("spec { judge { settings { nodes: 19 search_nodes: 400 } } }");
    std::vector<v1::SubmitRequest> messages = Submitting(0, 1);
    messages[0] = spec;
    const int64_t run = Must(Submit(messages)).run().run();
    EXPECT_TRUE(Eventually([&] { return Work(), Get(run).state() != v1::Run::STATE_RUNNING; }));
    return Get(run);
  }

  int Proposals() {
    return Must(Say<v1::ListProposalsRequest, v1::ListProposalsResponse>("Runs/ListProposals", ""))
        .proposals_size();
  }
  int Runs() { return Must(Say<v1::ListRequest, v1::ListResponse>("Runs/List", "")).runs_size(); }
  absl::Status Change(const std::string& text) {
    return Say<v1::RunChange, v1::Run>("Runs/Change", text).status();
  }
};

TEST_F(AccessTest, EveryMethodRefusesNoTokenAMadeUpOneAndARevokedOne) {
  ASSERT_GT(Methods().size(), 30);
  const v1::Token token = MakeToken(v1::ROLE_ADMIN);
  CallWith(token.secret());
  EXPECT_TRUE(Refusals().empty());
  Must(Call<v1::Token>("Cluster/RevokeToken", token));
  for (const std::string& secret : {std::string(), std::string("tabiya_0123"), token.secret()}) {
    CallWith(secret);
    EXPECT_EQ(Refusals(), AllBut({}, Code::kUnauthenticated)) << secret;
  }
}

TEST_F(AccessTest, EveryMethodRefusesTheWrongRole) {
  CallAs(v1::ROLE_WORKER);
  EXPECT_EQ(Refusals(), AllBut({"Work/", "Cluster/GetStatus", "Boards/ListVariants", "Boards/Show"},
                               Code::kPermissionDenied));
  CallAs(v1::ROLE_USER);
  auto to_a_user = AllBut({"Runs/", "Cluster/GetStatus", "Cluster/ListWorkers", "Boards/",
                           "Tables/Create", "Tables/Invite", "Tables/SaveEvent", "Tables/List"},
                          Code::kPermissionDenied);
  for (const char* load : {"Runs/Load", "Runs/LoadForReuse"})
    to_a_user[load] = Code::kPermissionDenied;
  EXPECT_EQ(Refusals(), to_a_user);
  CallWith(Must(Say<v1::TableSettings, v1::Invitations>(
                    "Tables/Create",
                    "seats {} seats {} clock { milliseconds: 1 } choosing_milliseconds: 1"))
               .tokens(0));
  EXPECT_EQ(Refusals(), AllBut({"Tables/Get", "Tables/Act", "Boards/ListVariants", "Boards/Show"},
                               Code::kPermissionDenied));
}

TEST_F(AccessTest, TokenIsStoredAndListedWithoutItsSecret) {
  const std::string secret = MakeToken(v1::ROLE_USER).secret();
  ASSERT_GT(secret.size(), 64);
  const std::string listed =
      Must(Say<v1::ListTokensRequest, v1::TokenList>("Cluster/ListTokens", "")).DebugString();
  for (const std::string& text : {listed, Sql("SELECT t::text FROM tokens t")}) {
    EXPECT_TRUE(absl::StrContains(text, "user#1")) << text;
    EXPECT_FALSE(absl::StrContains(text, secret.substr(10, 16))) << text;
  }
}

TEST_F(AccessTest, WorkerMustReproduceTheSignature) {
  CallAs(v1::ROLE_WORKER);
  const auto join = [&](uint64_t signature) {
    return Say<v1::JoinRequest, v1::JoinResponse>(
               "Work/Join",
               absl::StrCat("engines: '", EngineIdentity(), "' signature: ", signature))
        .status()
        .code();
  };
  EXPECT_EQ(join(0), Code::kFailedPrecondition);
  EXPECT_EQ(join(BenchSignature() + 1), Code::kFailedPrecondition);
  EXPECT_EQ(join(BenchSignature()), Code::kOk);
}

TEST_F(AccessTest, WorkerCannotActAsOneThatJoinedWithAnothersToken) {
  Start(0, 2);
  CallAs(v1::ROLE_WORKER, "ann");
  const int64_t ann = Join();
  const v1::LeaseResponse lease = Lease(ann, 1);
  CallAs(v1::ROLE_WORKER, "bob");
  EXPECT_EQ(Report(ResultsOf(ann, lease)), Verdicts{kDropped});
  EXPECT_EQ((Say<v1::LeaseRequest, v1::LeaseResponse>("Work/Lease", absl::StrCat("worker: ", ann))
                 .status()
                 .code()),
            Code::kNotFound);
  EXPECT_EQ((Say<v1::ReleaseRequest, v1::ReleaseResponse>(
                 "Work/Release", absl::StrCat("leaving: true worker: ", ann))
                 .status()
                 .code()),
            Code::kNotFound);
  CallAs(v1::ROLE_WORKER, "ann");
  EXPECT_EQ(Report(ResultsOf(ann, lease)), Verdicts{kAccepted});
}

TEST_F(AccessTest, AnothersRunIsAsOneThatDoesNotExist) {
  CallAs(v1::ROLE_USER, "ann");
  const int64_t run = Judge().run();
  ASSERT_EQ(Proposals(), 1);
  CallAs(v1::ROLE_USER, "bob");
  EXPECT_EQ(Proposals(), 0);
  EXPECT_EQ(Runs(), 0);
  for (const char* method : {"Get", "Watch", "Export", "Summarize", "Pause", "Resume", "Cancel",
                             "Retry", "Change", "Upgrade", "Delete"}) {
    const absl::Status hidden = CallRuns(method, run).status();
    EXPECT_EQ(hidden.code(), Code::kNotFound) << method;
    EXPECT_EQ(absl::StrReplaceAll(hidden.message(), {{absl::StrCat(run), "9"}}),
              CallRuns(method, 9).status().message());
  }
}

TEST_F(AccessTest, WhatAnotherUserHasAskedIsNeitherCachedNorSoonerDone) {
  const auto ask = [&](const std::string& name) {
    CallAs(v1::ROLE_USER, name);
    const int64_t run = Start(0, 3);
    const int64_t done_at_once = Get(run).done();
    Work();
    return std::pair(done_at_once, Export(run).at(0).cached());
  };
  EXPECT_EQ(ask("ann"), std::pair(int64_t{0}, false));
  EXPECT_EQ(ask("bob"), std::pair(int64_t{0}, false));
  EXPECT_EQ(ask("ann"), std::pair(int64_t{3}, true));

  Sql("DELETE FROM evaluations");
  Judge();
  const int64_t anns_searches = std::stoi(Sql("SELECT count(*) FROM evaluations"));
  ASSERT_GT(anns_searches, 0);
  CallAs(v1::ROLE_USER, "bob");
  Judge();
  EXPECT_EQ(std::stoi(Sql("SELECT count(*) FROM evaluations")), 2 * anns_searches);
}

TEST_F(AccessTest, PublishedRunCanBeReadButNotChanged) {
  CallAs(v1::ROLE_USER, "ann");
  Judge();
  Must(Change("run: 1 published: true"));
  CallAs(v1::ROLE_USER, "bob");
  EXPECT_EQ(Get(1).owner(), "ann");
  EXPECT_EQ(Proposals(), 1);
  EXPECT_EQ(Change("run: 1 published: false").code(), Code::kPermissionDenied);
  EXPECT_EQ(CallRuns("Delete", 1).status().code(), Code::kPermissionDenied);
  CallAs(v1::ROLE_USER, "ann");
  EXPECT_EQ(Proposals(), 1);
  Must(Change("run: 1 published: false"));
  CallAs(v1::ROLE_USER, "bob");
  EXPECT_EQ(Proposals() + Runs(), 0);
}

TEST_F(AccessTest, AUserCannotReadABookThroughItsTheoryUnlessTheyHavePutIt) {
  v1::BookChunk file;
  file.set_contents(
      Must(ReadWholeFile(TABIYA_SOURCE_DIR "/tests/formats/data/version-1.book", 1 << 26)));
  const auto put = [&] { return Must(Call<v1::BookId>("Runs/PutBook", file)).hash(); };
  CallAs(v1::ROLE_USER, "ann");
  const auto theory = Parsed<v1::SubmitRequest>(
      absl::StrCat("spec { theory { nodes: 10 book_file: '", put(), "' } }"));
  Must(Submit({theory, Parsed<v1::SubmitRequest>("end: true")}));
  CallAs(v1::ROLE_USER, "bob");
  EXPECT_EQ(Submit({theory, Parsed<v1::SubmitRequest>("end: true")}).status().code(),
            Code::kNotFound);
  put();
  Must(Submit({theory, Parsed<v1::SubmitRequest>("end: true")}));
}

TEST_F(AccessTest, TheFirstSearchOfFindingIsHeldToAUsersLimit) {
  CallAs(v1::ROLE_USER);
  const auto find = [&](int nodes) {
    return Submit({Parsed<v1::SubmitRequest>(
                       absl::StrCat("spec { find { count: 1 candidates: 1 judge { settings { "
                                    "search_nodes: 400 proposer_nodes: 400 nodes: ",
                                    nodes, " } } } }")),
                   Parsed<v1::SubmitRequest>("end: true")})
        .status();
  };
  EXPECT_EQ(find(5000 / 16), absl::OkStatus());
  EXPECT_TRUE(absl::StrContains(find(5000 / 16 + 1).message(), "5000 nodes"));
}

TEST_F(AccessTest, UserHasALimitOfNodesAndOfPriority) {
  CallAs(v1::ROLE_USER);
  EXPECT_TRUE(absl::StrContains(Submit(Submitting(0, 1, 5001)).status().message(), "5000 nodes"));
  for (const char* spec :
       {"evaluate { depth: 50 }", "evaluate { milliseconds: 6000 }",
        "selfplay { games: 1 settings { white { nodes: 10 } black { nodes: 5001 } } }"}) {
    std::vector<v1::SubmitRequest> messages = Submitting(0, 1);
    messages[0] = Parsed<v1::SubmitRequest>(absl::StrCat("spec {", spec, "}"));
    EXPECT_TRUE(absl::StrContains(Submit(messages).status().message(), "this coordinator")) << spec;
  }
  Start(0, 1, 5000);
  EXPECT_EQ(Change(absl::StrCat("run: 1 priority: 1")).code(), Code::kPermissionDenied);
  Must(Change("run: 1 priority: -1"));
  CallAs(v1::ROLE_ADMIN);
  Start(0, 1, 5001);
}

class RateTest : public AccessTest {
 protected:
  RateTest() : AccessTest(1) {}
};

TEST_F(RateTest, CallsPastTheRateArePutOffWithADelayAndOthersAreServed) {
  CallAs(v1::ROLE_USER, "ann");
  absl::Status status;
  for (int i = 0; i < 1000 && status.ok(); ++i)
    status = CallWithBytes("/tabiya.v1.Runs/List", "").status();
  EXPECT_EQ(status.code(), Code::kResourceExhausted);
  EXPECT_GT(RetryDelayOf(status).value_or(absl::ZeroDuration()), absl::ZeroDuration());
  CallAs(v1::ROLE_USER, "bob");
  EXPECT_EQ(Runs(), 0);
}

}  // namespace
}  // namespace tabiya
