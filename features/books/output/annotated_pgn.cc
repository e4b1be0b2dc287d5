#include "features/books/output/annotated_pgn.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/notation/glyphs.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

std::string WithoutEvals(std::string comment) {
  for (size_t at = 0; (at = comment.find("[%eval", at)) != std::string::npos;) {
    const size_t end = comment.find(']', at);
    if (end == std::string::npos) break;
    comment.erase(at, end + 1 - at);
  }
  return std::string(absl::StripAsciiWhitespace(comment));
}

std::string OnOneLine(absl::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \t\n"), absl::SkipEmpty()), " ");
}

void AddGlyph(int glyph, PgnLine::Note& note) {
  if (std::ranges::count(note.glyphs, glyph) == 0) note.glyphs.push_back(glyph);
}

// A symbol that has no number becomes a comment, which every reader takes.
void AddSymbols(const std::string& symbols, PgnLine::Note& note) {
  const std::optional<std::vector<int>> glyphs = ParseGlyphs(symbols);
  if (!glyphs) note.kept.push_back({PgnToken::kComment, symbols});
  for (const int glyph : glyphs.value_or(std::vector<int>())) AddGlyph(glyph, note);
}

// Whether one of the step's own variations begins with `first`.
bool HasVariation(const Position& position, const std::vector<PgnToken>& tokens, Step first) {
  int depth = 0;
  bool at_start = false;
  for (const PgnToken& token : tokens) {
    if (token.kind == PgnToken::kOpen) at_start = ++depth == 1;
    if (token.kind == PgnToken::kClose) --depth;
    const absl::string_view word = absl::ClippedSubstr(token.text, token.text.rfind('.') + 1);
    if (token.kind != PgnToken::kWord || word.empty()) continue;
    if (std::exchange(at_start, false) && ParseStep(position, word).value_or(Step::None()) == first)
      return true;
  }
  return false;
}

// A remark that an earlier annotation made is not made twice.
PgnLine::Note Merged(const Position& position, const PgnGame::Word* word, const Remarks& remarks) {
  PgnLine::Note note;
  std::string said;
  if (word != nullptr) {
    AddSymbols(ParseMarkedStep(position, word->text).value().marks, note);
    int depth = 0;
    for (PgnToken token : word->notes) {
      depth += int{token.kind == PgnToken::kOpen} - int{token.kind == PgnToken::kClose};
      if (token.kind == PgnToken::kComment && depth == 0) {
        token.text = WithoutEvals(std::move(token.text));
        absl::StrAppend(&said, OnOneLine(token.text), " ");
      }
      if (token.kind == PgnToken::kGlyph) {
        AddSymbols(token.text, note);
      } else if (!token.text.empty()) {
        note.kept.push_back(std::move(token));
      }
    }
  }
  std::vector<std::string> parts;
  // Some readers show only one comment for a step.
  if (!note.kept.empty() && note.kept[0].kind == PgnToken::kComment &&
      !absl::StrContains(note.kept[0].text, '}')) {
    parts.push_back(note.kept[0].text);
    note.kept.erase(note.kept.begin());
  }
  for (const std::string& sentence : remarks.sentences) {
    if (!absl::StrContains(said, sentence)) parts.push_back(sentence);
  }
  if (!remarks.eval.empty()) parts.push_back(remarks.eval);
  note.comment = absl::StrJoin(parts, " ");
  if (remarks.glyph != 0) AddGlyph(remarks.glyph, note);
  if (remarks.better && !HasVariation(position, note.kept, remarks.better->steps[0]))
    note.variations.push_back(*remarks.better);
  return note;
}

PgnRecord WithTagsOf(const Position& game, const PgnGame& written, const std::string& annotator) {
  PgnRecord record{.tags = {{"Annotator", annotator}}};
  const std::string result = written.FindTag("Result") != nullptr ? "" : written.result;
  if (const std::optional<int> points = written.WhitePoints()) {
    record.result = PgnResult(*points);
  } else if (!result.empty() && result != "*") {
    record.tags.emplace_back("Result", result);
  } else if (const std::optional<Outcome> ending = game.Ending();
             ending && written.FindTag("Result") == nullptr) {
    record.result = PgnResult(ending->white_points);
  }
  for (auto [name, value] : written.tags) {
    // "From Position" would not tell the next reader the rules that the game was read by.
    if (absl::EqualsIgnoreCase(name, "Variant") &&
        RuleSet::Parse(value).value_or(RuleSet()) != game.rule_set())
      continue;
    if (absl::EqualsIgnoreCase(name, "Annotator") && !absl::StrContains(value, annotator))
      value = value.empty() || value == "?" ? annotator : absl::StrCat(value, "; ", annotator);
    record.kept_tags.emplace_back(name, value);
  }
  return record;
}

}  // namespace

PgnRecord Annotated(const Position& game, const PgnGame& written, std::span<const Remarks> remarks,
                    const std::string& annotator) {
  PgnRecord record = WithTagsOf(game, written, annotator);
  PgnLine& line = record.line;
  line.steps = game.history();
  line.kept = written.opening_notes;
  // The caller has an evaluation for the start if there is no step to put one on.
  for (PgnToken& token : line.kept) {
    if (line.steps.empty() && token.kind == PgnToken::kComment)
      token.text = WithoutEvals(token.text);
    if (token.kind == PgnToken::kGlyph && !ParseGlyphs(token.text)) token.kind = PgnToken::kComment;
  }
  Position position = game.Start();
  for (size_t at = 0; at < line.steps.size(); ++at) {
    line.notes.push_back(
        Merged(position, at < written.steps.size() ? &written.steps[at] : nullptr, remarks[at]));
    position.Play(line.steps[at]);
  }
  return record;
}

}  // namespace tabiya
