#include "features/books/output/annotated_pgn.h"

#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/notation/san.h"
#include "tests/engine/input/reading.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

// Writes a random game with all that PGN can hold, and notes what a reader must find again.
class Scribe {
 public:
  Scribe(const std::string& rule_set, uint64_t seed) : random_(seed), position_(At(rule_set)) {
    text_ = "[Variant \"" + rule_set +
            "\"]\n[Empty \"\"]\n[Date \"?\"]\n[Twice \"a\"]\n[Twice \"b\"]\n\n";
    Comment();
    for (size_t steps = random_.Below(30); steps > 0 && !position_.Ending(); --steps) Move();
    text_ += " * ";
    Comment();
  }

  const std::string& text() const { return text_; }
  // For the start and each step: its comments' words and its variations' words; and its glyphs.
  const std::vector<Texts>& words() const { return words_; }
  const std::vector<std::vector<int>>& glyphs() const { return glyphs_; }

 private:
  std::string Word() {
    const Texts odd = {"", "%", "[", "#", "1.", "(", ";", "\xE9", "é", "*", "\"", "$"};
    return words_.back().emplace_back(absl::StrCat(odd[random_.Below(odd.size())], "w", ++count_));
  }

  void Comment() {
    if (random_.Below(2) == 0) return;
    const bool braced = random_.Below(3) != 0;
    text_ += braced ? "{" : ";";
    for (size_t words = 1 + random_.Below(25); words > 0; --words)
      text_ += Word() + (braced && random_.Below(9) == 0 ? "\n\n" : " ");
    text_ += braced ? "} " : words_.back().emplace_back("a}b") + "\n";
  }

  void Variation(int depth) {
    const auto put = [&](const std::string& word) {
      text_ += words_.back().emplace_back(word) + " ";
    };
    put("(");
    for (size_t steps = 1 + random_.Below(4); steps > 0; --steps) {
      put(Texts{"Zz9!?", "--", "12...", "$7", "+-"}[random_.Below(5)]);
      Comment();
      if (depth < 3 && random_.Below(4) == 0) Variation(depth + 1);
    }
    put(")");
  }

  void Move() {
    const std::vector<Step> steps = position_.Steps();
    const Step step = steps[random_.Below(steps.size())];
    text_ += " " + FormatSan(position_, step);
    position_.Play(step);
    words_.emplace_back();
    const std::vector<std::pair<std::string, std::vector<int>>> marks = {
        {"", {}}, {"?!", {6}}, {"?±", {2, 16}}, {" $201", {201}}, {" -/+", {17}}};
    const auto& [mark, numbers] = marks[random_.Below(marks.size())];
    text_ += mark + " ";
    glyphs_.push_back(numbers);
    for (size_t notes = random_.Below(3); notes > 0; --notes) {
      Comment();
      if (random_.Below(3) == 0) Variation(1);
    }
  }

  Random random_;
  Position position_;
  std::string text_;
  int count_ = 0;
  std::vector<Texts> words_{{}};
  std::vector<std::vector<int>> glyphs_{{}};
};

testing::AssertionResult KeepsInOrder(const std::vector<PgnToken>& notes, const Texts& words,
                                      const std::vector<int>& glyphs) {
  Texts found;
  for (const PgnToken& token : notes) {
    for (absl::string_view word :
         absl::StrSplit(token.text, absl::ByAnyChar(" \n"), absl::SkipEmpty()))
      found.emplace_back(word);
  }
  Texts wanted;
  for (const int glyph : glyphs) wanted.push_back(absl::StrCat("$", glyph));
  wanted.insert(wanted.end(), words.begin(), words.end());
  auto at = found.begin();
  for (const std::string& word : wanted) {
    at = std::find(at, found.end(), word);
    if (at++ == found.end())
      return testing::AssertionFailure() << word << " is lost from " << absl::StrJoin(found, " ");
  }
  return testing::AssertionSuccess();
}

TEST(AnnotatedPgn, HoldsAllThatTheInputHeld) {
  for (uint64_t seed = 0; seed < 150 && !testing::Test::HasFailure(); ++seed) {
    const Scribe scribe(Texts{"chess", "chessplus", "delay:special=true"}[seed % 3], seed);
    const Record given = ReadOne(scribe.text());
    const Position& game = given.position.value();
    std::vector<Remarks> remarks;
    for (const Step step : game.history())
      remarks.push_back({"[%eval 0.12]", 4, {"A blunder."}, PgnLine{.steps = {step}}});
    const std::string output = FormatPgn(game.Start(), Annotated(game, given.game, remarks, "Us"));
    SCOPED_TRACE(scribe.text() + "\n\n" + output);

    const Record again = ReadOne(output);
    ASSERT_TRUE(again.position.value().history() == game.history());
    for (const auto& tag : given.game.tags) EXPECT_EQ(std::ranges::count(again.game.tags, tag), 1);
    for (size_t i = 0; i < scribe.words().size(); ++i) {
      EXPECT_TRUE(KeepsInOrder(i == 0 ? again.game.opening_notes : again.game.steps[i - 1].notes,
                               scribe.words()[i], scribe.glyphs()[i]));
    }
  }
}

}  // namespace
}  // namespace tabiya
