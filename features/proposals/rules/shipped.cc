#include "features/proposals/rules/shipped.h"

#include <sstream>

#include "engine/input/reader.h"

namespace tabiya {

const std::vector<Position>& ShippedProposals() {
  static const std::vector<Position> kProposals = [] {
    std::istringstream file(std::array{
#include "fair_proposals.inc"
    }[0]);
    const std::unique_ptr<RecordReader> reader = RecordReader::Open(file, {}).value();
    std::vector<Position> proposals;
    while (const std::optional<Record> record = reader->Next())
      proposals.push_back(record->position.value());
    return proposals;
  }();
  return kProposals;
}

}  // namespace tabiya
