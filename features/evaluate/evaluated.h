// One record of an evaluation run, read back into the engine's terms for printing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/notation/epd.h"
#include "engine/rules/position.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

struct Evaluated {
  // `message` must have a result, and outlive this.
  static absl::StatusOr<Evaluated> From(const v1::Evaluation& message);

  const v1::Evaluation& message;
  Position position;
  std::vector<std::vector<Step>> lines;
  std::vector<Operation> operations;

  const v1::Line& best_line() const { return message.result().lines(0); }
  // Nothing if the game is over or chance acts.
  std::optional<Step> Best() const;
  // See Solution::IsMetBy.
  std::optional<bool> Solved() const;
  // In SAN, with no move numbers.
  std::vector<std::string> San(size_t line) const;
};

}  // namespace tabiya
