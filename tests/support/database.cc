#include "tests/support/database.h"

#include <fstream>

#include "base/file_lock.h"
#include "db/embedded_server.h"

namespace tabiya {

namespace fs = std::filesystem;

fs::path BlankData(const fs::path& directory) {
  // It is never migrated, so it does not go stale with the schema.
  const fs::path original = absl::StrCat(TABIYA_BLANK_DATA "-", geteuid());
  const Descriptor lock = Must(Descriptor::Open(original.string() + ".lock", O_RDWR | O_CREAT));
  FileLock{lock.number(), 0}.Await(LockMode::kExclusive);
  if (!fs::exists(original / "postgres")) Must(db::EmbeddedServer::Open(original));
  FileLock{lock.number(), 0}.Await(LockMode::kShared);
  fs::create_directories(directory);
  fs::copy(original / "postgres", directory / "postgres", fs::copy_options::recursive);
  // What a killed process has written is kept without it; only a loss of power would tell.
  std::ofstream(directory / "postgres/postgresql.auto.conf") << "fsync = off\n";
  return directory;
}

std::string Sql(db::Database& database, const std::string& sql,
                const std::vector<db::Parameter>& values) {
  return Must(database.Transact(
      [&](db::Connection& c) { return c.SelectOne<std::string>(sql, values, ""); }));
}

}  // namespace tabiya
