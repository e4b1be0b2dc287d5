#include "coordinator/campaigns/studies/study.h"

#include <memory>

#include "coordinator/campaigns/games.h"
#include "coordinator/campaigns/inquiries.h"
#include "coordinator/campaigns/studies/blocks.h"
#include "coordinator/campaigns/studies/figures.h"
#include "coordinator/campaigns/studies/findings.h"
#include "coordinator/pinning.h"
#include "engine/status.h"
#include "proto/studies.h"

namespace tabiya {
namespace {

using study::Series;

int64_t GamesIn(const std::vector<Series>& plan, int64_t block) {
  const Series& series = SeriesAt(plan, block);
  return series.EndGameOf(block) - series.FirstGameOf(block);
}

class Study : public InquiriesCampaign {
 public:
  const char* kind() const override { return "study"; }

  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override {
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
    TABIYA_ASSIGN_OR_RETURN(auto records, InquiriesCampaign::Export(connection, run, first, end));
    Inquiry inquiry(connection, run);
    for (v1::ExportResponse& record : records) {
      for (v1::StudyBlock& block : *record.mutable_study_blocks())
        TABIYA_RETURN_IF_ERROR(study::AddSteps(inquiry, block));
    }
    return records;
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    const v1::Study spec = SpecOf(run).study();
    const std::vector<Series> plan = study::PlanOf(spec);
    std::vector<v1::StudyCell> cells;
    for (auto first = plan.begin(), end = first; first != plan.end(); first = end) {
      end = std::find_if(first, plan.end(), [&](const Series& series) {
        return series.heading.subject() != first->heading.subject() ||
               series.heading.nodes() != first->heading.nodes();
      });
      TABIYA_ASSIGN_OR_RETURN(auto records,
                              InquiriesCampaign::Export(connection, run, first->first_block,
                                                        std::prev(end)->EndBlock()));
      std::vector<v1::StudyBlock> blocks;
      for (v1::ExportResponse& record : records)
        std::ranges::move(*record.mutable_study_blocks(), std::back_inserter(blocks));
      if (!blocks.empty())
        cells.emplace_back(study::MeasureCell(blocks)).set_exploratory(first->exploratory);
    }
    v1::Summary summary;
    *summary.mutable_study() = study::Conclude(spec, std::move(cells));
    return summary;
  }

 private:
  Answerer MakeAnswerer(db::Connection& /*connection*/, const db::Run& run,
                        Inquiry& inquiry) const override {
    return [blocks = std::make_shared<study::Blocks>(SpecOf(run).study(), inquiry)](
               int64_t ordinal) -> absl::StatusOr<db::Answer> {
      v1::ExportResponse answer;
      TABIYA_ASSIGN_OR_RETURN(*answer.add_study_blocks(), blocks->Play(ordinal));
      return db::Answer{.message = {answer.SerializeAsString()},
                        .counts = GamesIn(blocks->plan(), ordinal)};
    };
  }

  int64_t WeightOf(const db::Run& run, int64_t ordinal) const override {
    return GamesIn(study::PlanOf(SpecOf(run).study()), ordinal);
  }
};

}  // namespace

const Campaign& StudyCampaign() {
  static const Study kCampaign;
  return kCampaign;
}

absl::StatusOr<v1::StudyCost> EstimateStudy(db::Connection& connection, const Caller& caller,
                                            v1::RunSpec spec) {
  if (!spec.has_study()) return Invalid("the run is not a study");
  TABIYA_RETURN_IF_ERROR(Pinning::Pin(connection, spec).status());
  TABIYA_RETURN_IF_ERROR(StudyCampaign().Prepare(spec).status());
  const Inquiry inquiry(connection, {.owner = caller.owner, .spec = spec.SerializeAsString()});
  std::map<std::string, v1::StudyCost::Part> parts;
  for (const Series& series : study::PlanOf(spec.study())) {
    int64_t stored = 0;
    if (series.HasKnownStarts()) {
      TABIYA_ASSIGN_OR_RETURN(stored, inquiry.CountStored(study::GamesOf(
                                          series.heading, spec.study().seed(), 0, series.games)));
    }
    const v1::GameSettings& settings = series.heading.settings();
    const double nodes =
        static_cast<double>(settings.white().nodes() + settings.black().nodes()) / 2;
    const int64_t weighed =
        std::max<int64_t>(std::min(series.luck_games, series.games) - stored, 0);
    v1::StudyCost::Part& part = parts[series.heading.rule_set()];
    part.set_games(part.games() + series.games);
    part.set_stored_games(part.stored_games() + stored);
    part.set_step_nodes(part.step_nodes() + nodes * static_cast<double>(series.games - stored));
    part.set_luck_nodes(part.luck_nodes() + nodes * static_cast<double>(weighed));
  }
  for (const v1::Study::Pie& pie : spec.study().pie()) {
    v1::StudyCost::Part& part = parts[pie.rule_set()];
    for (const std::vector<Position>& positions : study::PiePositions(pie))
      part.set_search_nodes(part.search_nodes() +
                            static_cast<double>(positions.size() * pie.search_nodes()));
  }
  v1::StudyCost cost;
  for (auto& [rule_set, part] : parts) {
    part.set_rule_set(rule_set);
    *cost.add_parts() = part;
  }
  return cost;
}

}  // namespace tabiya
