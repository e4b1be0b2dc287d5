#include "engine/uci/go.h"

#include <algorithm>
#include <map>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "engine/search/time_management.h"

namespace tabiya {
namespace {

using std::chrono::milliseconds;

constexpr int64_t kLongest = int64_t{1} << 40;

}  // namespace

absl::StatusOr<Go> ParseGo(const Position& position, std::span<const std::string> words,
                           milliseconds overhead) {
  static constexpr std::array<absl::string_view, 10> kNumbered = {
      "wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "depth", "mate", "perft"};
  Go go;
  std::map<std::string, int64_t> numbers;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "infinite") {
      go.until_stopped = true;
    } else if (words[i] == "ponder") {
      go.ponder = true;
    } else if (words[i] == "searchmoves") {
      go.request.excluded = position.Steps();
      for (; i + 1 < words.size() && position.Find(words[i + 1]).ok(); ++i) {
        std::erase(go.request.excluded, *position.Find(words[i + 1]));
      }
    } else if (std::ranges::count(kNumbered, words[i]) > 0) {
      int64_t& number = numbers[words[i]];
      if (i + 1 == words.size() || !absl::SimpleAtoi(words[i + 1], &number))
        return Invalid(words[i], " needs a number");
      number = std::clamp<int64_t>(number, 0, kLongest);
    }
  }
  SearchRequest& request = go.request;
  go.until_stopped = go.until_stopped || numbers.empty();
  const auto depth_of = [](int64_t depth) {
    return static_cast<int>(std::clamp<int64_t>(depth, 1, kMaxDepth));
  };
  if (numbers.contains("perft")) go.perft_depth = depth_of(numbers["perft"]);
  if (numbers.contains("nodes")) request.nodes = std::max<int64_t>(numbers["nodes"], 1);
  if (numbers.contains("mate")) go.mate = depth_of(numbers["mate"]);
  if (numbers.contains("depth")) request.depth = depth_of(numbers["depth"]);
  if (numbers.contains("movetime"))
    request.time = std::max(milliseconds(numbers["movetime"]) - overhead, milliseconds());
  if ((numbers.contains("wtime") || numbers.contains("btime")) && !request.time) {
    request.turns_to_go = static_cast<int>(std::min<int64_t>(numbers["movestogo"], 1000));
    const auto clock = [&](const char* left, const char* increment) {
      return LessOverhead({milliseconds(numbers[left]), milliseconds(numbers[increment])},
                          request.turns_to_go, overhead);
    };
    request.clocks = {clock("wtime", "winc"), clock("btime", "binc")};
  }
  return go;
}

}  // namespace tabiya
