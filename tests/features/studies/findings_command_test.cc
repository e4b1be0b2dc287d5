// The published findings, against the games that are shipped with them.
#include <regex>

#include "tests/support/command.h"

namespace tabiya {
namespace {

using FindingsTest = CommandTest;

std::vector<std::string> FiguresIn(const std::string& text) {
  const std::regex figure(R"([-+]?[\d.]+%? \([-+]?[\d.]+ to [-+]?[\d.]+\))");
  return {std::sregex_token_iterator(text.begin(), text.end(), figure), {}};
}

TEST_F(FindingsTest, EveryFigureIsInTheReportOfAShippedRun) {
  std::string reports;
  for (const auto& file : std::filesystem::directory_iterator(TABIYA_SOURCE_DIR "/docs/findings")) {
    if (file.path().extension() != ".html") continue;
    const std::string name = file.path().stem();
    Run({"runs", "import", TABIYA_SOURCE_DIR "/runs/" + name + ".run.xz"});
    const std::string report = Run({"study", "report", name, "--format", "html"}).out;
    EXPECT_EQ(FiguresIn(ReadFile(file.path())), FiguresIn(report)) << name;
    reports += report;
  }
  const std::vector<std::string> computed = FiguresIn(reports);
  for (const char* page : {TABIYA_SOURCE_DIR "/docs/findings.md", TABIYA_SOURCE_DIR "/README.md"}) {
    const std::vector<std::string> cited = FiguresIn(ReadFile(page));
    EXPECT_FALSE(cited.empty()) << page;
    for (const std::string& figure : cited)
      EXPECT_GT(std::ranges::count(computed, figure), 0) << figure << " in " << page;
  }
}

}  // namespace
}  // namespace tabiya
