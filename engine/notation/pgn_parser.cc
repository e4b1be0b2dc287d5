#include "engine/notation/pgn_parser.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"
#include "engine/rules/outcome.h"

namespace tabiya {
namespace {

constexpr size_t kMaxTagBytes = 4096;
constexpr size_t kMaxWordBytes = 64;
constexpr size_t kMaxLookahead = 1 << 20;
constexpr size_t kNone = absl::string_view::npos;
constexpr absl::string_view kDoubleForfeit = "0-0";

std::string PlainResult(absl::string_view word) {
  return absl::StrReplaceAll(WithPlainDashes(word),
                             {{":", "-"}, {"½", "1/2"}, {"0.5", "1/2"}, {"0,5", "1/2"}});
}

std::optional<int> PointsOfResult(absl::string_view word) {
  if (word.empty() || absl::ascii_isalpha(word[0]) || word.back() == '.') return std::nullopt;
  if (word == "+:-") return kFullPoints;
  if (word == "-:+") return 0;
  const std::string plain = PlainResult(word);
  if (plain == "1/2-1/2" || plain == "1/2") return kDrawPoints;
  if (plain == "1-0") return kFullPoints;
  if (plain == "0-1") return 0;
  return std::nullopt;
}

// "12.", "12..." or a bare "12" comes off the front. Zeros are castling or a null move.
absl::string_view WithoutMoveNumber(absl::string_view word) {
  absl::string_view rest = absl::ClippedSubstr(word, word.find_first_not_of("0123456789"));
  if (word[0] == '0' && word != "0" && !absl::StartsWith(rest, ".")) return word;
  if (absl::StartsWith(rest, "-")) return word;
  while (absl::ConsumePrefix(&rest, ".") || absl::ConsumePrefix(&rest, "…")) {
  }
  return rest;
}

// $14, !?, +-, N and the like.
bool IsGlyph(absl::string_view word) {
  if (word == "--" || word == "@@@@") return false;  // Null moves.
  return word[0] == '$' || word == "N" || std::ranges::none_of(word, absl::ascii_isalnum);
}

bool IsFirstMoveNumber(absl::string_view text) {
  return absl::StartsWith(text, "1.") && !absl::StrContains(text.substr(0, 6), "..");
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

bool PgnGame::HasNullMove() const { return std::ranges::any_of(steps, IsNullMove, &Word::text); }

const std::string* PgnGame::FindTag(absl::string_view name) const {
  const auto tag = std::ranges::find_if(
      tags, [&](const auto& each) { return absl::EqualsIgnoreCase(each.first, name); });
  return tag == tags.end() ? nullptr : &tag->second;
}

std::string PgnGame::Tag(absl::string_view name) const {
  const std::string* value = FindTag(name);
  return value == nullptr || *value == "?" ? "" : *value;
}

std::optional<int> PgnGame::WhitePoints() const {
  const std::optional<int> points = PointsOfResult(Tag("Result"));
  return points ? points : PointsOfResult(result);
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
  if (!held_.empty()) return Hold(text, line);
  line_ = line;
  for (bool starts_line = true;; starts_line = false) {
    Consume(text, text.size() - absl::StripLeadingAsciiWhitespace(text).size());
    if (text.empty()) break;
    if (comment_line_ != 0 || text[0] == '{') {
      if (!ReadComment(text, starts_line)) return;
    } else if (text[0] == ';' || (starts_line && (text[0] == '%' || text[0] == '#'))) {
      AddNote(PgnToken::kComment, text.substr(1));
      Consume(text, text.size());
    } else if (text[0] == '[') {
      ReadTag(text);
    } else if (text[0] == '(' || text[0] == ')' || text[0] == '}') {
      ReadBracket(text);
    } else {
      ReadWord(text, starts_line);
    }
  }
  if (game_.abridged) return;
  game_.text += '\n';
  if (comment_line_ != 0) comment_ += '\n';
}

void PgnParser::Consume(absl::string_view& text, size_t bytes) {
  game_.abridged = game_.abridged || game_.text.size() + bytes > kMaxBytesKept;
  if (!game_.abridged) game_.text.append(text.data(), bytes);
  text.remove_prefix(bytes);
}

void PgnParser::ReadTag(absl::string_view& text) {
  if (part_ >= Part::kMoves) EndGame();
  const size_t end = IsTagLine(text) ? EndOfTagValue(text.substr(0, kMaxTagBytes)) : kNone;
  if (end == kNone) {
    Fail(line_, absl::StrCat("a tag is [Name \"value\"] in at most ", kMaxTagBytes, " bytes, not ",
                             Quoted(text)));
    return Consume(text, text.size());
  }
  const size_t quote = text.find('"');
  const absl::string_view name = absl::StripAsciiWhitespace(text.substr(1, quote - 1));
  std::string value = UnquoteText(text.substr(quote, end - quote));
  if (const std::string* earlier = game_.FindTag(name)) {
    // A game with no moves and no result ends where its tags begin again.
    if (absl::EqualsIgnoreCase(name, "Event") || earlier == &game_.tags[0].second) {
      EndGame();
    } else if (absl::EqualsIgnoreCase(name, "FEN") && *earlier != value) {
      Fail(line_, "the game has two different FEN tags");
    }
  }
  Begin(Part::kTags);
  if (game_.tags.size() < kMaxTags) {
    game_.tags.emplace_back(name, std::move(value));
  } else {
    Fail(line_, absl::StrCat("a game has at most ", kMaxTags, " tags"));
  }
  Consume(text, text.find(']', end) + 1);
}

bool PgnParser::ReadComment(absl::string_view& text, bool starts_line) {
  if (comment_line_ == 0) {
    comment_line_ = line_;
    starts_line = false;
    Consume(text, 1);
  }
  const absl::string_view words = text.substr(0, text.find('}'));
  // Files that are joined may have no line end between them.
  size_t next_game = words.find("[Event \"");
  if (starts_line && (IsTagLine(text) || IsFirstMoveNumber(text))) next_game = 0;
  if (next_game != kNone && !comment_will_close_) {
    comment_.append(text.data(), next_game);
    Consume(text, next_game);
    Hold(text, line_);
    return false;
  }
  if (!game_.abridged) comment_.append(words.data(), words.size());
  Consume(text, words.size());
  if (text.empty()) return true;
  Consume(text, 1);
  if (absl::StrContains(comment_, '{') && game_.warnings.empty()) {
    game_.warnings.push_back(absl::StrCat("the comment in line ", comment_line_,
                                          " holds a '{', so its own '}' may be missing"));
  }
  AddNote(PgnToken::kComment, std::exchange(comment_, ""));
  comment_line_ = 0;
  comment_will_close_ = false;
  return true;
}

void PgnParser::Hold(absl::string_view text, int64_t line) {
  held_.emplace_back(text, line);
  held_bytes_ += text.size() + sizeof(held_[0]);
  const size_t brace = text.find_first_of("{}");
  if (brace != kNone || held_bytes_ > kMaxLookahead) Release(brace != kNone && text[brace] == '}');
}

void PgnParser::Release(bool as_comment) {
  if (!as_comment) EndGame();
  comment_will_close_ = as_comment;
  held_bytes_ = 0;
  const auto lines = std::exchange(held_, {});
  for (const auto& [text, line] : lines) AddLine(text, line);
}

void PgnParser::ReadBracket(absl::string_view& text) {
  if (text[0] == '(') {
    if (++nesting_ == kMaxNesting + 1)
      Fail(line_, absl::StrCat("variations nest more than ", kMaxNesting, " deep"));
    AddNote(PgnToken::kOpen, "(");
  } else if (text[0] == ')' && nesting_ > 0) {
    --nesting_;
    AddNote(PgnToken::kClose, ")");
  } else {
    if (part_ == Part::kEnded) EndGame();
    Fail(line_, absl::StrCat(Quoted(text.substr(0, 1)), " closes nothing"));
  }
  Consume(text, 1);
}

void PgnParser::ReadWord(absl::string_view& text, bool starts_line) {
  const absl::string_view word = text.substr(0, text.find_first_of(" \t{}()[;$*", 1));
  const absl::string_view step = WithoutMoveNumber(word);
  if (nesting_ > 0) {
    AddNote(PgnToken::kWord, word);
  } else if (word == "*" || word == "-:-" || PointsOfResult(word)) {
    // "1/2 - 1/2" is one result.
    if (part_ == Part::kEnded && line_ != result_line_) EndGame();
    if (part_ != Part::kEnded) game_.result = std::string(word);
    Begin(Part::kEnded);
    result_line_ = line_;
  } else if (IsGlyph(word)) {
    if (part_ != Part::kEnded && !step.empty()) AddNote(PgnToken::kGlyph, word);
  } else {
    // Games may be typed one after another, with no tags or results.
    if (part_ == Part::kEnded || (starts_line && part_ == Part::kMoves && IsFirstMoveNumber(text)))
      EndGame();
    if (step.size() < word.size()) {
      ++move_numbers_;
      steps_since_number_ = 0;
    }
    if (!step.empty() && step != "e.p.") AddStep(step);
  }
  Consume(text, word.size());
}

void PgnParser::AddStep(absl::string_view step) {
  Begin(Part::kMoves);
  ++steps_since_number_;
  if (game_.steps.size() == kMaxSteps) {
    Fail(line_, absl::StrCat("a game has at most ", kMaxSteps, " steps"));
  } else if (step.size() > kMaxWordBytes) {
    Fail(line_, absl::StrCat(Quoted(step), " is not a step"));
  } else {
    game_.steps.push_back({std::string(step), line_});
  }
}

void PgnParser::AddNote(PgnToken::Kind kind, absl::string_view text) {
  if (game_.abridged) return;
  (game_.steps.empty() ? game_.opening_notes : game_.steps.back().notes)
      .push_back({kind, std::string(absl::StripAsciiWhitespace(text))});
}

void PgnParser::Begin(Part part) {
  if (part_ == Part::kNotBegun) game_.line = line_;
  part_ = std::max(part_, part);
}

void PgnParser::Fail(int64_t line, absl::string_view error) {
  if (part_ == Part::kNotBegun) {
    Begin(Part::kTags);
    game_.line = line;
  }
  if (!game_.error.empty()) return;
  game_.error = absl::StrCat(error, line == game_.line ? "" : absl::StrCat(" (line ", line, ")"));
}

void PgnParser::FailMoves(int64_t line, absl::string_view error) {
  while (!held_.empty()) Release(/*as_comment=*/false);
  if (part_ == Part::kEnded) EndGame();
  Fail(line, error);
  Begin(Part::kMoves);
  game_.abridged = true;
}

// A last word 0-0 is the result if the tag says so or, with no tag, if it lacks the move number
// that castling would have.
void PgnParser::TakeDoubleForfeit() {
  if (!game_.result.empty() || game_.steps.empty()) return;
  if (PlainResult(game_.steps.back().text) != kDoubleForfeit) return;
  const std::string tag = game_.Tag("Result");
  const bool unnumbered = move_numbers_ > 1 && steps_since_number_ == 3;
  if (tag.empty() ? !unnumbered : PlainResult(tag) != kDoubleForfeit) return;
  const PgnGame::Word word = std::move(game_.steps.back());
  game_.steps.pop_back();
  game_.result = word.text;
  for (const PgnToken& note : word.notes) AddNote(note.kind, note.text);
}

void PgnParser::EndGame() {
  if (comment_line_ != 0) Fail(comment_line_, "a comment is not closed");
  if (nesting_ > 0) Fail(game_.line != 0 ? game_.line : line_, "a variation is not closed");
  TakeDoubleForfeit();
  if (part_ != Part::kNotBegun) complete_.push_back(std::move(game_));
  game_ = {};
  part_ = Part::kNotBegun;
  comment_.clear();
  comment_line_ = nesting_ = move_numbers_ = steps_since_number_ = 0;
}

void PgnParser::Finish() {
  while (!held_.empty()) Release(/*as_comment=*/false);
  EndGame();
}

std::optional<PgnGame> PgnParser::Take() {
  if (complete_.empty()) return std::nullopt;
  PgnGame game = std::move(complete_.front());
  complete_.pop_front();
  return game;
}

}  // namespace tabiya
