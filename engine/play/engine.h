// Whatever can search a position: Tabiya's own search, or another program.
#pragma once

#include "absl/status/statusor.h"
#include "engine/search/search.h"

namespace tabiya {

// Serves one position or one game, of one rule set, on one thread at a time.
class Engine {
 public:
  virtual ~Engine() = default;

  // Unless the game is over, each line begins with a legal step.
  virtual absl::StatusOr<SearchResult> Search(const Position& position,
                                              const SearchRequest& request) = 0;
};

class OwnEngine : public Engine {
 public:
  explicit OwnEngine(uint64_t table_kibibytes, NetChoice net = std::nullopt,
                     ParameterValues parameters = {})
      : searcher_(table_kibibytes, std::move(net), std::move(parameters)) {}

  absl::StatusOr<SearchResult> Search(const Position& position,
                                      const SearchRequest& request) override {
    return searcher_.Search(position, request);
  }

 private:
  Searcher searcher_;
};

}  // namespace tabiya
