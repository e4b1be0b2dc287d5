#include "engine/input/solution.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

// A comma may separate steps, or be part of one.
std::vector<absl::string_view> OperandsOf(const Position& position, absl::string_view text) {
  std::vector<absl::string_view> operands;
  for (absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(" \t\"/"), absl::SkipEmpty())) {
    if (word.find(',') == absl::string_view::npos || ParseStep(position, word).ok()) {
      operands.push_back(word);
      continue;
    }
    for (absl::string_view part : absl::StrSplit(word, ',', absl::SkipEmpty()))
      operands.push_back(part);
  }
  std::erase_if(operands, [](absl::string_view word) {
    return word == "or" || word.find_first_not_of("+#!?") == absl::string_view::npos;
  });
  return operands;
}

}  // namespace

Solution::Solution(const Position& position, const std::vector<Operation>& operations,
                   Warnings& warnings) {
  for (const auto& [code, operands] : operations) {
    int moves = 0;
    // Some suites write a draw as dm 0.
    if (code == "dm" && absl::SimpleAtoi(operands, &moves) && moves != 0) mate_ = moves;
    if (code != "bm" && code != "am") continue;
    for (absl::string_view word : OperandsOf(position, operands)) {
      if (code == "bm" && word[0] == '#' && absl::SimpleAtoi(word.substr(1), &moves)) {
        mate_ = moves;
        continue;
      }
      std::optional<Steps>& steps = code == "bm" ? best_ : avoided_;
      if (!steps) steps = Steps();
      if (const absl::StatusOr<Step> step = ParseStep(position, word); step.ok()) {
        steps->known.push_back(*step);
      } else if (!std::exchange(steps->incomplete, true)) {
        warnings.push_back(absl::StrCat(code, " cannot be checked: ", step.status().message()));
      }
    }
  }
}

std::optional<bool> Solution::IsMetBy(std::optional<Step> best, std::optional<int> mate) const {
  if (!best_ && !avoided_ && !mate_) return std::nullopt;
  const auto lists = [&](const Steps& steps) { return std::ranges::count(steps.known, best) > 0; };
  if (mate_ &&
      !(mate && (*mate > 0) == (*mate_ > 0) && std::abs(*mate) <= std::abs(int64_t{*mate_})))
    return false;
  if (avoided_ && lists(*avoided_)) return false;
  if (best_ && !lists(*best_)) return best_->incomplete ? std::nullopt : std::optional(false);
  return avoided_ && avoided_->incomplete ? std::nullopt : std::optional(true);
}

}  // namespace tabiya
