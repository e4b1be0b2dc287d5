// Splits PGN into games: tags and the words of the main line. It knows no rules.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace tabiya {

struct PgnGame {
  struct Word {
    std::string text;
    int64_t line = 0;
    std::string comment;  // What follows it in braces.
  };

  int64_t line = 0;                         // Where the game starts.
  std::map<std::string, std::string> tags;  // Names are in lower case.
  std::vector<std::string> tag_names;       // As they are written, in order.
  std::vector<Word> steps;
  std::string result;  // The word that ends the moves, if any.
  std::string error;   // The first fault in the text, if any.

  // Empty if the tag is missing or is "?".
  std::string Tag(const std::string& name) const;
  // White's points out of ten, by the Result tag or else the last word; nothing if it is unknown.
  std::optional<int> WhitePoints() const;
};

// Takes a line at a time, and holds no more than the game in hand. A fault spoils one game only.
class PgnParser {
 public:
  static constexpr int kMaxNesting = 64;
  static constexpr size_t kMaxSteps = 40000;
  static constexpr size_t kMaxTags = 256;

  static bool IsTagLine(absl::string_view line);

  void AddLine(absl::string_view text, int64_t line);
  // Stands for a line of moves that could not be read, and spoils the game in hand.
  void FailMoves(int64_t line, absl::string_view error);
  // Ends the game in hand, at the end of the input.
  void Finish();

  // The next game that is complete.
  std::optional<PgnGame> Take();

 private:
  // Each consumes a part of `text`.
  void ReadTag(absl::string_view& text);
  void ReadComment(absl::string_view& text);
  void ReadWord(absl::string_view& text, bool starts_line);
  void ReadBracket(absl::string_view& text);

  void Fail(int64_t line, absl::string_view error);
  PgnGame& Game();

  std::deque<PgnGame> complete_;
  std::optional<PgnGame> game_;
  std::string first_tag_;  // Of the game in hand.
  int64_t line_ = 0;
  int64_t comment_line_ = 0;  // Of the open comment, or 0.
  size_t comment_bytes_ = 0;
  int64_t nesting_ = 0;
  bool in_moves_ = false;
};

}  // namespace tabiya
