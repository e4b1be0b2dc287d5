
#include "base/lines.h"
#include "base/status.h"
#include "client/follow.h"
#include "features/proposals/command/commands.h"
#include "features/proposals/command/flags.h"
#include "features/proposals/output/judgements.h"
#include "features/proposals/plan/settings.h"
#include "features/proposals/rules/proposal.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

struct Find {
  CandidateFlags sources{.policy = "tournament"};
  JudgeFlags judge;
  RunFlags run;
  std::string material;
  bool gamble = false;
  std::optional<uint64_t> count = 5, candidates, distance;

  bool ChangesOne() const {
    return !sources.position.fen.empty() || !sources.position.moves.empty();
  }

  absl::StatusOr<v1::RunSpec> Spec() const {
    JudgeFlags finals = judge;
    if (judge.always_play && !judge.max_games) finals.max_games = kSettlingGames;
    TABIYA_ASSIGN_OR_RETURN(const v1::RunSpec judging, finals.Spec());
    v1::Find find;
    *find.mutable_judge() = judging.judge();
    TABIYA_ASSIGN_OR_RETURN(*find.mutable_judge()->mutable_policy(), sources.PolicyText());
    find.set_count(count.value_or(0));
    find.set_candidates(candidates.value_or(0));
    if (distance) find.set_distance(*distance);
    find.set_material(ValidUtf8(material));
    find.set_gamble(gamble);
    if (sources.files.empty()) {
      TABIYA_ASSIGN_OR_RETURN(const Position original, sources.position.ToPosition());
      TABIYA_RETURN_IF_ERROR(CheckIsChess(original));
      if (ChangesOne()) find.set_fen(original.Fen());
    }
    v1::RunSpec spec;
    spec.set_engine(judging.engine());
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_find(), Completed(std::move(find)));
    return spec;
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (ChangesOne() && !sources.files.empty())
      return Invalid("give either files to draw from, or --fen to change");
    TABIYA_ASSIGN_OR_RETURN(const v1::RunSpec spec, Spec());
    TABIYA_ASSIGN_OR_RETURN(
        const auto input,
        sources.files.empty()
            ? InputFiles::Open({}, {})
            : InputFiles::OpenAny(sources.files, sources.position.OrChess(), sources.reading));
    input->AdmitBy(CheckIsChess);
    input->KeepAllSteps();
    bool any = sources.files.empty();
    const auto next = [&]() -> absl::StatusOr<std::optional<v1::InputPosition>> {
      TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> game, input->Next());
      if (!game && !any) return Invalid("the input holds no games");
      any = any || (game && game->error().empty());
      return game;
    };
    return SubmitAndFollow(where, run, spec, next, [&](const Client& client, const v1::Run& done) {
      return PrintFound(client, done, run.format, judge.details.value_or(0));
    });
  }
};

}  // namespace

Command FindProposalsCommand(Flags& proposals, Where& where) {
  Flags flags = proposals.Subcommand("find",
                                     "Discover positions that are level and hard: in games, by "
                                     "changing --fen, or from random play",
                                     "tabiya proposals find --material QvRR --count 3");
  const auto self = std::make_shared<Find>();
  self->sources.Declare(flags);
  flags.Text("--material", self->material, "PATTERN",
             "As QvRR, NvPPP or, with every piece and pawn, KRPvKR");
  flags.Count("--count", self->count, 1, kMaxCandidates / kCandidatesForEach,
              "How many to return; each takes some ten seconds on two cores");
  flags.Switch("--gamble", self->gamble,
               "Look for positions in which the colour that looks better is worse");
  flags.Count("--candidates", self->candidates, 1, kMaxCandidates,
              "How many to race; 100 for each one returned unless given");
  flags.Count("--distance", self->distance, 0, 64,
              "The fewest squares on which two differ; 10, or with --fen 3, unless given");
  self->judge.Declare(flags);
  self->run.Declare(flags, {"table", "json", "csv", "epd", "pgn"});
  self->run.work.DeclareSyzygy(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
