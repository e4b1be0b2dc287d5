#include "engine/notation/pgn_parser.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/notation/epd.h"
#include "engine/rules/outcome.h"

namespace tabiya {
namespace {

constexpr size_t kMaxTagBytes = 4096;
constexpr size_t kMaxWordBytes = 64;
constexpr size_t kMaxCommentBytesKept = 1 << 20;  // Of one game.
constexpr size_t kNone = absl::string_view::npos;

bool IsResult(absl::string_view word) {
  static constexpr std::array<absl::string_view, 9> kResults = {
      "1-0", "0-1", "1/2-1/2", "*", "½-½", "1/2", "1–0", "0–1", "½–½"};
  return std::ranges::count(kResults, word) > 0;
}

// "12.", "12..." or a bare "12" comes off the front.
absl::string_view WithoutMoveNumber(absl::string_view word) {
  absl::string_view rest = absl::ClippedSubstr(word, word.find_first_not_of("0123456789"));
  if (word == "0000" || absl::StartsWith(rest, "-")) return word;
  while (absl::ConsumePrefix(&rest, ".") || absl::ConsumePrefix(&rest, "…")) {
  }
  return rest;
}

// $14, !?, +-, N and the like.
bool IsAnnotation(absl::string_view word) {
  if (word == "--" || word == "@@@@") return false;  // Null moves.
  return word.empty() || word[0] == '$' || word == "e.p." || word == "N" ||
         std::ranges::none_of(word, absl::ascii_isalnum);
}

// Just past the quote that is followed by ']'. Careless programs leave inner quotes unescaped.
size_t EndOfTagValue(absl::string_view text) {
  for (size_t at = text.find('"') + 1; at < text.size(); ++at) {
    if (text[at] == '\\' && absl::ClippedSubstr(text, at + 1) != "\"]") {
      ++at;
    } else if (text[at] == '"' &&
               absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(at + 1)), "]")) {
      return at + 1;
    }
  }
  return kNone;
}

}  // namespace

std::string PgnGame::Tag(const std::string& name) const {
  const auto tag = tags.find(name);
  return tag == tags.end() || tag->second == "?" ? "" : tag->second;
}

std::optional<int> PgnGame::WhitePoints() const {
  for (const std::string& word : {Tag("result"), result}) {
    if (!IsResult(word) || word == "*") continue;
    if (word.starts_with("1/2") || word.starts_with("½")) return kDrawPoints;
    return word[0] == '1' ? kFullPoints : 0;
  }
  return std::nullopt;
}

bool PgnParser::IsTagLine(absl::string_view line) {
  line = absl::StripLeadingAsciiWhitespace(line);
  if (!absl::ConsumePrefix(&line, "[")) return false;
  line = line.substr(0, kMaxWordBytes);
  const size_t quote = line.find('"');
  const absl::string_view name = absl::StripAsciiWhitespace(line.substr(0, quote));
  return quote != kNone && !name.empty() &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

void PgnParser::AddLine(absl::string_view text, int64_t line) {
  line_ = line;
  if (comment_line_ != 0 && absl::StartsWith(text, "[Event \"")) Finish();
  text = absl::StripLeadingAsciiWhitespace(text);
  if (comment_line_ == 0 && (absl::StartsWith(text, "%") || absl::StartsWith(text, "#"))) return;
  for (bool starts_line = true; !text.empty(); starts_line = false) {
    if (comment_line_ != 0 || text[0] == '{') {
      ReadComment(text);
    } else if (text[0] == ';') {
      return;
    } else if (text[0] == '[') {
      ReadTag(text);
    } else if (text[0] == '(' || text[0] == ')' || text[0] == '}') {
      ReadBracket(text);
    } else {
      ReadWord(text, starts_line);
    }
    text = absl::StripLeadingAsciiWhitespace(text);
  }
}

void PgnParser::ReadTag(absl::string_view& text) {
  if (in_moves_) Finish();
  const size_t end = IsTagLine(text) ? EndOfTagValue(text.substr(0, kMaxTagBytes)) : kNone;
  if (end == kNone) {
    Fail(line_, absl::StrCat("a tag is [Name \"value\"] in at most ", kMaxTagBytes, " bytes, not ",
                             Quoted(text)));
    text = {};
    return;
  }
  const size_t quote = text.find('"');
  const std::string written(absl::StripAsciiWhitespace(text.substr(1, quote - 1)));
  const std::string name = absl::AsciiStrToLower(written);
  // A game with no moves and no result ends where its tags begin again.
  if ((name == "event" || name == first_tag_) && Game().tags.contains(name)) Finish();
  if (Game().tags.empty()) first_tag_ = name;
  const std::string value = UnquoteText(text.substr(quote, end - quote));
  if (Game().tags.size() < kMaxTags && !Game().tags.contains(name))
    Game().tag_names.push_back(written);
  if (Game().tags.size() >= kMaxTags) {
    Fail(line_, absl::StrCat("a game has at most ", kMaxTags, " tags"));
  } else if (Game().tags.emplace(name, value).first->second != value && name == "fen") {
    Fail(line_, "the game has two different FEN tags");
  }
  text.remove_prefix(text.find(']', end) + 1);
}

void PgnParser::ReadComment(absl::string_view& text) {
  const size_t end = text.find('}');
  if (nesting_ == 0 && game_ && !game_->steps.empty() && comment_bytes_ < kMaxCommentBytesKept) {
    const absl::string_view words = text.substr(0, end).substr(comment_line_ == 0 ? 1 : 0);
    std::string& comment = game_->steps.back().comment;
    absl::StrAppend(&comment, comment.empty() ? "" : " ", absl::StripAsciiWhitespace(words));
    comment_bytes_ += words.size() + 1;
  }
  if (comment_line_ == 0) comment_line_ = line_;
  if (end != kNone) comment_line_ = 0;
  text = end == kNone ? "" : text.substr(end + 1);
}

void PgnParser::ReadBracket(absl::string_view& text) {
  if (text[0] == '(') {
    if (++nesting_ == kMaxNesting + 1) {
      Fail(line_, absl::StrCat("variations nest more than ", kMaxNesting, " deep"));
    }
  } else if (text[0] == ')' && nesting_ > 0) {
    --nesting_;
  } else {
    Fail(line_, absl::StrCat(Quoted(text.substr(0, 1)), " closes nothing"));
  }
  text.remove_prefix(1);
}

void PgnParser::ReadWord(absl::string_view& text, bool starts_line) {
  const absl::string_view word = text.substr(0, text.find_first_of(" \t{}()[;$*", 1));
  if (nesting_ == 0 && starts_line && in_moves_ && absl::StartsWith(text, "1.") &&
      !absl::StrContains(text.substr(0, 6), "..") && !Game().steps.empty()) {
    Finish();  // Games typed one after another, with no tags or results.
  }
  text.remove_prefix(word.size());
  if (nesting_ > 0) return;
  const absl::string_view step = WithoutMoveNumber(word);
  if (IsResult(word)) {
    Game().result = std::string(word);
    Finish();
  } else if (!IsAnnotation(step)) {
    in_moves_ = true;
    if (Game().steps.size() == kMaxSteps) {
      Fail(line_, absl::StrCat("a game has at most ", kMaxSteps, " steps"));
    } else if (step.size() > kMaxWordBytes) {
      Fail(line_, absl::StrCat(Quoted(step), " is not a step"));
    } else {
      Game().steps.push_back({std::string(step), line_});
    }
  }
}

PgnGame& PgnParser::Game() { return game_ ? *game_ : game_.emplace(PgnGame{.line = line_}); }

void PgnParser::Fail(int64_t line, absl::string_view error) {
  line_ = line;
  if (!Game().error.empty()) return;
  Game().error = absl::StrCat(error, line == Game().line ? "" : absl::StrCat(" (line ", line, ")"));
}

void PgnParser::FailMoves(int64_t line, absl::string_view error) {
  Fail(line, error);
  in_moves_ = true;
}

void PgnParser::Finish() {
  const int64_t line = line_;
  if (comment_line_ != 0) Fail(comment_line_, "a comment is not closed");
  if (nesting_ > 0) Fail(Game().line, "a variation is not closed");
  if (game_) complete_.push_back(*std::move(game_));
  game_.reset();
  line_ = line;
  comment_line_ = nesting_ = 0;
  comment_bytes_ = 0;
  in_moves_ = false;
}

std::optional<PgnGame> PgnParser::Take() {
  if (complete_.empty()) return std::nullopt;
  PgnGame game = std::move(complete_.front());
  complete_.pop_front();
  return game;
}

}  // namespace tabiya
