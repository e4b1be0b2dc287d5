// How a match stands.
#pragma once

#include <string>

#include "report/objects.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

Object MatchObject(const v1::Run& run, const v1::Summary& summary);
// Such as: +35 Elo (95% interval +4 to +67)
std::string EloText(const v1::MatchSummary& standing);
void PrintMatchTable(const v1::Run& run, const v1::Summary& summary);

}  // namespace tabiya
