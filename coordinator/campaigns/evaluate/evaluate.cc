#include "coordinator/campaigns/evaluate/evaluate.h"

#include <cmath>

#include "coordinator/input_positions.h"
#include "db/evaluations.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

int Encode(Symmetry symmetry) { return (symmetry.flip ? 1 : 0) | (symmetry.mirror ? 2 : 0); }
Symmetry Decode(int64_t bits) { return {(bits & 1) != 0, (bits & 2) != 0}; }

// Turns a result for the canonical twin into one for the position as it was given.
void TurnBack(Symmetry symmetry, v1::SearchResult& result) {
  for (v1::Line& line : *result.mutable_lines()) {
    line.set_steps(TransformedText(line.steps(), symmetry));
    if (!symmetry.flip) continue;
    if (line.has_chances()) {
      const v1::Chances chances = line.chances();
      line.mutable_chances()->set_white_wins(chances.black_wins());
      line.mutable_chances()->set_black_wins(chances.white_wins());
    }
    if (line.has_mate()) line.set_mate(-line.mate());
    if (line.has_cp()) line.set_cp(-line.cp());
    line.set_white_score(std::round(kScoreSteps * (1 - line.white_score())) / kScoreSteps);
  }
}

class Evaluate : public Campaign {
 public:
  const char* kind() const override { return "evaluate"; }

  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override {
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_evaluate(), Completed(spec.evaluate()));
    v1::Job job;
    job.mutable_search()->set_engine(spec.engine());
    *job.mutable_search()->mutable_settings() = spec.evaluate();
    if (!IsReproducible(spec.evaluate(), spec.engine())) job.set_nonce(FreshNonce());
    return job;
  }

  absl::Status Size(const v1::RunSpec& /*spec*/, int64_t positions, db::Run& run) const override {
    if (positions == 0) return Invalid("the input holds no positions");
    run.ordinals = positions;
    run.total = positions - run.refused;
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<db::PlannedJob>> Plan(db::Connection& connection, const db::Run& run,
                                                   int64_t first, int64_t end) const override {
    TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ReadPositions(connection, run.id, first, end));
    std::vector<db::PlannedJob> jobs;
    for (const db::RunPosition& row : rows) {
      if (!row.error.empty()) continue;
      TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(ToMessage(row)));
      const auto [twin, symmetry] = position.Canonical();
      v1::Job input;
      SetPosition(twin, *input.mutable_search());
      jobs.emplace_back(PlanJob(run, row.ordinal, input)).symmetry = Encode(symmetry);
    }
    return jobs;
  }

  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& connection,
                                                         const db::Run& run, int64_t first,
                                                         int64_t end) const override {
    TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ReadPositions(connection, run.id, first, end));
    TABIYA_ASSIGN_OR_RETURN(const auto results,
                            db::ReadEvaluations(connection, run.id, first, end));
    std::vector<v1::ExportResponse> records;
    auto result = results.begin();
    for (const db::RunPosition& row : rows) {
      v1::Evaluation evaluation;
      *evaluation.mutable_position() = ToMessage(row);
      if (result != results.end() && result->ordinal == row.ordinal) {
        if (result->result.empty()) {
          evaluation.mutable_position()->set_error(result->error);
        } else {
          evaluation.mutable_result()->ParseFromString(result->result);
          TurnBack(Decode(result->symmetry), *evaluation.mutable_result());
          evaluation.set_cached(result->cached);
        }
        ++result;
      }
      if (!evaluation.has_result() && evaluation.position().error().empty()) continue;
      *records.emplace_back().add_evaluations() = std::move(evaluation);
    }
    return records;
  }
};

}  // namespace

const Campaign& EvaluateCampaign() {
  static const Evaluate kCampaign;
  return kCampaign;
}

}  // namespace tabiya
