#include <iostream>

#include "cli/commands/commands.h"

namespace tabiya {

Command CompletionCommand(Flags& program, Where& /*where*/) {
  Flags flags =
      program.Subcommand("completion", "For a shell: list what the last word could become",
                         "tabiya completion -- book gr");
  const auto words = std::make_shared<std::vector<std::string>>();
  flags.List("WORD", *words, "The arguments typed so far");
  return {flags, [flags, words] {
            for (const std::string& name : flags.Completions(*words)) std::cout << name << '\n';
            return Exit::kDone;
          }};
}

}  // namespace tabiya
