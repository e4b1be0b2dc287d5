#include "engine/rules/perft.h"

#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "client/position_flags.h"

namespace tabiya {
namespace {

constexpr uint64_t kDeepest = 32;

struct CountSteps {
  PositionFlags given;
  std::optional<uint64_t> depth;
  bool divide = false;

  absl::StatusOr<Exit> Run() const {
    TABIYA_ASSIGN_OR_RETURN(const Position position, given.ToPosition());
    const int steps = static_cast<int>(depth.value_or(0));
    if (!divide || steps == 0) {
      std::cout << Perft(position, steps) << '\n';
      return Exit::kDone;
    }
    uint64_t total = 0;
    for (const auto& [step, count] : PerftByStep(position, steps)) {
      std::cout << step << ": " << count << '\n';
      total += count;
    }
    std::cout << total << '\n';
    return Exit::kDone;
  }
};

}  // namespace

Command PerftCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand("perft", "Count the sequences of steps from a position",
                                   "tabiya perft --depth 5 --divide");
  const auto self = std::make_shared<CountSteps>();
  self->given.Declare(flags);
  flags.Count("--depth", self->depth, 0, kDeepest, "Steps in each sequence");
  flags.Require("--depth");
  flags.Switch("--divide", self->divide, "Also give the count after each first step");
  flags.Tolerate({"--data", "--database", "--coordinator", "--threads"});
  return {flags, [self] { return self->Run(); }};
}

}  // namespace tabiya
