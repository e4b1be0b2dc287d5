#include "cli/output/evaluated.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "cli/output/text.h"
#include "engine/notation/san.h"
#include "engine/status.h"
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

std::string Refusal(const v1::InputPosition& input) {
  return Printable(absl::StrCat(input.file(), ":", input.line(), ": ", input.error()));
}

std::string ScoreText(const v1::Line& line) {
  if (line.has_mate()) return absl::StrCat("#", line.mate());
  return line.cp() == 0 ? "0.00" : absl::StrFormat("%+.2f", line.cp() / 100.0);
}

std::string ChancesText(const v1::Line& line) {
  if (!line.has_chances()) return "";
  const v1::Chances& chances = line.chances();
  return absl::StrFormat("%.0f/%.0f/%.0f", 100 * chances.white_wins(), 100 * chances.draw(),
                         100 * chances.black_wins());
}

}  // namespace tabiya
