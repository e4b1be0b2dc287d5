#include "features/studies/kind.h"

#include <map>
#include <memory>
#include <set>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/version.h"
#include "coordinator/planning/inquiry_kind.h"
#include "engine/net/shipped.h"
#include "features/studies/measures/figures.h"
#include "features/studies/measures/findings.h"
#include "features/studies/plan/blocks.h"
#include "features/studies/plan/settings.h"
#include "features/studies/store.h"
#include "proto/engine_name.h"
#include "proto/games.h"

namespace tabiya {
namespace {

using study::Series;

constexpr int64_t kBlocksReadAtOnce = 256;

int64_t GamesIn(const std::vector<Series>& plan, int64_t block) {
  const Series& series = SeriesAt(plan, block);
  return series.EndGameOf(block) - series.FirstGameOf(block);
}

bool IsExploratory(const v1::Study& study, const std::string& subject) {
  return std::ranges::any_of(study.group(), [&](const v1::Study::Group& group) {
    return group.exploratory() && std::ranges::count(group.rule_sets(), subject) > 0;
  });
}

// The version, and the net of each rule set.
std::string MadeWith(const std::string& engine, const std::vector<Series>& plan) {
  const std::string version = absl::StrCat("Tabiya ", Version());
  if (IsOutside(engine) || EngineName::Parse(engine)->Net() != kShippedNet) return version;
  std::map<std::string, std::set<std::string>> variants;  // By their nets.
  for (const Series& series : plan) {
    const RuleSet rule_set = RuleSet::Parse(series.heading.rule_set()).value();
    variants[ShippedNetHash(rule_set).substr(0, 8)].insert(rule_set.variant().name);
  }
  return absl::StrCat(version, "; nets ",
                      absl::StrJoin(variants, ", ", [](std::string* out, const auto& net) {
                        absl::StrAppend(out, net.first.empty() ? "none" : net.first, " (",
                                        absl::StrJoin(net.second, ", "), ")");
                      }));
}

// An outside engine has no diversity, so its games vary only by their openings.
absl::Status CheckEngine(const std::string& engine, const std::vector<Series>& plan,
                         Pinning& pinning) {
  if (!IsOutside(engine)) return absl::OkStatus();
  for (const Series& series : plan) {
    if (series.heading.settings().white().diversity() > 0)
      return Invalid("an outside engine cannot play with diversity, a habit or proposals, as ",
                     Quoted(series.heading.subject()), " needs");
    TABIYA_RETURN_IF_ERROR(pinning.Need(RuleSet::Parse(series.heading.rule_set()).value()));
  }
  return absl::OkStatus();
}

// The closed blocks, and what there is of the open ones.
absl::StatusOr<std::vector<v1::ExportResponse>> BlocksSoFar(db::Connection& connection,
                                                            const db::Run& run, int64_t first,
                                                            int64_t end) {
  TABIYA_ASSIGN_OR_RETURN(auto closed, ReadRecords(connection, run.id, first, end));
  StoredInquiry inquiry(connection, run);
  std::optional<study::Blocks> open;
  std::vector<v1::ExportResponse> records;
  for (int64_t ordinal = first; ordinal < std::min(end, run.planned); ++ordinal) {
    if (closed.contains(ordinal)) {
      records.push_back(std::move(closed[ordinal]));
    } else if (run.IsUnfinished()) {
      if (!open) open.emplace(SpecOf(run).study(), inquiry);
      if (ordinal >= open->plan().back().EndBlock()) break;
      TABIYA_ASSIGN_OR_RETURN(v1::StudyBlock block, open->SoFar(ordinal));
      if (!block.games().empty()) *records.emplace_back().add_study_blocks() = std::move(block);
    }
  }
  return records;
}

class StudyRuns : public InquiryKind {
 public:
  const char* name() const override { return "study"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const override {
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_study(), Completed(spec.study()));
    const std::vector<Series> plan = study::PlanOf(spec.study());
    TABIYA_RETURN_IF_ERROR(CheckEngine(spec.engine(), plan, run.pinning));
    spec.set_made_with(MadeWith(spec.engine(), plan));
    spec.clear_stretches();
    for (const Series& series : plan) {
      v1::RunSpec::Stretch& stretch = *spec.add_stretches();
      stretch.set_records(series.games);
      stretch.set_cost(study::NodesOfAGame(series));
    }
    const v1::StudyBlock& first = plan.front().heading;
    v1::Job job =
        GameTemplate(spec.engine(), first.settings(), RuleSet::Parse(first.rule_set()).value());
    if (IsOutside(spec.engine())) job.set_nonce(FreshNonce());
    return job;
  }

  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions > 0) return Invalid("a study takes no positions");
    for (const Series& series : study::PlanOf(spec.study())) {
      run.ordinals = series.EndBlock();
      run.total += series.games;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                         const db::Run& run, int64_t first,
                                                         int64_t end) const override {
    TABIYA_ASSIGN_OR_RETURN(auto records, BlocksSoFar(connection, run, first, end));
    for (v1::ExportResponse& record : records) {
      for (v1::StudyBlock& block : *record.mutable_study_blocks())
        TABIYA_RETURN_IF_ERROR(study::AddSteps(connection, run, block));
    }
    return records;
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    const v1::Study spec = SpecOf(run).study();
    // The blocks of a cell stand together.
    std::vector<v1::StudyCell> cells;
    std::vector<v1::StudyBlock> blocks;
    int64_t games = 0;
    const auto measure = [&] {
      cells.emplace_back(study::MeasureCell(blocks))
          .set_exploratory(IsExploratory(spec, blocks[0].subject()));
      blocks.clear();
    };
    for (int64_t first = 0; first < run.planned; first += kBlocksReadAtOnce) {
      TABIYA_ASSIGN_OR_RETURN(auto records,
                              BlocksSoFar(connection, run, first, first + kBlocksReadAtOnce));
      for (v1::ExportResponse& record : records) {
        for (v1::StudyBlock& block : *record.mutable_study_blocks()) {
          if (!blocks.empty() &&
              (block.subject() != blocks[0].subject() || block.nodes() != blocks[0].nodes()))
            measure();
          games += block.games_size();
          blocks.push_back(std::move(block));
        }
      }
    }
    if (!blocks.empty()) measure();
    v1::Summary summary;
    *summary.mutable_study() = study::Conclude(spec, std::move(cells));
    summary.mutable_study()->set_games(games);
    return summary;
  }

  absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t first,
                      v1::Withdrawal& withdrawal) const override {
    TABIYA_RETURN_IF_ERROR(study::UnlistBlocks(connection, run.id, first));
    return InquiryKind::Rewind(connection, run, first, withdrawal);
  }

  absl::Status Delete(db::Connection& connection, const db::Run& run) const override {
    return study::UnlistBlocks(connection, run.id, 0);
  }

  absl::Status Adopt(db::Connection& connection, const db::Run& run, int64_t ordinal,
                     const v1::ExportResponse& record) const override {
    for (v1::StudyBlock block : record.study_blocks()) {
      const absl::Status checked = study::AddSteps(connection, run, block);
      TABIYA_RETURN_IF_ERROR(absl::IsAborted(checked) ? Invalid("it lacks games of its study")
                                                      : checked);
      TABIYA_RETURN_IF_ERROR(study::ListBlock(connection, run, ordinal, block));
    }
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Planner> MakePlanner(db::Connection& connection, const db::Run& run,
                                      Inquiry& inquiry) const override {
    return
        [&connection, &run, blocks = std::make_shared<study::Blocks>(SpecOf(run).study(), inquiry)](
            int64_t ordinal) -> Eventual<Answer> {
          Answer answer{.counts = GamesIn(blocks->plan(), ordinal)};
          TABIYA_ASSIGN_OR_AWAIT(*answer.record.add_study_blocks(), blocks->Play(ordinal));
          TABIYA_RETURN_IF_ERROR(
              study::ListBlock(connection, run, ordinal, answer.record.study_blocks(0)));
          return answer;
        };
  }

  absl::StatusOr<Answer> Failure(db::Connection& /*connection*/, const db::Run& run,
                                 int64_t ordinal, const std::string& /*error*/) const override {
    return Answer{.counts = GamesIn(study::PlanOf(SpecOf(run).study()), ordinal)};
  }
};

}  // namespace

const RunKind& StudyKind() {
  static const StudyRuns kKind;
  return kKind;
}

}  // namespace tabiya
