// What the commands have in common.
#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "base/status.h"
#include "client/flags.h"
#include "client/where.h"

namespace tabiya {

enum class Exit : uint8_t {
  kDone = 0,
  kSomeRefused = 1,
  kBadUsage = 2,
  kServiceFailed = 3,
  kInterrupted = 130,
};

struct Command {
  Flags flags;
  std::function<absl::StatusOr<Exit>()> run;
};

// Declares a subcommand on the flags of its parent. They are parsed before `run` is called.
using Declaration = Command (*)(Flags& parent, Where& where);

// A command that is one of several actions. `usage` is the error if none is given.
inline Command GroupOf(Flags flags, Where& where, const std::vector<Declaration>& declarations,
                       const std::string& usage) {
  std::vector<Command> actions;
  for (const Declaration declare : declarations) actions.push_back(declare(flags, where));
  return {flags, [actions, usage]() -> absl::StatusOr<Exit> {
            for (const Command& action : actions) {
              if (action.flags.chosen()) return action.run();
            }
            return Invalid(usage);
          }};
}

}  // namespace tabiya
