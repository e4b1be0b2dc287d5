#include "engine/search/bench.h"

#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "client/position_flags.h"
#include "engine/net/kernels.h"
#include "engine/search/net_choice.h"

namespace tabiya {
namespace {

struct Timing {
  std::string variant = "chess";
  std::string net = kShippedNet;
  std::optional<uint64_t> depth = kBenchDepth;

  absl::StatusOr<Exit> Run() const {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(variant));
    TABIYA_ASSIGN_OR_RETURN(const NetChoice choice, ReadNetChoice(net));
    const std::vector<Position> positions = BenchPositions(rule_set);
    const int limit = static_cast<int>(depth.value_or(kBenchDepth));
    std::cout << EngineIdentity() << ", " << rule_set.name() << ", " << positions.size()
              << " positions to depth " << limit << ", " << ChosenKernels().name << '\n'
              << std::flush;
    const BenchWork work = Bench(positions, limit, choice);
    std::cout << work.nodes << " nodes "
              << static_cast<uint64_t>(static_cast<double>(work.nodes) / work.time.count())
              << " nps\n";
    return Exit::kDone;
  }
};

}  // namespace

Command BenchCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand("bench", "Time a fixed set of searches on one thread",
                                   "tabiya bench --variant chess960");
  const auto self = std::make_shared<Timing>();
  PositionFlags::DeclareVariant(flags, self->variant);
  flags.Count("--depth", self->depth, 1, kMaxDepth, "Of each search");
  flags.Text("--net", self->net, "FILE", "A net file, shipped or classical");
  flags.Tolerate({"--data", "--database", "--coordinator", "--threads"});
  return {flags, [self] { return self->Run(); }};
}

}  // namespace tabiya
