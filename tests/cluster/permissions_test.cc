// Every method and route, called by nobody, by another holder of the same role, and by the owner.
#include <google/protobuf/util/json_util.h>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/whole_file.h"
#include "engine/search/bench.h"
#include "proto/call.h"
#include "proto/rpc.h"
#include "tabiya/v1/boards.pb.h"
#include "tabiya/v1/cluster.pb.h"
#include "tabiya/v1/runs.pb.h"
#include "tabiya/v1/tables.pb.h"
#include "tabiya/v1/work.pb.h"
#include "tests/cluster/cluster.h"

namespace tabiya {
namespace {

using nlohmann::json;

constexpr const char* kOk = "OK";
constexpr const char* kHidden = "NOT_FOUND";
constexpr const char* kDenied = "PERMISSION_DENIED";
constexpr const char* kInvalid = "INVALID_ARGUMENT";
constexpr const char* kUnfit = "FAILED_PRECONDITION";

struct Row {
  std::string method;
  std::string request;  // In JSON, a line for each message.
  std::string to_another;
  std::string to_owner = kOk;
};

// Ann owns runs 1 (judged), 2 (a study) and 3 (waiting), a book, a net, a table, an event and a
// worker. All that she has named holds the word "secret". A row may change what the later ones
// find.
std::vector<Row> Rows() {
  return {
      {"Boards/ListVariants", "{}", kOk},
      {"Boards/Show", R"({"rule_set": "chess"})", kOk},
      {"Boards/Screen", R"({"file": "c3RhcnRwb3M="})", kOk},
      {"Boards/Reply", R"({"rule_set": "chess", "engine_plays": 1, "nodes": 10})", kOk},
      {"Cluster/GetStatus", "{}", kOk},
      {"Cluster/ListWorkers", "{}", kOk},
      {"Cluster/Quarantine", R"({"worker": 1})", kDenied, kDenied},
      {"Cluster/Restore", R"({"worker": 1})", kDenied, kDenied},
      {"Cluster/CreateToken", R"({"role": "ROLE_ADMIN"})", kDenied, kDenied},
      {"Cluster/ListTokens", "{}", kDenied, kDenied},
      {"Cluster/RevokeToken", R"({"id": 1})", kDenied, kDenied},
      {"Runs/Get", R"({"run": 1})", kHidden},
      {"Runs/List", "{}", kOk},
      {"Runs/Watch", R"({"run": 1})", kHidden},
      {"Runs/Export", R"({"run": 1})", kHidden},
      {"Runs/ListGames", R"({"run": 2})", kHidden},
      {"Runs/Summarize", R"({"run": 2})", kHidden},
      {"Runs/Dump", R"({"run": 2})", kHidden},
      {"Runs/Load", "{}", kDenied, kDenied},
      {"Runs/LoadForReuse", "{}", kDenied, kDenied},
      {"Runs/ListProposals", "{}", kOk},
      {"Runs/Pause", R"({"run": 3})", kHidden},
      {"Runs/Resume", R"({"run": 3})", kHidden},
      {"Runs/Retry", R"({"run": 3})", kHidden, kUnfit},
      {"Runs/Change", R"({"run": 3, "priority": -1})", kHidden},
      {"Runs/Cancel", R"({"run": 3})", kHidden},
      {"Runs/Upgrade", R"({"run": 3, "engine": "tabiya"})", kHidden},
      {"Runs/Delete", R"({"run": 3})", kHidden},
      {"Runs/EstimateStudy",
       R"({"engine": "tabiya:net=$NET", "study": {"name": "s", "group": [{"rule_sets": ["chess"]}]}})",
       kHidden},
      {"Runs/Submit",
       R"({"spec": {"engine": "tabiya:net=$NET", "selfplay": {"games": 1, "settings": {"max_turns": 2, "white": {"nodes": 1}, "black": {"nodes": 1}}}}})"
       "\n"
       R"({"end": true})",
       kHidden},
      {"Runs/Submit",
       R"({"spec": {"selfplay": {"games": 1, "rule_set": "chessplus", "settings": {"max_turns": 2, "white": {"nodes": 1, "book": "$BOOK"}, "black": {"nodes": 1}}}}})"
       "\n"
       R"({"end": true})",
       kHidden},
      {"Runs/ListBooks", "{}", kOk},
      {"Runs/ShowBook", R"({"book": "secret"})", kHidden},
      {"Runs/ShowBook", R"({"book": "ann:secret"})", kHidden, kHidden},
      {"Runs/GetRepertoire", R"({"book": "secret", "colour": 1})", kHidden},
      {"Runs/GetBook", R"({"book": "secret"})", kHidden},
      {"Runs/GetBook", R"({"hash": "$BOOK"})", kInvalid, kInvalid},
      {"Runs/PublishBook", R"({"book": "secret", "withdraw": true})", kHidden},
      {"Runs/DeleteBook", R"({"book": "secret"})", kHidden},
      {"Runs/ListNets", "{}", kOk},
      {"Runs/GetNet", R"({"net": "$NET"})", kHidden},
      {"Runs/Promote", R"({"name": "best", "run": 2})", kHidden, kUnfit},
      {"Tables/Create", "$TABLE", kOk},
      {"Tables/SaveEvent", R"({"event": 1, "name": "secret", "settings": $TABLE})", kHidden},
      {"Tables/List", "{}", kOk},
      {"Tables/List", R"({"event": 1})", kHidden},
      {"Tables/Invite", R"({"table": 1})", kHidden},
      {"Tables/Invite", R"({"event": 1})", kHidden},
      // The other seat is not to be had with this seat's key, once it is taken.
      {"Tables/Get", R"({"key": "anns"})", kUnfit},
      {"Tables/Act",
       R"({"key": "anns", "propose": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"})",
       kUnfit},
      {"Work/Attend", R"({"join": $JOIN})", kOk},
      {"Work/Attend", R"({"lease": {"worker": $WORKER, "run": 1}})", kHidden},
      {"Work/Attend", R"({"renew": {"worker": $WORKER}})", kHidden},
      {"Work/Attend", R"({"report": {"worker": $WORKER}})", kOk},
      {"Work/Attend", R"({"release": {"worker": $WORKER}})", kHidden},
      {"Work/GetNet", R"({"net": "$NET"})", kHidden, kHidden},
      {"Work/GetBook", R"({"hash": "$BOOK"})", kHidden, kHidden},
      {"Runs/PutBook", R"({"contents": "$BOOK_FILE"})", kOk},
      {"Runs/PutNet", R"({"contents": "$NET_FILE"})", kOk},
  };
}

struct Reply {
  std::string code;
  std::string text;  // Of the answers, if there are any.
};

class PermissionsTest : public ClusterTest, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    // Or the linker would leave their services out.
    for (const auto* type :
         {v1::BoardView::descriptor(), v1::Token::descriptor(), v1::Run::descriptor(),
          v1::Table::descriptor(), v1::JoinRequest::descriptor()})
      ASSERT_EQ(type->file()->service_count(), 1);
    Serve();
    for (const char* role : {"user", "worker"})
      tokens_[role] = {Token(role, "bob"), Token(role, "ann")};
    const std::string ann = tokens_["user"][1];
    const Arguments where = {"--coordinator", address_, "--token-file",
                             scratch_.Write("token", ann)};
    Run(Arguments{"proposals", "judge", "--search-nodes", "1k", "--tag", "secret"} + where,
        "4k3/8/8/8/8/8/8/R3K3 w - - id \"secret\";");
    Run(Arguments{"study", "run",
                  scratch_.Write("secret.toml",
                                 "rule_sets = ['chess']\ngames = 2\nmax_turns = 4\nnodes = [10]")} +
        where);
    Run(evaluate_ + Arguments{"--detach", "--engine", "absent@Absent_1"} + where, "startpos");
    const std::string book = TABIYA_SOURCE_DIR "/tests/formats/data/version-1.book";
    Run(Arguments{"book", "import", "secret", book} + where);
    words_["$BOOK_FILE"] = absl::Base64Escape(ReadFile(book));
    words_["$BOOK"] = Sql("SELECT hash FROM book_files");
    words_["$NET_FILE"] =
        absl::Base64Escape(ReadFile(TABIYA_SOURCE_DIR "/engine/net/shipped/delay.net"));
    words_["$NET"] = First("Runs/PutNet", ann,
                           R"({"info": {"note": "secret"}, "contents": "$NET_FILE"})")["hash"];
    words_["$TABLE"] =
        R"({"seats": [{}, {}], "policy": "permissive", "clock": {"milliseconds": 600000}, "choosing_milliseconds": 600000})";
    const json seats = First("Tables/Create", ann, "$TABLE")["tokens"];
    tokens_["seat"] = {seats[0], seats[1]};
    First("Tables/SaveEvent", ann, R"({"name": "secret", "settings": $TABLE})");
    First("Tables/Get", seats[0], R"({"key": "bobs"})");
    words_["$JOIN"] = json{{"engines", {EngineIdentity()}}, {"signature", BenchSignature()}}.dump();
    words_["$WORKER"] =
        First("Work/Attend", tokens_["worker"][1], R"({"join": $JOIN})")["join"]["worker"];
  }

  json First(const std::string& method, const std::string& token,
             const std::string& request) const {
    return json::parse(OverGrpc(method, token, absl::StrReplaceAll(request, words_)).text);
  }

  Reply OverGrpc(const std::string& method, const std::string& token,
                 const std::string& request) const {
    namespace protobuf = google::protobuf;
    const auto blank = [](const protobuf::Descriptor* type) {
      return std::unique_ptr<protobuf::Message>(
          protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
    };
    ClientCall call(Must(Link::Dial({address_, token})), method);
    for (const std::string& line : std::vector<std::string>(absl::StrSplit(request, '\n'))) {
      const auto message = blank(MethodNamed(method)->input_type());
      EXPECT_TRUE(protobuf::util::JsonStringToMessage(line, message.get()).ok()) << line;
      call.Write(*message);
    }
    call.EndWrites();
    Reply reply;
    for (const auto answer = blank(MethodNamed(method)->output_type()); call.Read(*answer);)
      std::ignore = protobuf::util::MessageToJsonString(*answer, &reply.text);
    reply.code = absl::StatusCodeToString(call.Finish().code());
    if (reply.text.starts_with(R"({"failure")"))
      reply.code = absl::StatusCodeToString(json::parse(reply.text)["failure"]["code"]);
    return reply;
  }

  Reply Ask(const Row& row, const std::string& token) const {
    const std::string request = absl::StrReplaceAll(row.request, words_);
    if (!GetParam()) return OverGrpc(row.method, token, request);
    const HttpReply reply = Fetch(origin_, "/api/v1/" + row.method, token, request);
    return reply.status == 200 ? Reply{kOk, reply.body} : Reply{json::parse(reply.body)["code"]};
  }

  std::map<std::string, std::array<std::string, 2>> tokens_;  // By role: Bob's and Ann's.
  std::map<std::string, std::string> words_;
};

TEST_P(PermissionsTest, EachMethodAnswersAsItsRowSays) {
  for (const Row& row : Rows()) {
    SCOPED_TRACE(row.method + " " + row.request);
    const bool works = row.method.starts_with("Work/");
    const bool sits = row.method == "Tables/Get" || row.method == "Tables/Act";
    const bool is_offered = !GetParam() || !(works || row.method == "Runs/Watch");
    const auto& [bob, ann] = tokens_[works ? "worker" : sits ? "seat" : "user"];
    EXPECT_EQ(Ask(row, "").code, "UNAUTHENTICATED");
    const Reply to_bob = Ask(row, bob);
    EXPECT_EQ(to_bob.code, is_offered ? row.to_another : "UNIMPLEMENTED");
    EXPECT_FALSE(Holds(to_bob.text, "secret"));
    const Reply to_ann = Ask(row, ann);
    EXPECT_EQ(to_ann.code, is_offered ? row.to_owner : "UNIMPLEMENTED");
    if (row.method.starts_with("Runs/List") && row.method != "Runs/ListGames") {
      EXPECT_TRUE(Holds(to_ann.text, "secret"));
    }
  }
  const auto& [bob, ann] = tokens_["user"];
  for (const auto& [path, statuses] :
       std::map<std::string, std::array<int, 4>>{// For nobody, Bob, Ann and a seat.
                                                 {"/", {200, 200, 200, 200}},
                                                 {"/main.js", {200, 200, 200, 200}},
                                                 {"/main.css", {200, 200, 200, 200}},
                                                 {"/theory.html", {200, 200, 200, 200}},
                                                 {"/healthz", {200, 200, 200, 200}},
                                                 {"/readyz", {200, 200, 200, 200}},
                                                 {"/metrics", {401, 200, 200, 403}},
                                                 {"/api/v1/studies/2.html", {401, 404, 200, 403}},
                                                 {"/api/v1/studies/2.csv", {401, 404, 200, 403}},
                                                 {"/api/v1/shipped", {401, 200, 200, 403}}}) {
    for (int i = 0; const std::string& token : {std::string(), bob, ann, tokens_["seat"][0]})
      EXPECT_EQ(Fetch(origin_, path, token, path.ends_with("shipped") ? "{}" : "").status,
                statuses.at(i++))
          << path;
  }
}

INSTANTIATE_TEST_SUITE_P(, PermissionsTest, testing::Bool(),
                         [](const auto& info) { return info.param ? "Http" : "Grpc"; });

// By the sources, so that a new service is found too.
TEST(Permissions, EveryMethodHasARow) {
  const std::regex declaration(R"(\n *(service|rpc) (\w+))");
  std::set<std::string> methods;
  for (const auto& file :
       std::filesystem::directory_iterator(TABIYA_SOURCE_DIR "/proto/tabiya/v1")) {
    const std::string text = ReadFile(file.path());
    std::string service;
    for (std::sregex_iterator each(text.begin(), text.end(), declaration), end; each != end;
         ++each) {
      if (each->str(1) == "service") service = each->str(2);
      if (each->str(1) == "rpc") methods.insert(service + "/" + each->str(2));
    }
  }
  std::set<std::string> rows;
  for (const Row& row : Rows()) rows.insert(row.method);
  EXPECT_EQ(rows, methods);
}

}  // namespace
}  // namespace tabiya
