// A backup that release 0.1.0 made, with all that it could store. data/release-0.1.0.sh says what
// is in it.
#include <httplib.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/content_hash.h"
#include "tests/formats/answers.h"

namespace tabiya {
namespace {

using nlohmann::json;

class ReleaseTest : public CommandTest {
 protected:
  static constexpr const char* kRunFromBook = "3";
  static constexpr const char* kUnfinishedRun = "10";

  ReleaseTest() { Run({"restore", kFixtures / "release-0.1.0.dump"}); }

  static std::vector<json> Answers(const std::string& part) {
    std::vector<json> answers = RecordedAnswers("release-0.1.0.jsonl");
    std::erase_if(answers, [&](const json& answer) { return answer["part"] != part; });
    EXPECT_FALSE(answers.empty()) << part;
    return answers;
  }

  void ExpectCommandsKept(const std::string& part) const {
    for (const json& answer : Answers(part)) {
      SCOPED_TRACE(answer["command"].dump());
      ExpectKept(answer["lines"], Run(answer["command"].get<Arguments>()).Json());
    }
  }

  // Changes if a run starts, or if a job is queued or done.
  std::string Work() const {
    return Sql(R"sql(
        SELECT ARRAY[(SELECT count(*) FROM runs), (SELECT count(*) FROM queue),
                     (SELECT count(*) FROM stored_jobs)]::text)sql");
  }

  // Returns the records of the new run, once it is done.
  std::vector<json> Upgraded(const Arguments& arguments) const {
    const std::string run = Json(Arguments{"runs", "upgrade"} + arguments).at(0)["run"].dump();
    EXPECT_EQ(Json({"runs", "wait", run}).at(0)["state"], "done");
    return Json({"export", run});
  }
};

// The JSON API of a `serve` of its own.
class Api {
 public:
  explicit Api(const ProcessOptions& options)
      : server_({"serve", "--http", "127.0.0.1:0", "--threads", "1"}, options) {
    server_.AwaitMessage("open that address");
    std::tie(url_, admin_) = std::pair<std::string, std::string>(
        absl::StrSplit(absl::StripAsciiWhitespace(server_.out()), "/#/?token="));
  }

  // An empty token stands for an admin's.
  std::vector<json> Call(const std::string& token, const std::string& method, const json& request,
                         int status = 200) const {
    httplib::Client client(url_);
    client.set_read_timeout(std::chrono::minutes(1));
    client.set_bearer_token_auth(token.empty() ? admin_ : token);
    const httplib::Result result =
        client.Post("/api/v1/" + method, request.dump(), "application/json");
    if (!result) throw std::runtime_error(httplib::to_string(result.error()));
    EXPECT_EQ(result->status, status) << result->body;
    return Finished{.out = result->body}.Json();
  }

 private:
  Process server_;
  std::string url_;
  std::string admin_;
};

TEST_F(ReleaseTest, CommandsAndViewsReadItAllWithNoWorkerAndNoNewJob) {
  const std::string work = Work();
  const std::string workers = Sql("SELECT max(id) FROM workers");
  ExpectCommandsKept("stored");
  const json net = Json({"nets", "get", "mine", scratch_ / "mine.net"}).at(0);
  EXPECT_EQ(net["net"], ContentHash(ReadFile(scratch_ / "mine.net")));
  EXPECT_EQ(Sql("SELECT max(id) FROM workers"), workers);
  EXPECT_EQ(Work(), work);
}

TEST_F(ReleaseTest, TheApiReadsItWithTheOldTokensAndThePeoplesMatchGoesOn) {
  const std::string work = Work();
  const Api api(With(""));
  const std::vector<json> answers = Answers("call");
  for (json answer : answers) {
    SCOPED_TRACE(answer["method"].dump() + answer["request"].dump());
    // A table's PGN has since got its tags.
    for (json& line : answer["lines"]) {
      for (const char* key : {"now", "pgn"}) line.erase(key);
    }
    ExpectKept(answer["lines"], api.Call(answer["token"], answer["method"], answer["request"]));
  }
  EXPECT_EQ(Work(), work);

  // The last call is the second seat's, which is White and to move on the first board.
  const std::string seat = answers.back()["token"];
  api.Call(seat, "Tables/Get", {{"key", "another"}}, 409);
  const json table =
      api.Call(seat, "Tables/Act", {{"key", "key 1"}, {"steps_seen", 2}, {"step", "d1d7"}}).at(0);
  EXPECT_EQ(table["boards"][0]["game"]["steps"], "h1d1 g8f8 d1d7");
  EXPECT_TRUE(Holds(table["pgn"], "1. Rd1 Kf8 2. Rd7 *"));
}

TEST_F(ReleaseTest, TheUnfinishedRunEndsAsItDidInTheReleaseOrIsUpgraded) {
  const json paused = Json({"runs", "show", kUnfinishedRun}).at(0);
  ASSERT_EQ(paused["state"], "paused");
  ASSERT_EQ(paused["done"], 1);
  if (Holds(Run({"--version"}).out, paused["engine"])) {
    Run({"runs", "resume", kUnfinishedRun});
    Run({"runs", "wait", kUnfinishedRun});
    ExpectCommandsKept("finished");
    return;
  }
  // No worker of today can serve it, so today's engine takes over its positions and settings.
  const json before = Answers("finished").at(0)["lines"];
  const std::vector<json> now = Upgraded({kUnfinishedRun});
  ASSERT_EQ(now.size(), before.size());
  for (size_t i = 0; i < now.size(); ++i) {
    for (const char* key : {"id", "fen", "nodes", "search_nodes"})
      EXPECT_EQ(now[i].at(key), before[i].at(key)) << key;
    EXPECT_TRUE(now[i]["verdict"].is_string());
    EXPECT_TRUE(Holds(Run({"--version"}).out, now[i]["engine"]));
  }
}

TEST_F(ReleaseTest, TodaysEnginePlaysFromTheKeptBookWithTheNamedNet) {
  Run({"book", "delete", "small", "--force"});
  const std::vector<json> before = Json({"export", kRunFromBook});
  const std::vector<json> now = Upgraded({kRunFromBook, "--engine", "tabiya:net=mine"});
  ASSERT_EQ(now.size(), before.size());
  for (size_t i = 0; i < now.size(); ++i) {
    // The book gives the first step and its score, and the other net makes the rest differ.
    EXPECT_EQ(now[i]["steps"][0], before[i]["steps"][0]);
    EXPECT_EQ(now[i]["scores"][0], before[i]["scores"][0]);
    EXPECT_NE(now[i]["scores"], before[i]["scores"]);
  }
}

}  // namespace
}  // namespace tabiya
