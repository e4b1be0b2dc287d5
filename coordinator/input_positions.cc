#include "coordinator/input_positions.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "proto/jobs.h"

namespace tabiya {

absl::StatusOr<db::RunPosition> ToCheckedRow(
    const v1::InputPosition& message, int64_t ordinal,
    const std::function<absl::Status(const Position&)>& admit) {
  if (message.ByteSizeLong() > kMaxRecordBytes) {
    return Invalid("record ", ordinal + 1, " is longer than the limit of ", kMaxRecordBytes,
                   " bytes");
  }
  db::RunPosition row{.ordinal = ordinal,
                      .line = message.line(),
                      .file = message.file(),
                      .label = message.id(),
                      .operations = message.operations(),
                      .error = message.error()};
  Warnings warnings(message.warnings().begin(), message.warnings().end());
  if (row.error.empty()) {
    const absl::StatusOr<Position> position = PositionOf(message, &warnings);
    const absl::Status status = position.ok() ? admit(*position) : position.status();
    if (status.ok()) {
      row.rule_set = position->rule_set().name();
      row.fen = position->Start().Fen();
      row.steps = position->Text(position->history());
    } else {
      row.error = MessageOf(status);
    }
  }
  row.warnings = absl::StrJoin(warnings, "\n");
  for (const std::string* text :
       {&row.file, &row.label, &row.operations, &row.warnings, &row.error}) {
    if (absl::StrContains(*text, '\0')) return Invalid("record ", ordinal + 1, " holds a NUL");
  }
  return row;
}

v1::InputPosition ToMessage(const db::RunPosition& row) {
  v1::InputPosition message;
  message.set_file(row.file);
  message.set_line(row.line);
  message.set_id(row.label);
  message.set_rule_set(row.rule_set);
  message.set_fen(row.fen);
  message.set_steps(row.steps);
  message.set_operations(row.operations);
  for (absl::string_view warning : absl::StrSplit(row.warnings, '\n', absl::SkipEmpty())) {
    message.add_warnings(std::string(warning));
  }
  message.set_error(row.error);
  return message;
}

absl::StatusOr<std::vector<v1::InputPosition>> ReadInput(db::Connection& connection, int64_t run,
                                                         int64_t first, int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ReadPositions(connection, run, first, end));
  std::vector<v1::InputPosition> positions;
  for (const db::RunPosition& row : rows) positions.push_back(ToMessage(row));
  return positions;
}

}  // namespace tabiya
