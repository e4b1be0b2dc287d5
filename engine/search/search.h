// The engine's search, for any rule set.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "engine/eval/score.h"
#include "engine/rules/position.h"

namespace tabiya {

struct Net;

inline constexpr int kMaxDepth = 100;

// Names everything that decides a search's result, in every variant: the version of the search, its
// parameters, and the shipped nets and weights.
const std::string& EngineIdentity();

// The transposition table size that a budget of `nodes` gets by default.
uint64_t TableKibibytesFor(uint64_t nodes);

struct Line {
  Score score = 0;  // For SearchResult::side.
  std::vector<Step> steps;
  // Thousandths for a win, a draw and a loss of that side, if an outside engine gave them.
  std::optional<std::array<int, 3>> chances;
};

struct SearchResult {
  Color side = kWhite;  // The actor; if chance acts, the side whose turn it is.
  // Best first. A game that is over has one line, with no steps.
  std::vector<Line> lines;
  int depth = 0;  // Of the last iteration that was finished.
  uint64_t nodes = 0;
  bool from_tablebase = false;  // Then each line's result is certain.

  Score WhiteScore(size_t line = 0) const {
    return side == kWhite ? lines[line].score : -lines[line].score;
  }
};

// What a search says of a game that is over.
inline SearchResult ResultOfEnding(Outcome outcome) {
  return {.side = kWhite, .lines = {{ScoreOfPoints(outcome.white_points, 0), {}}}};
}

struct TimeLeft {
  std::chrono::milliseconds left{};
  std::chrono::milliseconds increment{};
};

// Lets another thread stop a search, and see its progress.
struct StopToken {
  std::atomic<bool> stop = false;
  std::atomic<int64_t> progress = 0;

  // For the search to call now and then. False once it must stop.
  bool GoOn() {
    progress.fetch_add(1, std::memory_order_relaxed);
    return !stop.load(std::memory_order_relaxed);
  }
};
using Tether = StopToken;  // Both names are public.

// With one thread and no time or stop flag, the result depends on nothing but the request, the
// position and the searcher's earlier searches.
struct SearchRequest {
  using Duration = std::chrono::steady_clock::duration;

  uint64_t nodes = UINT64_MAX;
  int depth = kMaxDepth;
  std::optional<Duration> time;
  // Both sides' clocks, of which the search takes its share; and the turns until they are refilled.
  std::optional<std::array<TimeLeft, 2>> clocks;
  int turns_to_go = 0;
  StopToken* tether = nullptr;

  // Searches even if the game has ended, so long as there is a step to take.
  bool play_on = false;
  int lines = 1;               // MultiPV.
  std::vector<Step> excluded;  // Ignored if it would leave no step.
  int threads = 1;             // Lazy SMP, in the caller's TBB arena.

  // Adds a bonus of up to this many centipawns, drawn from `seed`, to each first step. The choice
  // then varies among steps that are near the best; scores are reported without the bonus.
  int diversity = 0;
  uint64_t seed = 0;
  Score BonusOf(Step step) const {
    return static_cast<Score>(Combine(seed, step.bits()) % (diversity + 1));
  }

  // Looks ahead as if this rule set, of the same variant, held after the first step.
  std::optional<RuleSet> assumed_rules;

  // False turns off the pruning, reductions and extensions: all that can change the value of a
  // fixed-depth search.
  bool speculative = true;
  // How many captures may follow the nominal depth.
  int quiescence_depth = 24;

  // Called on the searching thread after each iteration.
  std::function<void(const SearchResult&)> on_iteration;

  // No iteration is begun once this many nodes are spent.
  uint64_t soft_nodes = UINT64_MAX;

  // In the look-ahead, while the side to move at the root has pieces in hand, it takes only the
  // steps that this allows, if there are any.
  bool (*habit)(const Board& board, Step step) = nullptr;
};

// The net to evaluate with: the one shipped for the rule set unless it is set, and if it is null,
// none but the classical terms.
using NetChoice = std::optional<std::shared_ptr<const Net>>;

// Search parameters by name, in place of those that are shipped.
using ParameterValues = std::map<std::string, int>;

// Owns a transposition table and the histories, which carry over from one search to the next. Use
// it from one thread at a time, and for one rule set.
class Searcher {
 public:
  explicit Searcher(uint64_t table_kibibytes, NetChoice net = std::nullopt,
                    ParameterValues parameters = {});
  ~Searcher();

  SearchResult Search(const Position& position, const SearchRequest& request);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace tabiya
