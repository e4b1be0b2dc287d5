#include "features/evaluate/evaluated.h"

#include "base/status.h"
#include "engine/input/solution.h"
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
  Warnings unwanted;
  const int sign = position.ToAct() == Actor::kBlack ? -1 : 1;
  return Solution(position, operations, unwanted)
      .IsMetBy(Best(),
               best_line().has_mate() ? std::optional(sign * best_line().mate()) : std::nullopt);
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
