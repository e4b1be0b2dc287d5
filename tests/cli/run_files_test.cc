// runs export, import and verify.
#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/util/delimited_message_util.h>

#include <sstream>

#include "proto/digest.h"
#include "tabiya/v1/runs.pb.h"
#include "tests/support/command.h"

namespace tabiya {
namespace {

class RunFileTest : public CommandTest {
 protected:
  std::string Exported(const Arguments& command, const std::string& input = "", int status = 0) {
    Run(command, input, status);
    return Run({"runs", "export", Sql("SELECT max(id) FROM runs")}).out;
  }

  Arguments Import(const std::string& file) const {
    return {"runs", "import", scratch_.Write("some.run", file)};
  }

  // As someone would who knows the format, and so mends its hash.
  static std::string Edited(const std::string& file,
                            const std::function<void(v1::RunPart&)>& edit) {
    const size_t start = file.find('\n') + 1;
    google::protobuf::io::ArrayInputStream in(file.data() + start,
                                              static_cast<int>(file.size() - start));
    std::ostringstream out(file.substr(0, start), std::ios::ate);
    Digest digest;
    for (v1::RunPart part;
         google::protobuf::util::ParseDelimitedFromZeroCopyStream(&part, &in, nullptr);
         part.Clear()) {
      edit(part);
      part.has_end() ? part.set_end(digest.Finish()) : void(digest.Add(part));
      google::protobuf::util::SerializeDelimitedToOstream(part, &out);
    }
    return out.str();
  }

  const Arguments games_ = {"selfplay", "--games", "4", "--nodes", "50", "--max-turns", "30"};
};

TEST_F(RunFileTest, RunsOfEachKindComeBackTheSame) {
  const std::string positions =
      "4k3/8/8/8/8/8/8/R3K3 w - - id \"rook\";\nnot a position\nr3k3/8/8/8/8/8/8/4K3 b - -\n";
  for (const auto& [command, status] : std::vector<std::pair<Arguments, int>>{
           {{"evaluate", "--nodes", "100"}, 1},
           {{"proposals", "judge", "--search-nodes", "1k"}, 1},
           {games_ + Arguments{"--variant", "delay"}, 0},
           {{"match", "--engine", "tabiya", "--engine", "tabiya:nodes=9", "--nodes", "90",
             "--variant", "chess960", "--sprt", "0,200", "--round-pairs", "4"},
            0}}) {
    const std::string file = Exported(command, positions, status);
    const int64_t copy = Json(Import(file)).at(0)["run"];
    const auto records = [&](int64_t run) {
      std::vector<nlohmann::json> all = Json({"export", absl::StrCat(run)});
      for (nlohmann::json& record : all) {
        for (const char* key : {"run", "cached"}) record.erase(key);
      }
      return all;
    };
    EXPECT_EQ(records(copy), records(copy - 1)) << command[0];
    EXPECT_EQ(Run({"runs", "export", absl::StrCat(copy)}).out, file) << command[0];
    EXPECT_EQ(Json({"runs", "verify", absl::StrCat(copy)}).at(0)["verified"], true);
  }
}

TEST_F(RunFileTest, AFalseResultIsFoundAndAnswersNoOtherRun) {
  const std::string file = Edited(Exported(games_), [](v1::RunPart& part) {
    if (part.result().ordinal() == 2)
      part.mutable_result()->mutable_result()->mutable_game()->set_scores(9, 777);
  });
  const std::string truth = Run({"export", "1", "--format", "json"}).out;
  Run({"runs", "delete", "1", "--force"});
  Run(Import(file));
  EXPECT_TRUE(Holds(Run({"runs", "verify", "2"}, "", 1).out, "Differs: record 3: "));
  Run(games_);
  EXPECT_EQ(Run({"export", "3", "--format", "json"}).out, truth);
}

TEST_F(RunFileTest, ALargerStudyPlaysOnlyWhatATrustedFileLacks) {
  const auto study = [&](int games) -> Arguments {
    return {
        "study", "run",
        scratch_.Write("s.toml", absl::StrCat("rule_sets = 'chess'\nnodes = 50\nmax_turns = 30\n",
                                              "skill_games = 0\ngames = ", games))};
  };
  const std::string file = Exported(study(4));
  const std::string whole = Run(study(6)).out;
  for (const char* run : {"1", "2"}) Run({"runs", "delete", run, "--force"});
  Run(Import(file) + Arguments{"--reuse"});
  EXPECT_EQ(Run(study(6)).out, whole);
  EXPECT_EQ(Sql("SELECT count(*) FILTER (WHERE name = 'imported') || '|' || count(*) "
                "FROM games JOIN workers ON workers.id = worker_id"),
            "4|6");
}

TEST_F(RunFileTest, ATrustedFileReplacesNoStoredResult) {
  const std::string file = Edited(Exported(games_), [](v1::RunPart& part) {
    if (part.has_result())
      part.mutable_result()->mutable_result()->mutable_game()->set_scores(9, 777);
  });
  const std::string truth = Run({"export", "1", "--format", "json"}).out;
  Run(Import(file) + Arguments{"--reuse"});
  EXPECT_EQ(Run({"export", "1", "--format", "json"}).out, truth);
}

TEST_F(RunFileTest, ABadFileIsRefusedAndLeavesNothing) {
  const std::string file = Exported(games_);
  std::string changed = file;
  changed[changed.size() - 3] ^= 1;
  for (const auto& [bad, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "not a file from"},
           {"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *", "not a file from"},
           {"tabiya run 2\n", "newer Tabiya"},
           {file.substr(0, file.size() / 2), "stops before its end"},
           {changed, "changed or damaged"},
           {Edited(file,
                   [](v1::RunPart& part) {
                     if (part.has_heading()) part.mutable_heading()->set_total(9);
                   }),
            "do not add up"},
           {Edited(file,
                   [](v1::RunPart& part) {
                     if (part.has_result())
                       part.mutable_result()->mutable_result()->mutable_game()->set_white_points(7);
                   }),
            "not as reported"}}) {
    EXPECT_TRUE(Holds(Run(Import(bad), "", 2).err, message));
  }
  EXPECT_EQ(Sql("SELECT (SELECT count(*) FROM runs) || '|' || count(*) FROM games"), "1|4");
}

TEST_F(RunFileTest, AStudysRecordsMustAgreeWithItsGames) {
  const std::string file = Exported(
      {"study", "run",
       scratch_.Write("s.toml", "rule_sets = 'chess'\nnodes = 9\ngames = 2\nmax_turns = 12")});
  const std::string flattered = Edited(file, [](v1::RunPart& part) {
    if (part.has_answer())
      part.mutable_answer()
          ->mutable_record()
          ->mutable_study_blocks(0)
          ->mutable_games(0)
          ->mutable_result()
          ->set_white_points(10);
  });
  EXPECT_TRUE(Holds(Run(Import(flattered), "", 2).err, "did not end as its record says"));
}

TEST_F(RunFileTest, AnUnfinishedRunLeavesAnEarlierFileAsItWas) {
  Run(games_ + Arguments{"--detach"});
  const std::string path = scratch_.Write("old.run", "old");
  EXPECT_TRUE(Holds(Run({"runs", "export", "1", "--out", path}, "", 2).err, "not done"));
  EXPECT_EQ(ReadFile(path), "old");
}

}  // namespace
}  // namespace tabiya
