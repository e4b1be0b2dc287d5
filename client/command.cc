#include "client/command.h"

#include "base/status.h"

namespace tabiya {

Command GroupOf(Flags flags, Where& where, const std::vector<Declaration>& declarations,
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
