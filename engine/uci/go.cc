#include "engine/uci/go.h"

#include <algorithm>
#include <map>

#include "absl/strings/numbers.h"
#include "engine/status.h"

namespace tabiya {
namespace {

using std::chrono::milliseconds;

constexpr int64_t kLongest = int64_t{1} << 40;
constexpr int64_t kLagMilliseconds = 10;  // Kept back for the pipe and the GUI.
constexpr int64_t kTurnsExpected = 25;

void AllotTime(int64_t left, int64_t increment, int64_t turns, SearchRequest& request) {
  left = std::max<int64_t>(left - kLagMilliseconds, 1);
  const int64_t share = left / std::clamp<int64_t>(turns, 1, kTurnsExpected) + increment * 3 / 4;
  request.time = milliseconds(std::min(3 * share, left * 3 / 4));
  request.soft_time = milliseconds(share * 2 / 3);
}

}  // namespace

absl::StatusOr<Go> ParseGo(const Position& position, std::span<const std::string> words) {
  static constexpr std::array<absl::string_view, 10> kNumbered = {
      "wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "depth", "mate", "perft"};
  Go go;
  std::map<std::string, int64_t> numbers;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "infinite" || words[i] == "ponder") {
      go.until_stopped = true;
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
  if (numbers.contains("mate")) request.depth = depth_of(2 * numbers["mate"] + 12);
  if (numbers.contains("depth")) request.depth = depth_of(numbers["depth"]);
  if (numbers.contains("movetime")) request.time = milliseconds(numbers["movetime"]);
  const std::string side = position.ToAct() == Actor::kBlack ? "b" : "w";
  if ((numbers.contains("wtime") || numbers.contains("btime")) && !request.time) {
    AllotTime(numbers[side + "time"], numbers[side + "inc"],
              numbers["movestogo"] > 0 ? numbers["movestogo"] : kTurnsExpected, request);
  }
  return go;
}

}  // namespace tabiya
