#include "features/studies/plan/openings.h"

#include <algorithm>

#include "base/status.h"
#include "engine/input/record.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya::study {
namespace {

absl::StatusOr<std::string> LineOf(const Position& start, const std::string& text) {
  TABIYA_RETURN_IF_ERROR(CheckLimit("its bytes", text.size(), kMaxOpeningBytes));
  TABIYA_ASSIGN_OR_RETURN(const Position end, PlaySteps(start, text));
  if (end.history().empty()) return Invalid("it has no steps");
  TABIYA_RETURN_IF_ERROR(CheckOpening(end, start.rule_set()));
  std::string line = start.Text(end.history());
  TABIYA_RETURN_IF_ERROR(CheckLimit("its bytes in coordinates", line.size(), kMaxOpeningBytes));
  return line;
}

}  // namespace

absl::StatusOr<Openings> Openings::Of(const v1::Study::Group& group, const RuleSet& rule_set) {
  Openings openings;
  if (group.fen().empty() && group.openings().empty()) return openings;
  const absl::StatusOr<Position> start = Position::FromFen(rule_set, group.fen());
  if (const absl::Status status = start.ok() ? CheckOpening(*start, rule_set) : start.status();
      !status.ok())
    return Invalid("fen: in ", rule_set.name(), ", ", status.message());
  if (group.openings_size() > kMaxOpenings) return Invalid("openings: list at most ", kMaxOpenings);
  openings.fen = start->Fen();
  for (int i = 0; i < group.openings_size(); ++i) {
    absl::StatusOr<std::string> line = LineOf(*start, group.openings(i));
    if (line.ok() && std::ranges::count(openings.lines, *line) > 0)
      line = Invalid("it is listed twice");
    if (!line.ok()) {
      return Invalid("openings[", i, "]: ", Quoted(group.openings(i)), " in ", rule_set.name(),
                     ": ", line.status().message());
    }
    openings.lines.push_back(*std::move(line));
  }
  return openings;
}

}  // namespace tabiya::study
