#include "db/backup.h"

#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "client/session.h"

namespace tabiya {
namespace {

Command Declared(Flags flags, Where& where, decltype(&db::Backup) action, const char* done) {
  const auto file = std::make_shared<std::string>();
  flags.Text("FILE", *file, "", "The backup");
  flags.Require("FILE");
  where.Declare(flags);
  return {flags, [=, &where]() -> absl::StatusOr<Exit> {
            TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<db::Database> database,
                                    OpenDatabase(where));
            TABIYA_RETURN_IF_ERROR(action(*database, *file));
            std::cerr << done << *file << ".\n";
            return Exit::kDone;
          }};
}

}  // namespace

Command BackupCommand(Flags& program, Where& where) {
  return Declared(
      program.Subcommand("backup", "Write the whole database to a file, while work goes on",
                         "tabiya backup monday.dump"),
      where, db::Backup, "The database is saved in ");
}

Command RestoreCommand(Flags& program, Where& where) {
  return Declared(program.Subcommand("restore", "Fill a new database from a backup",
                                     "tabiya restore monday.dump --database postgresql:///tabiya"),
                  where, db::Restore, "The database is restored from ");
}

}  // namespace tabiya
