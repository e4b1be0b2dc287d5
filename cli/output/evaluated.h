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
  // Whether the best step is among the record's `bm` and not among its `am`. Nothing if it has
  // neither, or names a step that is not legal.
  std::optional<bool> Solved() const;
  // In SAN, with no move numbers.
  std::vector<std::string> San(size_t line) const;
};

// "book.epd:12: Black is in check but White is to move", fit for a comment of EPD or PGN.
std::string Refusal(const v1::InputPosition& input);

// "+0.35", "#3" or "#-2", from White's side.
std::string ScoreText(const v1::Line& line);

// White's wins, draws and losses in percent, as in 31/52/17; empty if they are not known.
std::string ChancesText(const v1::Line& line);

}  // namespace tabiya
