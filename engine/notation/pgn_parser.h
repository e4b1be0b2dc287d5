// Splits PGN into games: tags, the words of the main line, and all that stands around them. It
// knows no rules.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "engine/notation/pgn_token.h"

namespace tabiya {

struct PgnGame {
  struct Word {
    std::string text;
    int64_t line = 0;
    std::vector<PgnToken> notes;  // What follows it.
  };

  int64_t line = 0;  // Where the game starts.
  PgnTags tags;      // As they are written.
  std::vector<PgnToken> opening_notes;
  std::vector<Word> steps;
  std::string result;  // The word that ends the moves, if any.
  std::string error;   // The first fault in the text, if any.
  std::vector<std::string> warnings;

  std::string text;  // All of the game, as it is written.
  // The text is past PgnParser::kMaxBytesKept, so it and the notes are incomplete.
  bool abridged = false;

  // In the main line.
  bool HasNullMove() const;
  // In any case. Null if there is none.
  const std::string* FindTag(absl::string_view name) const;
  // Empty if the tag is missing or is "?".
  std::string Tag(absl::string_view name) const;
  // White's points out of ten, by the Result tag or else the last word; nothing if it is unknown.
  std::optional<int> WhitePoints() const;
};

// Takes a line at a time, and holds little more than the game in hand. A fault spoils one game
// only.
class PgnParser {
 public:
  static constexpr int kMaxNesting = 64;
  static constexpr size_t kMaxSteps = 40000;
  static constexpr size_t kMaxTags = 256;
  static constexpr size_t kMaxBytesKept = 4 << 20;

  static bool IsTagLine(absl::string_view line);

  void AddLine(absl::string_view text, int64_t line);
  // Stands for a line of moves that could not be read, and spoils the game in hand.
  void FailMoves(int64_t line, absl::string_view error);
  // Ends the game in hand, at the end of the input.
  void Finish();

  // The next game that is complete.
  std::optional<PgnGame> Take();

 private:
  // How far the game in hand has got. Comments after its result are still its own.
  enum class Part : uint8_t { kNotBegun, kTags, kMoves, kEnded };

  // Each consumes a part of `text`.
  void ReadTag(absl::string_view& text);
  // False if it has handed the rest of the line to Hold.
  bool ReadComment(absl::string_view& text, bool starts_line);
  void ReadWord(absl::string_view& text, bool starts_line);
  void ReadBracket(absl::string_view& text);
  void Consume(absl::string_view& text, size_t bytes);

  // What looks like the start of a game, inside a comment, is held until the next brace shows
  // whether the comment is ever closed.
  void Hold(absl::string_view text, int64_t line);
  void Release(bool as_comment);

  void AddStep(absl::string_view step);
  void AddNote(PgnToken::Kind kind, absl::string_view text);
  void Begin(Part part);
  void Fail(int64_t line, absl::string_view error);
  void TakeDoubleForfeit();
  void EndGame();

  std::deque<PgnGame> complete_;
  PgnGame game_;
  Part part_ = Part::kNotBegun;
  int64_t line_ = 0;
  int64_t nesting_ = 0;
  int64_t result_line_ = 0;
  int move_numbers_ = 0;
  int steps_since_number_ = 0;

  int64_t comment_line_ = 0;  // Of the open comment, or 0.
  std::string comment_;
  bool comment_will_close_ = false;
  std::vector<std::pair<std::string, int64_t>> held_;
  size_t held_bytes_ = 0;
};

}  // namespace tabiya
