#include "tests/support/command.h"

namespace tabiya {
namespace {

class SparringTest : public CommandTest {
 protected:
  void Grow(const std::string& name, const std::string& positions, const Arguments& more) const {
    Run(Arguments{"book", "grow", name, "--positions", positions, "--games", "0"} + more);
  }

  const Arguments spar_ = {"--towards", "sparring", "--nodes", "400", "--round", "4"};
};

TEST_F(SparringTest, DeepensWhatItsGamesReachAndIsTheSameOnAnyNumberOfThreads) {
  std::set<std::string> files;
  for (const std::string threads : {"1", "3"}) {
    Grow(threads, "5", {"--variant", "chessplus", "--nodes", "100"});
    Grow(threads, "60", spar_ + Arguments{"--threads", threads});
    const std::vector<nlohmann::json> nodes = Json({"book", "export", threads});
    ASSERT_EQ(nodes.size(), 60);
    EXPECT_EQ(nodes[0]["outside"]["nodes"], 400);
    files.insert(Run({"book", "export", threads, "--format", "book"}).out);
  }
  EXPECT_EQ(files.size(), 1);
  EXPECT_EQ(Json({"runs", "list"}).at(0)["done"], 60);
  EXPECT_EQ(Sql("SELECT DISTINCT turns FROM games"), "1");
}

TEST_F(SparringTest, EndsThoughItsGamesNeverLeaveTheBook) {
  Grow("mate", "20",
       spar_ + Arguments{"--fen", "7k/8/6K1/8/8/8/8/Q7 b - - 0 1", "--repertoire", "white"});
  EXPECT_EQ(Json({"book", "export", "mate"}).size(), 3);
}

}  // namespace
}  // namespace tabiya
