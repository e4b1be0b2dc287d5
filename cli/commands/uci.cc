#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "client/position_flags.h"
#include "engine/uci/session.h"

namespace tabiya {

Command UciCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand(
      "uci", "Be an engine for a chess GUI, by the UCI protocol",
      R"(printf 'position startpos moves e2e4\ngo nodes 100000\n' | tabiya uci)");
  const auto variant = std::make_shared<std::string>("chess");
  PositionFlags::DeclareVariant(flags, *variant);
  flags.Tolerate({"--data", "--database", "--coordinator"});
  return {flags, [variant]() -> absl::StatusOr<Exit> {
            TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(*variant));
            RunUci(std::cin, std::cout, rule_set);
            return Exit::kDone;
          }};
}

}  // namespace tabiya
