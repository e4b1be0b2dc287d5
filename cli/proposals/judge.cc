#include "cli/follow.h"
#include "cli/output/judgements.h"
#include "cli/proposals/commands.h"
#include "cli/proposals/flags.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Judge {
  CandidateFlags candidates;
  JudgeFlags judge;
  RunFlags run;

  absl::StatusOr<Exit> Run(const Where& where, const std::string& command) const {
    TABIYA_ASSIGN_OR_RETURN(v1::RunSpec spec, judge.Spec());
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_judge()->mutable_policy(), candidates.PolicyText());
    TABIYA_ASSIGN_OR_RETURN(const auto input, candidates.Open(spec.judge().policy()));
    return SubmitAndFollow(
        where, run, spec, [&] { return input->Next(); },
        [&](const Client& client, const v1::Run& done) {
          const JudgementTable table{.details = judge.details.value_or(0), .command = command};
          return PrintRecordsWith(client, done, *MakeJudgementPrinter(run.format, table));
        });
  }
};

}  // namespace

Command JudgeProposalsCommand(Flags& proposals, Where& where) {
  Flags flags =
      proposals.Subcommand("judge", "Say which positions are fair, and which are worth proposing",
                           "tabiya proposals judge examples/proposals.epd --max-games 2000");
  const auto self = std::make_shared<Judge>();
  self->candidates.Declare(flags);
  self->judge.Declare(flags);
  self->run.Declare(flags, {"table", "json", "csv", "epd", "pgn"});
  where.Declare(flags);
  return {flags,
          [self, flags, &where] { return self->Run(where, flags.CommandLine({"--max-games"})); }};
}

}  // namespace tabiya
