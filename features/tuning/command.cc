#include "features/tuning/command.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/lines.h"
#include "client/follow.h"
#include "client/position_flags.h"
#include "features/tuning/output.h"
#include "features/tuning/plan.h"

namespace tabiya {
namespace {

struct TuneFlags {
  std::string variant;
  std::vector<std::string> parameters;
  std::optional<uint64_t> games = 20'000, nodes = 5000, seed = 0;
  std::optional<double> rate = 0.002;
  std::string engine = kOwnEngineName;
  RunFlags run;

  absl::StatusOr<Exit> Run(const Where& where) const {
    v1::RunSpec spec;
    spec.set_engine(ValidUtf8(engine));
    v1::Tune& tune = *spec.mutable_tune();
    tune.set_rule_set(ValidUtf8(variant));
    tune.set_games(*games);
    tune.set_nodes(*nodes);
    tune.set_rate(*rate);
    tune.set_seed(*seed);
    for (const std::string& text : parameters) {
      const std::pair<std::string, std::string> parts =
          absl::StrSplit(ValidUtf8(text), absl::MaxSplits(':', 1));
      double perturbation = 0;
      if (!parts.second.empty() && !absl::SimpleAtod(parts.second, &perturbation))
        return Invalid("--parameter is NAME or NAME:PERTURBATION, not ", Quoted(text));
      v1::Tune::Parameter& parameter = *tune.add_parameters();
      parameter.set_name(parts.first);
      parameter.set_perturbation(perturbation);
    }
    return SubmitAndFollow(where, run, spec, NoPositions,
                           [&](const Client& client, const v1::Run& done) {
                             return PrintTuned(client, done, run.format);
                           });
  }
};

}  // namespace

Command TuneCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand("tune", "Tune the search's parameters for a variant, by SPSA",
                                   "tabiya tune --variant marseillais --games 20k --nodes 5k");
  const auto self = std::make_shared<TuneFlags>();
  PositionFlags::DeclareVariant(flags, self->variant);
  flags.Repeated("--parameter", self->parameters, "NAME[:PERTURBATION]",
                 "Tune only these; --engine tabiya:NAME=VALUE gives one another start");
  flags.Count("--games", self->games, 2, kMaxTuningGames, "How many to play");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each step");
  flags.Number("--rate", self->rate, 1e-6, 1,
               "The share of its perturbation by which one of the last games moves a value");
  flags.Count("--seed", self->seed, 0, INT64_MAX, "The same seed gives the same values");
  flags.Text("--engine", self->engine, "NAME", "tabiya, with any :OPTION=VALUE,...");
  self->run.Declare(flags, {"table", "json", "csv"});
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
