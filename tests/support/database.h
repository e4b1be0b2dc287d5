// Databases for tests, and looking into them.
#pragma once

#include "db/database.h"
#include "tests/support/status.h"

namespace tabiya {

// Makes `directory` a data directory with an empty database, and returns it. It is a copy of one
// that is kept in the build directory, since initdb takes longer than most tests.
std::filesystem::path BlankData(const std::filesystem::path& directory);

inline std::unique_ptr<db::Database> OpenBlankDatabase(const std::filesystem::path& directory) {
  return Must(db::Database::OpenEmbedded(BlankData(directory)));
}

// The first field of a statement's first row, or nothing if it has no rows.
std::string Sql(db::Database& database, const std::string& sql,
                const std::vector<db::Parameter>& values = {});

}  // namespace tabiya
