// Carries out UCI's commands, one at a time.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "engine/uci/go.h"
#include "engine/uci/options.h"

namespace tabiya {

// How another thread ends one `go`.
struct GoControl {
  StopToken open_ended;  // Of a search with no limit, and of pondering.
  StopToken limited;
  std::atomic<bool> ponderhit = false;

  void EndIfOpen() {
    open_ended.stop = true;
    open_ended.stop.notify_all();
  }
  void Stop() {
    limited.stop = true;
    EndIfOpen();
  }
};

class UciCommands {
 public:
  using Words = std::span<const std::string>;
  using Send = std::function<void(const std::string&)>;

  UciCommands(Send send, const RuleSet& rule_set)
      : send_(std::move(send)),
        options_{.variant = rule_set},
        position_(Position::FromFen(rule_set, "")) {}

  absl::Status Identify(Words rest);
  absl::Status SetOption(Words rest);
  absl::Status NewGame(Words rest);
  absl::Status SetPosition(Words rest);
  absl::Status Draw(Words rest);
  // Returns once it has sent `bestmove`.
  void Think(Words rest, GoControl& control);

 private:
  void Count(int depth);
  std::optional<SearchResult> FromBook(SearchRequest request);
  SearchResult Search(SearchRequest request, int mate, StopToken& stop_token);
  void Report(SearchResult& result, SearchRequest::Duration spent, uint64_t nodes_for_mates) const;
  std::string Text(std::span<const Step> steps) const;
  void SendBest(const std::vector<Step>& steps) const;

  Send send_;
  UciOptions options_;
  absl::StatusOr<Position> position_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace tabiya
