// Tables as PGN and CSV. Each has its number, and shows no more than a spectator may see.
#pragma once

#include <span>

#include "tabiya/v1/tables.pb.h"

namespace tabiya {

struct DatedTable {
  v1::Table table;
  std::string date;  // As in PGN.
};

// The games that have begun. `event` may be empty.
std::string PgnOf(const DatedTable& dated, const std::string& event);

// A row for each board.
std::string CsvOf(std::span<const DatedTable> tables);

}  // namespace tabiya
