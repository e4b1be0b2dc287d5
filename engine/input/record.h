// One position of a user's input, or the reason why it was refused.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn_parser.h"
#include "engine/rules/position.h"

namespace tabiya {

struct Record {
  int64_t line = 0;
  std::string id;
  absl::StatusOr<Position> position = absl::UnknownError("not read");
  std::vector<Operation> operations;  // Of an EPD line, but for id and the counters.
  Warnings warnings;
  PgnGame game;        // As it was written, if the record is a game.
  std::string player;  // From a table's column of that name.
};

struct InputOptions {
  // For records that do not name their own. Unset means chess, or Chess960 by the castling rights.
  std::optional<RuleSet> rule_set;
  // Takes each game's position after this many turns, instead of its last.
  std::optional<int> ply;
  std::string column;  // The heading of a table's positions, if it is not to be guessed.
  std::string encoding = "UTF-8";
};

// Whether text begins like a FEN or a link that holds one; and like PGN.
bool LooksLikePosition(absl::string_view text);
bool LooksLikeGame(absl::string_view text);

// Where a FEN or a link starts in a line that may begin with a name, such as "3. Lucena: ".
std::optional<size_t> FindPosition(absl::string_view line);

// What a record's row or link says of it.
struct Context {
  std::string variant;
  std::string moves;  // They count only with a ply to take.
};

// Reads a FEN, an EPD line or a link, each with or without a name before it, or a whole game.
Record RecordOfText(absl::string_view text, int64_t line, const InputOptions& options,
                    const Context& beside = {});
Record RecordOfGame(PgnGame game, const InputOptions& options, const std::string& variant = "");

// A position and steps as given on a command line, in SAN or coordinates.
absl::StatusOr<Position> PlaySteps(Position position, absl::string_view steps);

}  // namespace tabiya
