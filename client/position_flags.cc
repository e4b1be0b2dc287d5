#include "client/position_flags.h"

#include <iostream>

#include "base/lines.h"
#include "base/status.h"
#include "report/text.h"

namespace tabiya {

void PositionFlags::DeclareVariant(Flags& flags, std::string& variant) {
  flags.Text("--variant", variant, "RULE_SET", "As in tabiya variants; chess unless given");
}

void PositionFlags::Declare(Flags& flags) {
  DeclareVariant(flags, variant);
  flags.Text("--fen", fen, "FEN",
             "A position as FEN, EPD or a Lichess link; the start unless given");
  flags.Text("--moves", moves, "\"STEP ...\"", "Steps to play from there, in coordinates or SAN");
}

PositionFlags PositionFlags::OrChess() const {
  PositionFlags flags = *this;
  if (variant.empty()) flags.variant = RuleSet().name();
  return flags;
}

absl::StatusOr<InputOptions> PositionFlags::Options() const {
  InputOptions options;
  if (!variant.empty()) {
    TABIYA_ASSIGN_OR_RETURN(options.rule_set, RuleSet::Parse(variant));
  }
  return options;
}

Record PositionFlags::ToRecord(const InputOptions& options) const {
  Record record = RecordOfText(fen.empty() ? "startpos" : ValidUtf8(fen), 1, options);
  if (record.position.ok())
    record.position = PlaySteps(*std::move(record.position), ValidUtf8(moves));
  return record;
}

absl::StatusOr<Position> PositionFlags::ToPosition() const {
  TABIYA_ASSIGN_OR_RETURN(const InputOptions options, Options());
  Record record = ToRecord(options);
  for (const std::string& warning : record.warnings)
    std::cerr << "warning: " << Printable(warning) << '\n';
  return std::move(record.position);
}

}  // namespace tabiya
