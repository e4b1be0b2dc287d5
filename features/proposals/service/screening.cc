#include "features/proposals/service/screening.h"

#include <sstream>

#include "base/lines.h"
#include "base/status.h"
#include "base/unpacker.h"
#include "engine/input/reader.h"
#include "features/proposals/rules/policy.h"
#include "features/proposals/rules/proposal.h"

namespace tabiya {

absl::StatusOr<v1::Screening> ScreenFile(const v1::ScreenRequest& request) {
  constexpr int kMaxScreened = 1000;
  constexpr size_t kMaxUnpackedBytes = 4 << 20;
  TABIYA_ASSIGN_OR_RETURN(const Policy policy, Policy::Named(request.policy()));
  InputOptions options{.rule_set = RuleSet()};
  if (request.has_ply())
    options.ply = static_cast<int>(std::min<size_t>(request.ply(), PgnParser::kMaxSteps));
  std::istringstream packed(request.file());
  TABIYA_ASSIGN_OR_RETURN(const std::string contents, UnpackWhole(packed, kMaxUnpackedBytes));
  std::istringstream file(contents);
  TABIYA_ASSIGN_OR_RETURN(const auto reader, RecordReader::Open(file, options));
  v1::Screening screening;
  while (const std::optional<Record> record = reader->Next()) {
    if (screening.candidates_size() == kMaxScreened)
      return Invalid("there are over ", kMaxScreened,
                     " positions; tabiya proposals judge takes larger files");
    v1::Screening::Candidate& candidate = *screening.add_candidates();
    v1::InputPosition& input = *candidate.mutable_position();
    input.set_line(record->line);
    input.set_id(record->id);
    candidate.set_player(record->player);
    input.mutable_warnings()->Assign(record->warnings.begin(), record->warnings.end());
    const absl::StatusOr<Position> proposal =
        record->position.ok() ? ProposalOf(*record->position) : record->position;
    if (!proposal.ok()) {
      input.set_error(ValidUtf8(proposal.status().message()));
      continue;
    }
    input.set_fen(proposal->Fen());
    for (const Policy::Breach& breach : policy.Screen(*proposal))
      candidate.add_breaches(breach.rule + ": " + breach.reason);
  }
  return screening;
}

}  // namespace tabiya
