#include "client/input_files.h"

#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "base/lines.h"
#include "base/status.h"
#include "proto/jobs.h"
#include "report/text.h"

namespace tabiya {
namespace {

// The rest are in the output, in their places.
constexpr int64_t kMaxComplaints = 50;

}  // namespace

void ReadingFlags::Declare(Flags& flags) {
  flags.Count("--ply", ply, 0, PgnParser::kMaxSteps,
              "Take each game's position after this many half-moves, not its last");
  flags.Text("--column", column, "HEADING", "The column of a table that holds the positions");
  flags.Text("--encoding", encoding, "NAME",
             "Of files with no byte-order mark, such as windows-1252");
}

void ReadingFlags::ApplyTo(InputOptions& options) const {
  if (ply) options.ply = static_cast<int>(*ply);
  options.column = column;
  options.encoding = encoding;
}

absl::StatusOr<std::unique_ptr<InputFiles>> InputFiles::Open(const std::vector<std::string>& paths,
                                                             const InputOptions& options,
                                                             std::optional<Record> first) {
  for (const std::string& path : paths) {
    std::error_code error;
    if (path == "-") continue;
    if (std::filesystem::is_directory(path, error))
      return Invalid(path, ": it is a directory; name the files in it");
    if (error) return Invalid(path, ": ", error.message());
  }
  auto files = std::make_unique<InputFiles>();
  files->paths_.assign(paths.begin(), paths.end());
  files->options_ = options;
  files->first_ = std::move(first);
  TABIYA_RETURN_IF_ERROR(files->OpenNextFile());
  return files;
}

absl::StatusOr<std::unique_ptr<InputFiles>> InputFiles::OpenAny(std::vector<std::string> paths,
                                                                const PositionFlags& position,
                                                                const ReadingFlags& reading) {
  TABIYA_ASSIGN_OR_RETURN(InputOptions options, position.Options());
  reading.ApplyTo(options);
  if (!paths.empty() && position.fen.empty() && !position.moves.empty()) {
    return Invalid("--moves goes with --fen or the start position, not with files");
  }
  std::optional<Record> given;
  if (!position.fen.empty() || !position.moves.empty()) given = position.ToRecord(options);
  if (paths.empty() && !given) {
    if (isatty(STDIN_FILENO) != 0) return Invalid("name a file of positions, or give --fen");
    paths = {"-"};
  }
  return Open(paths, options, std::move(given));
}

absl::Status InputFiles::OpenNextFile() {
  reader_.reset();
  if (paths_.empty()) return absl::OkStatus();
  const std::string path = std::move(paths_.front());
  paths_.pop_front();
  name_ = path == "-" ? "stdin" : ValidUtf8(path);
  file_had_records_ = false;
  if (path != "-") {
    file_ = std::ifstream(path, std::ios::binary);
    if (!file_) return Invalid(name_, ": ", std::generic_category().message(errno));
  }
  reader_ = std::make_unique<PackedReader>(path == "-" ? std::cin : file_, options_);
  const absl::Status opened = reader_->Open();
  return opened.ok() ? opened : Invalid(Name(), ": ", opened.message());
}

std::string InputFiles::Name() const {
  return reader_->member().empty() ? name_ : absl::StrCat(name_, "/", reader_->member());
}

absl::StatusOr<std::optional<v1::InputPosition>> InputFiles::Next() {
  if (std::optional<Record> first = std::exchange(first_, std::nullopt))
    return ToMessage(last_ = *std::move(first), "--fen");
  while (reader_ != nullptr) {
    absl::StatusOr<std::optional<Record>> record = reader_->Next();
    if (!record.ok()) return Invalid(Name(), ": ", record.status().message());
    if (*record) {
      file_had_records_ = true;
      return ToMessage(last_ = **std::move(record), Name());
    }
    if (!file_had_records_) std::cerr << Printable(name_) << ": warning: it holds no positions\n";
    TABIYA_RETURN_IF_ERROR(OpenNextFile());
  }
  return std::nullopt;
}

v1::InputPosition InputFiles::ToMessage(const Record& record, const std::string& file) {
  v1::InputPosition message;
  message.set_id(record.id);
  const absl::Status status =
      record.position.ok() && admit_ ? admit_(*record.position) : record.position.status();
  if (status.ok()) {
    SetPosition(all_steps_ ? *record.position : record.position->WithoutIdleHistory(), message);
    message.set_operations(FormatOperations(record.operations));
    message.mutable_warnings()->Assign(record.warnings.begin(), record.warnings.end());
  } else {
    message.set_error(ValidUtf8(status.message()));
  }
  if (message.ByteSizeLong() + file.size() + 16 > kMaxRecordBytes) {
    message.Clear();
    message.set_error(
        absl::StrCat("the record is longer than the limit of ", kMaxRecordBytes, " bytes"));
  }
  message.set_file(file);
  message.set_line(record.line);
  if (!message.error().empty()) Complain(message, message.error(), refusals_);
  for (const std::string& warning : message.warnings())
    Complain(message, "warning: " + warning, warnings_);
  return message;
}

void InputFiles::Complain(const v1::InputPosition& position, const std::string& text,
                          int64_t& count) {
  if (++count > kMaxComplaints + 1) return;
  std::cerr << Printable(absl::StrCat(position.file(), ":", position.line(), ": ", text)) << '\n';
  if (count > kMaxComplaints)
    std::cerr << "Further messages of this kind are in the output only.\n";
}

}  // namespace tabiya
