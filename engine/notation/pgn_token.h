// The parts of PGN that are read and written back without being understood.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace tabiya {

using PgnTags = std::vector<std::pair<std::string, std::string>>;

struct PgnToken {
  enum Kind : uint8_t {
    kComment,  // Without its braces or semicolon.
    kGlyph,    // Of the main line, such as $14 or !?.
    kOpen,     // A variation's brackets.
    kClose,
    kWord,  // Anything else in a variation.
  };

  Kind kind;
  std::string text;

  bool operator==(const PgnToken&) const = default;
};

}  // namespace tabiya
