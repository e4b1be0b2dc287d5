// The options that a GUI can set.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/book/graph.h"
#include "engine/search/search.h"

namespace tabiya {

struct UciOptions {
  int hash = 16;
  int threads = 1;
  int lines = 1;
  int move_overhead = 0;
  int book_diversity = 0;
  bool ponder = false;  // The GUI's to act on.
  bool own_book = false;
  bool show_chances = false;
  bool chess960 = false;
  std::optional<book::Graph> book;
  NetChoice net;
  RuleSet variant;

  // What a new value makes out of date.
  enum class Stale : uint8_t { kNothing, kSearcher, kPosition };

  // The `option` lines.
  std::vector<std::string> Describe() const;
  absl::StatusOr<Stale> Set(const std::string& name, const std::string& value);
  RuleSet Rules() const;
};

}  // namespace tabiya
