// One UCI search by an outside engine: the commands, and what its answers add up to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/search/search.h"

namespace tabiya::uci {

// The `position` and `go` commands.
std::string SearchCommands(const Position& position, const SearchRequest& request);

class Analysis {
 public:
  // Takes in one line, and says whether it was `bestmove`.
  bool Parse(absl::string_view line);
  // As last reported, or 0.
  uint64_t nodes() const { return nodes_; }

  // Fails if the best move is illegal. An engine may give no score for a forced move; that fails
  // too, unless there is a `white_score` from its last search to stand in.
  absl::StatusOr<SearchResult> Result(const Position& position, int lines,
                                      std::optional<Score> white_score) const;

 private:
  struct Report {
    Line line;  // Without its steps.
    std::vector<std::string> steps;
  };

  void ParseInfo(const std::vector<absl::string_view>& words);

  std::map<int64_t, Report> reports_;  // By rank, from 1.
  std::string best_;
  int depth_ = 0;
  uint64_t nodes_ = 0;
};

}  // namespace tabiya::uci
