// The flags that name one position.
#pragma once

#include <string>

#include "client/flags.h"
#include "engine/input/record.h"

namespace tabiya {

struct PositionFlags {
  std::string variant;
  std::string fen;
  std::string moves;

  void Declare(Flags& flags);
  static void DeclareVariant(Flags& flags, std::string& variant);

  // For a command in which a FEN is never Chess960 for its castling rights alone.
  PositionFlags OrChess() const;
  // With the rule set of --variant, if it was given.
  absl::StatusOr<InputOptions> Options() const;
  // The record may be a refused one.
  Record ToRecord(const InputOptions& options) const;
  // Prints the warnings.
  absl::StatusOr<Position> ToPosition() const;
};

}  // namespace tabiya
