#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "cli/interrupt.h"
#include "cli/service.h"
#include "engine/child.h"
#include "engine/status.h"

namespace tabiya {
namespace {

// Runs the user's program, with "{}" among its arguments standing for the URL.
absl::StatusOr<Exit> RunProgram(std::vector<std::string> words, const std::string& url) {
  std::ranges::replace(words, "{}", url);
  const std::vector<char*> arguments = Pointers(words);
  setenv("DATABASE_URL", url.c_str(), 1);
  pid_t child = 0;
  if (const int error =
          posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ)) {
    return Invalid(words[0], ": ", std::generic_category().message(error));
  }
  signal(SIGINT, SIG_IGN);  // Ctrl-C is the program's to answer.
  if (const std::optional<int> status = Reap(child)) return static_cast<Exit>(*status);
  return absl::UnavailableError("it is not known how " + words[0] + " ended");
}

}  // namespace

Command DatabaseCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("database", "Open the database for psql, R or pandas",
                                   "tabiya database -- psql {} -c 'SELECT * FROM tabiya.runs'");
  const auto words = std::make_shared<std::vector<std::string>>();
  flags.List("PROGRAM", *words,
             "Runs with the URL as {} and as DATABASE_URL. With none, the URL is printed and holds "
             "until Ctrl-C");
  where.Declare(flags);
  return {flags, [words, &where]() -> absl::StatusOr<Exit> {
            TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<db::Database> database,
                                    OpenDatabase(where));
            if (!words->empty()) return RunProgram(*words, database->url());
            CatchInterrupts();
            std::cout << database->url() << '\n' << std::flush;
            AwaitInterrupt();
            return Exit::kDone;
          }};
}

}  // namespace tabiya
