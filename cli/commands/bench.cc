#include "engine/search/bench.h"

#include <chrono>
#include <iostream>

#include "cli/command.h"
#include "cli/position_flags.h"
#include "engine/search/search.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Bench {
  std::string variant = "chess";
  std::optional<uint64_t> depth = kBenchDepth;

  absl::StatusOr<Exit> Run() const {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(variant));
    const std::vector<Position> positions = BenchPositions(rule_set);
    const int limit = static_cast<int>(depth.value_or(kBenchDepth));
    std::cout << EngineIdentity() << ", " << rule_set.name() << ", " << positions.size()
              << " positions to depth " << limit << '\n'
              << std::flush;
    const auto start = std::chrono::steady_clock::now();
    uint64_t nodes = 0;
    for (const Position& position : positions) nodes += BenchNodes(position, limit);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::cout << nodes << " nodes "
              << static_cast<uint64_t>(static_cast<double>(nodes) / took.count()) << " nps\n";
    return Exit::kDone;
  }
};

}  // namespace

Command BenchCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand("bench", "Time a fixed set of searches on one thread",
                                   "tabiya bench --variant chess960");
  const auto self = std::make_shared<Bench>();
  PositionFlags::DeclareVariant(flags, self->variant);
  flags.Count("--depth", self->depth, 1, kMaxDepth, "Of each search");
  flags.Tolerate({"--data", "--database", "--coordinator", "--threads"});
  return {flags, [self] { return self->Run(); }};
}

}  // namespace tabiya
