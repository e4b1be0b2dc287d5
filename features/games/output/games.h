// The games of a run, and their summary, on standard output.
#pragma once

#include "client/client.h"

namespace tabiya {

// What a run of self-play or a match was asked to do, in a line.
std::string DescribeGames(const v1::RunSpec& spec);

// `format` is table, json, csv, epd or pgn.
std::unique_ptr<RecordPrinter> MakeGamePrinter(const v1::Run& run, const std::string& format);
absl::Status PrintGames(const Client& client, const v1::Run& run, const std::string& format);
// EPD of one turn in `every` of each game, if the search there scored it within `within`.
absl::Status PrintGamePositions(const Client& client, const v1::Run& run, int every, int within);

// `format` is table, json or csv.
absl::Status PrintGamesSummary(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
