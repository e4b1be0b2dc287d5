#include "engine/notation/pgn_writer.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/lines.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

constexpr size_t kLineWidth = 79;

class Movetext {
 public:
  void Add(absl::string_view word, bool in_comment = false) {
    if (word.empty()) return;
    // A line that began so would be taken for an escape, a tag or the start of the next game.
    const bool misleads =
        absl::StrContains("%#[`", word[0]) || (in_comment && absl::StartsWith(word, "1."));
    const bool wrap = column_ + 1 + word.size() > kLineWidth && !misleads;
    absl::StrAppend(&text_, column_ == 0 ? "" : wrap ? "\n" : " ", word);
    column_ = (wrap || column_ == 0 ? 0 : column_ + 1) + word.size();
  }

  void AddComment(const std::string& comment) {
    if (comment.empty()) return;
    const std::string braced = "{" + absl::StrReplaceAll(comment, {{"}", ")"}}) + "}";
    if (braced.size() < kLineWidth / 2 && braced.find('\n') == std::string::npos)
      return Add(braced);
    const char* gap = "";
    for (absl::string_view paragraph : absl::StrSplit(braced, "\n\n", absl::SkipWhitespace())) {
      EndLine(std::exchange(gap, "\n\n"));
      AddParagraph(paragraph);
    }
  }

  void AddKept(const std::vector<PgnToken>& tokens) {
    for (const PgnToken& token : tokens) {
      if (token.kind != PgnToken::kComment) {
        Add(token.text);
      } else if (absl::StrContains(token.text, '}')) {
        Add("; " + token.text);
        EndLine("\n");
      } else {
        AddComment(token.text);
      }
    }
  }

  // Leaves `position` as it was.
  void AddLine(Position& position, const PgnLine& line) {
    AddComment(line.opening_comment);
    AddKept(line.kept);
    const PgnLine::Note none;
    bool resuming = true;
    for (size_t i = 0; i < line.steps.size(); ++i) {
      const PgnLine::Note& note = i < line.notes.size() ? line.notes[i] : none;
      Add(MoveNumberBefore(position, resuming && (i == 0 || position.AtTurnStart())));
      Add(FormatSan(position, line.steps[i]));
      for (const int glyph : note.glyphs) Add(absl::StrCat("$", glyph));
      AddComment(note.comment);
      AddKept(note.kept);
      for (const PgnLine& variation : note.variations) {
        Add("(");
        AddLine(position, variation);
        Add(")");
      }
      position.Play(line.steps[i]);
      resuming = !note.comment.empty() || !note.kept.empty() || !note.variations.empty();
    }
    for (size_t i = 0; i < line.steps.size(); ++i) position.Undo();
  }

  const std::string& text() const { return text_; }

 private:
  void EndLine(absl::string_view end) {
    absl::StrAppend(&text_, end);
    if (!end.empty()) column_ = 0;
  }

  // Readers look for a command such as [%eval 0.3] within one line.
  void AddParagraph(absl::string_view paragraph) {
    std::string held;
    for (absl::string_view word :
         absl::StrSplit(paragraph, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
      absl::StrAppend(&held, word);
      if (absl::StrContains(word, "[%") && word.back() != '}' && word.back() != ']') {
        held += ' ';
      } else {
        Add(std::exchange(held, ""), /*in_comment=*/true);
      }
    }
    Add(held, /*in_comment=*/true);
  }

  std::string text_;
  size_t column_ = 0;
};

std::string FormatTags(const Position& start, const PgnRecord& record) {
  PgnTags tags = {{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"},   {"Round", "?"},
                  {"White", "?"}, {"Black", "?"}, {"Result", record.result}};
  const std::string& rule_set = start.rule_set().name();
  if (rule_set != "chess")
    tags.emplace_back("Variant", rule_set == "chess960" ? "Chess960" : rule_set);
  if (rule_set == "chess960" || start.Fen() != Position::FromFen(start.rule_set(), "")->Fen()) {
    tags.emplace_back("SetUp", "1");
    tags.emplace_back("FEN", start.Fen());
  }
  for (const auto& tag : record.tags) {
    const auto known =
        std::ranges::find_if(tags, [&](const auto& t) { return t.first == tag.first; });
    if (tag.second.empty()) continue;
    (known != tags.end() ? *known : tags.emplace_back()) = tag;
  }
  std::vector<bool> replaced(tags.size());
  for (const auto& tag : record.kept_tags) {
    size_t at = 0;
    while (at < replaced.size() &&
           (replaced[at] || !absl::EqualsIgnoreCase(tags[at].first, tag.first)))
      ++at;
    if (at == replaced.size()) {
      tags.push_back(tag);
    } else {
      tags[at].second = tag.second;
      replaced[at] = true;
    }
  }
  std::string text;
  for (const auto& [name, value] : tags)
    absl::StrAppend(&text, "[", name, " ", QuoteText(value), "]\n");
  return text;
}

}  // namespace

std::string PgnResult(int white_points) {
  if (white_points == kDrawPoints) return "1/2-1/2";
  return white_points > kDrawPoints ? "1-0" : "0-1";
}

std::string FormatPgn(Position start, const PgnRecord& record) {
  const std::string tags = FormatTags(start, record);
  Movetext moves;
  moves.AddLine(start, record.line);
  moves.Add(record.result);
  return WithoutControls(absl::StrCat(tags, "\n", moves.text(), "\n\n"), "\n");
}

}  // namespace tabiya
