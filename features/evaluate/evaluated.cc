#include "features/evaluate/evaluated.h"

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/notation/san.h"
#include "proto/jobs.h"

namespace tabiya {

absl::StatusOr<Evaluated> Evaluated::From(const v1::Evaluation& message) {
  TABIYA_ASSIGN_OR_RETURN(Position position, PositionOf(message.position()));
  Evaluated evaluated{message, std::move(position)};
  for (const v1::Line& line : message.result().lines()) {
    TABIYA_ASSIGN_OR_RETURN(evaluated.lines.emplace_back(),
                            ParseLine(evaluated.position, line.steps()));
  }
  Warnings unwanted;
  evaluated.operations =
      ParseOperations(message.position().operations(), unwanted).value_or(std::vector<Operation>());
  return evaluated;
}

std::optional<Step> Evaluated::Best() const {
  if (lines[0].empty() || position.ToAct() == Actor::kChance) return std::nullopt;
  return lines[0][0];
}

std::optional<bool> Evaluated::Solved() const {
  std::optional<bool> solved;
  for (const Operation& operation : operations) {
    if (operation.code != "bm" && operation.code != "am") continue;
    bool listed = false;
    for (absl::string_view text : absl::StrSplit(operation.operands, ' ', absl::SkipEmpty())) {
      if (text == "+" || text == "#") continue;  // Some suites set the check mark apart.
      const absl::StatusOr<Step> step = ParseStep(position, text);
      if (!step.ok()) return std::nullopt;
      listed = listed || *step == Best();
    }
    solved = solved.value_or(true) && listed == (operation.code == "bm");
  }
  return solved;
}

std::vector<std::string> Evaluated::San(size_t line) const {
  std::vector<std::string> words;
  Position walker = position;
  for (Step step : lines[line]) {
    words.push_back(FormatSan(walker, step));
    walker.Play(step);
  }
  return words;
}

}  // namespace tabiya
