// Matches of Proposal Chess on standard output.
#pragma once

#include "client/client.h"

namespace tabiya {

// What a run was asked to do, in a line.
std::string DescribeProposalMatches(const v1::RunSpec& spec);

// `format` is table, json, csv, epd or pgn.
absl::Status PrintProposalMatches(const Client& client, const v1::Run& run,
                                  const std::string& format);
// `format` is table, json or csv.
absl::Status PrintProposalMatchSummary(const Client& client, const v1::Run& run,
                                       const std::string& format);

}  // namespace tabiya
