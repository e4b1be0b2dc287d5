// A run's records on standard output.
#pragma once

#include <memory>
#include <string>

#include "cli/client.h"

namespace tabiya {

class RecordPrinter {
 public:
  virtual ~RecordPrinter() = default;
  virtual absl::Status Print(const v1::ExportResponse& records) = 0;
  virtual void Finish() {}
};

// `format` is table, json, csv, epd or pgn.
std::unique_ptr<RecordPrinter> MakeEvaluationPrinter(const v1::Run& run, const std::string& format);
std::unique_ptr<RecordPrinter> MakeGamePrinter(const v1::Run& run, const std::string& format);
// EPD of one turn in `every` of each game, if the search there scored it within `within`.
std::unique_ptr<RecordPrinter> MakePositionPrinter(const v1::Run& run, int every, int within);

absl::Status PrintRecordsWith(const Client& client, const v1::Run& run, RecordPrinter& printer);
absl::Status PrintRecords(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
