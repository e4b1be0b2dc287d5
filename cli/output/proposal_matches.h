// Matches of Proposal Chess on standard output.
#pragma once

#include "cli/output/records.h"

namespace tabiya {

// `format` is table, json, csv, epd or pgn.
std::unique_ptr<RecordPrinter> MakeProposalMatchPrinter(const v1::Run& run,
                                                        const std::string& format);

// `format` is table, json or csv.
void PrintProposalMatchSummary(const v1::Run& run, const v1::ProposalMatchSummary& summary,
                               const std::string& format);

}  // namespace tabiya
