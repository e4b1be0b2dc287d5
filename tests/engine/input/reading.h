// Reading a whole file from a string, and records as text that a test can compare.
#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "base/status.h"
#include "engine/input/reader.h"

namespace tabiya {

using Texts = std::vector<std::string>;

inline const std::string kStart = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
inline const std::string kAfterE4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
inline const std::string kAfterD4 = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";
inline const std::string kGambit = "rnbqkbnr/pppp1ppp/8/4p3/4PP2/8/PPPP2PP/RNBQKBNR b KQkq - 0 2";
inline const std::string kPawnUp = "4k3/8/8/8/8/8/4P3/4K3 w - - 12 40";
inline const std::string kRookUp = "8/2k5/8/8/8/5R2/4K3/8 b - - 37 61";

inline std::vector<Record> ReadAll(const std::string& bytes, const InputOptions& options = {}) {
  std::istringstream input(bytes);
  const auto reader = RecordReader::Open(input, options);
  std::vector<Record> records;
  EXPECT_TRUE(reader.ok()) << reader.status();
  if (!reader.ok()) return records;
  while (std::optional<Record> record = (*reader)->Next()) records.push_back(*std::move(record));
  return records;
}

inline Record ReadOne(const std::string& bytes, const InputOptions& options = {}) {
  std::vector<Record> records = ReadAll(bytes, options);
  EXPECT_EQ(records.size(), 1);
  return records.empty() ? Record() : std::move(records[0]);
}

// Why the file as a whole is refused.
inline std::string FileRefusal(const std::string& bytes, const InputOptions& options = {}) {
  std::istringstream input(bytes);
  return MessageOf(RecordReader::Open(input, options).status());
}

inline std::string FenOrRefusal(const Record& record) {
  return record.position.ok() ? record.position->Fen() : MessageOf(record.position.status());
}

// "line|id|FEN" for each record, or "line|id|refusal".
inline Texts Read(const std::string& bytes, const InputOptions& options = {}) {
  Texts texts;
  for (const Record& record : ReadAll(bytes, options)) {
    texts.push_back(absl::StrCat(record.line, "|", record.id, "|", FenOrRefusal(record)));
  }
  return texts;
}

inline testing::AssertionResult Says(const std::string& text, const std::string& part) {
  if (absl::StrContains(text, part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

}  // namespace tabiya
