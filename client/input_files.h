// The records of a command's files, as messages for the coordinator.
#pragma once

#include <deque>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/position_flags.h"
#include "engine/input/packed_reader.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// The flags that say how to read files.
struct ReadingFlags {
  std::optional<uint64_t> ply;
  std::string column;
  std::string encoding = "UTF-8";

  void Declare(Flags& flags);
  void ApplyTo(InputOptions& options) const;
};

// Names each refusal and warning on standard error as it is read.
class InputFiles {
 public:
  // "-" is standard input. `first`, if any, comes before the files. Fails if a file is missing or
  // if the first cannot be read, before anything has been started for them.
  static absl::StatusOr<std::unique_ptr<InputFiles>> Open(
      const std::vector<std::string>& paths, const InputOptions& options,
      std::optional<Record> first = std::nullopt);

  // The files of a command that takes them, --fen or standard input.
  static absl::StatusOr<std::unique_ptr<InputFiles>> OpenAny(std::vector<std::string> paths,
                                                             const PositionFlags& position,
                                                             const ReadingFlags& reading);

  // Each position, with all of its history, goes by `admit`, and is refused if that fails.
  using Admission = std::function<absl::Status(const Position&)>;
  void AdmitBy(Admission admit) { admit_ = std::move(admit); }

  // By default a message has only the steps that could lead to a repetition.
  void KeepAllSteps() { all_steps_ = true; }

  // Nothing at the end. Fails if a whole file cannot be read.
  absl::StatusOr<std::optional<v1::InputPosition>> Next();
  // What the last call read, with all of its history.
  const Record& last() const { return last_; }

 private:
  absl::Status OpenNextFile();
  // With that of the file in hand, if this is an archive.
  std::string Name() const;
  v1::InputPosition ToMessage(const Record& record, const std::string& file);
  static void Complain(const v1::InputPosition& position, const std::string& text, int64_t& count);

  std::deque<std::string> paths_;
  InputOptions options_;
  Admission admit_;
  bool all_steps_ = false;
  std::optional<Record> first_;
  Record last_;
  std::string name_;
  std::ifstream file_;
  std::unique_ptr<PackedReader> reader_;
  bool file_had_records_ = false;
  int64_t refusals_ = 0;
  int64_t warnings_ = 0;
};

}  // namespace tabiya
