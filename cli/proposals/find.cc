#include <iostream>

#include "cli/interrupt.h"
#include "cli/output/judgements.h"
#include "cli/output/text.h"
#include "cli/proposals/commands.h"
#include "cli/proposals/flags.h"
#include "cli/proposals/race.h"
#include "engine/proposals/candidates.h"
#include "engine/proposals/proposal.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint64_t kCandidatesForEach = 100;
constexpr uint64_t kMostCandidates = 100'000;
constexpr uint64_t kUsualDistance = 10;
constexpr uint64_t kDistanceOfChanges = 3;

struct Find {
  CandidateFlags sources{.policy = "tournament"};
  JudgeFlags judge{.max_games = 2000};
  WorkFlags work;
  std::string material, format = "table";
  std::optional<uint64_t> count = 5, candidates, distance;

  bool ChangesOne() const {
    return !sources.position.fen.empty() || !sources.position.moves.empty();
  }

  // Says whether every record could be used. `field` gets where each candidate came from.
  absl::StatusOr<bool> DrawFromFiles(Candidates& drawn,
                                     std::vector<v1::InputPosition>& field) const {
    TABIYA_ASSIGN_OR_RETURN(const auto input,
                            InputFiles::OpenAny(sources.files, sources.position, sources.reading));
    input->AdmitBy(CheckIsChess);
    for (bool whole = true, any = false;; any = true) {
      TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::InputPosition> record, input->Next());
      if (!record && !any) return Invalid("the input holds no games");
      if (!record) return whole;
      whole = whole && record->error().empty();
      if (!record->error().empty()) continue;
      const Position& game = *input->last().position;
      TABIYA_ASSIGN_OR_RETURN(const auto draw, drawn.DrawFrom(game));
      if (!draw) continue;
      field.resize(drawn.positions().size());
      v1::InputPosition& origin = field[draw->place];
      origin.set_file(record->file());
      origin.set_line(record->line());
      origin.set_id(game.history().empty()
                        ? record->id()
                        : absl::StrCat(record->id(), record->id().empty() ? "" : ", ", "move ",
                                       draw->move_number));
    }
  }

  absl::StatusOr<bool> Gather(Candidates& gathered, std::vector<v1::InputPosition>& field) const {
    if (!sources.files.empty()) {
      if (ChangesOne()) return Invalid("give either files to draw from, or --fen to change");
      return DrawFromFiles(gathered, field);
    }
    TABIYA_ASSIGN_OR_RETURN(const Position original, sources.position.ToPosition());
    TABIYA_RETURN_IF_ERROR(CheckIsChess(original));
    if (ChangesOne()) {
      gathered.Change(original);
    } else {
      gathered.PlayAtRandom();
    }
    return true;
  }

  absl::StatusOr<Candidates> MakeCollector() const {
    TABIYA_ASSIGN_OR_RETURN(const std::string text, sources.PolicyText());
    TABIYA_ASSIGN_OR_RETURN(Policy policy, Policy::Parse(text));
    std::optional<MaterialPattern> pattern;
    if (!material.empty()) {
      TABIYA_ASSIGN_OR_RETURN(pattern, MaterialPattern::Parse(material));
    }
    return Candidates(candidates.value_or(kCandidatesForEach * count.value_or(0)),
                      std::move(policy), pattern, judge.seed.value_or(0));
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    Race race{.wanted = count.value_or(0),
              .least_distance = static_cast<int>(
                  distance.value_or(ChangesOne() ? kDistanceOfChanges : kUsualDistance)),
              .work = work};
    TABIYA_ASSIGN_OR_RETURN(race.confirmation, judge.Spec());
    TABIYA_ASSIGN_OR_RETURN(Candidates gathered, MakeCollector());
    std::vector<v1::InputPosition> field;
    TABIYA_ASSIGN_OR_RETURN(const bool whole, Gather(gathered, field));
    if (gathered.positions().empty()) {
      return Invalid("no candidate meets the policy ", sources.policy,
                     material.empty() ? "" : " and the material ", material,
                     "; try --policy permissive");
    }
    field.resize(gathered.positions().size());
    for (size_t i = 0; i < field.size(); ++i) SetPosition(gathered.positions()[i], field[i]);

    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Service> service, Service::Open(where));
    absl::StatusOr<std::vector<v1::JudgedRecord>> winners = RunRace(*service, race, field);
    if (absl::IsCancelled(winners.status()) && WasInterrupted()) return Exit::kInterrupted;
    TABIYA_RETURN_IF_ERROR(winners.status());
    v1::ExportResponse records;
    for (const v1::JudgedRecord& winner : *winners) {
      v1::InputPosition& position = *(*records.add_judged() = winner).mutable_position();
      if (sources.files.empty()) position.set_line(records.judged_size());
    }
    const auto printer =
        MakeJudgementPrinter(format, {.ranked = false, .details = judge.details.value_or(0)});
    TABIYA_RETURN_IF_ERROR(printer->Print(records));
    printer->Finish();
    if (winners->size() < race.wanted) {
      std::cerr << "Only " << Grouped(std::ssize(*winners))
                << " came through; try more --candidates or a smaller --distance.\n";
    }
    return whole ? Exit::kDone : Exit::kSomeRefused;
  }
};

}  // namespace

Command FindProposalsCommand(Flags& proposals, Where& where) {
  Flags flags = proposals.Subcommand(
      "find",
      "Discover fair and lively positions: in games, by changing --fen, or from random play",
      "tabiya proposals find --material QvRR --count 3");
  const auto self = std::make_shared<Find>();
  self->sources.Declare(flags);
  flags.Text("--material", self->material, "PATTERN",
             "As QvRR, NvPPP or, with all the men, KRPvKR");
  flags.Count("--count", self->count, 1, kMostCandidates / kCandidatesForEach,
              "How many to return; each takes a few minutes on two cores");
  flags.Count("--candidates", self->candidates, 1, kMostCandidates,
              "How many to race; 100 for each one returned unless given");
  flags.Count("--distance", self->distance, 0, 64,
              "The fewest squares on which two differ; 10, or with --fen 3, unless given");
  self->judge.Declare(flags);
  flags.Choice("--format", self->format, {"table", "json", "csv", "epd", "pgn"},
               "How to write the results");
  self->work.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
