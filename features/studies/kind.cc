#include "features/studies/kind.h"

#include <memory>

#include "base/status.h"
#include "coordinator/planning/inquiry_kind.h"
#include "features/studies/measures/figures.h"
#include "features/studies/measures/findings.h"
#include "features/studies/plan/blocks.h"
#include "features/studies/plan/settings.h"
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

// Gives a block's games their steps and scores again. Their keys follow from the block and from
// the run's own template, as both were stored.
absl::Status AddSteps(db::Connection& connection, const db::Run& run, v1::StudyBlock& block) {
  v1::Job job;
  job.ParseFromString(run.job_template);
  v1::GameJob& played = *job.mutable_game();
  *played.mutable_settings() = block.settings();
  played.set_rule_set(block.rule_set());
  std::vector<std::string> keys;
  for (const v1::StudyGame& game : block.games()) {
    played.set_fen(game.fen());
    played.set_seed(game.seed());
    // In proposal matches it is the seats that change, and the job knows nothing of them.
    played.set_swapped(game.swapped() && block.series() != v1::StudyBlock::SERIES_PROPOSALS);
    keys.push_back(KeyOf(job));
  }
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::FindGames(connection, keys));
  if (rows.size() != keys.size())
    return absl::AbortedError(
        absl::StrCat("games of run ", run.id, " have just been withdrawn; ask again"));
  for (const db::Game& row : rows)
    *block.mutable_games(static_cast<int>(row.ordinal))->mutable_result() = ResultOf(row);
  return absl::OkStatus();
}

class StudyRuns : public InquiryKind {
 public:
  const char* name() const override { return "study"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& /*run*/, v1::RunSpec& spec) const override {
    TABIYA_RETURN_IF_ERROR(CheckOwnEngine(spec));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_study(), Completed(spec.study()));
    const GameSeries first = study::GamesOf(study::PlanOf(spec.study()).front().heading, 0, 0, 0);
    return GameTemplate(spec.engine(), first.settings, first.rule_set);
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
    TABIYA_ASSIGN_OR_RETURN(auto records, InquiryKind::Export(connection, run, first, end));
    for (v1::ExportResponse& record : records) {
      for (v1::StudyBlock& block : *record.mutable_study_blocks())
        TABIYA_RETURN_IF_ERROR(AddSteps(connection, run, block));
    }
    return records;
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    const v1::Study spec = SpecOf(run).study();
    // The blocks of a cell stand together.
    std::vector<v1::StudyCell> cells;
    std::vector<v1::StudyBlock> blocks;
    const auto measure = [&] {
      cells.emplace_back(study::MeasureCell(blocks))
          .set_exploratory(IsExploratory(spec, blocks[0].subject()));
      blocks.clear();
    };
    for (int64_t first = 0; first < run.planned; first += kBlocksReadAtOnce) {
      TABIYA_ASSIGN_OR_RETURN(
          auto records, InquiryKind::Export(connection, run, first, first + kBlocksReadAtOnce));
      for (v1::ExportResponse& record : records) {
        for (v1::StudyBlock& block : *record.mutable_study_blocks()) {
          if (!blocks.empty() &&
              (block.subject() != blocks[0].subject() || block.nodes() != blocks[0].nodes()))
            measure();
          blocks.push_back(std::move(block));
        }
      }
    }
    if (!blocks.empty()) measure();
    v1::Summary summary;
    *summary.mutable_study() = study::Conclude(spec, std::move(cells));
    return summary;
  }

 private:
  absl::StatusOr<Planner> MakePlanner(db::Connection& /*connection*/, const db::Run& run,
                                      Inquiry& inquiry) const override {
    return [blocks = std::make_shared<study::Blocks>(SpecOf(run).study(), inquiry)](
               int64_t ordinal) -> Eventual<Answer> {
      Answer answer{.counts = GamesIn(blocks->plan(), ordinal)};
      TABIYA_ASSIGN_OR_AWAIT(*answer.record.add_study_blocks(), blocks->Play(ordinal));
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
