// A user's file as lines of UTF-8, read as it is needed.
#pragma once

#include <cstdint>
#include <deque>
#include <istream>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"

namespace tabiya {

struct TextLine {
  int64_t number = 0;
  std::string text;       // Without its line end, and empty if the line is too long.
  bool too_long = false;  // Its text was passed over, not held.
};

class Lines {
 public:
  static constexpr size_t kMaxLineBytes = 1 << 20;
  static std::string TooLongMessage();

  // `encoding` is a name that ICU knows; a byte-order mark overrides it. UTF-8 is passed on byte
  // for byte, valid or not, so that a command can write back what it was given. Fails if the input
  // is not text. `input` must outlive the result.
  static absl::StatusOr<std::unique_ptr<Lines>> Open(std::istream& input,
                                                     const std::string& encoding);
  ~Lines();

  // Lines end in LF, CRLF or CR.
  std::optional<TextLine> Next();
  // The line `index` places after the next one, or null.
  const TextLine* Peek(size_t index);

 private:
  struct Decoder;
  explicit Lines(std::unique_ptr<Decoder> decoder);
  void Split(absl::string_view text);
  void EndLine();

  std::unique_ptr<Decoder> decoder_;
  std::deque<TextLine> ready_;
  TextLine partial_{1};
  bool after_return_ = false;
};

// With U+FFFD for the bytes that are not UTF-8.
std::string ValidUtf8(absl::string_view bytes);

// With a space for each control character that is not among `kept`, since a terminal would obey it.
std::string WithoutControls(absl::string_view text, absl::string_view kept = "");

}  // namespace tabiya
