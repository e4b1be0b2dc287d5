// What the free games show at a glance, with no regard to their results.
#pragma once

#include "cli/report/document.h"
#include "cli/theory/entering.h"

namespace tabiya::theory {

report::HeatMap KingMap(const std::vector<Game>& games);
report::HeatMap PlaceMap(const std::vector<Game>& games);
report::HeatMap OrderMap(const std::vector<Game>& games);
report::HeatMap PushMap(const std::vector<Game>& games);

report::Table HandTable(const std::vector<Game>& games);
std::vector<report::Block> SetUpBlocks(const std::vector<Game>& games);

}  // namespace tabiya::theory
