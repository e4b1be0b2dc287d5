#include "features/tuning/kind.h"

#include "coordinator/planning/inquiry_kind.h"
#include "db/rewinding.h"
#include "features/tuning/plan.h"

namespace tabiya {
namespace {

// A round is played around the values of so many rounds before, which keeps workers busy while the
// last games of the rounds between come in.
constexpr int64_t kRoundsAtOnce = 4;

class TuneRuns : public InquiryKind {
 public:
  const char* name() const override { return "tune"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& /*run*/, v1::RunSpec& spec) const override {
    TABIYA_ASSIGN_OR_RETURN(const EngineName engine, EngineName::Parse(spec.engine()));
    if (!engine.IsOwn()) return Invalid("only the search of tabiya can be tuned");
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_tune(), Completed(spec.tune(), engine));
    const v1::Tune& tune = spec.tune();
    return GameTemplate(spec.engine(), SettingsForGames(tune.nodes(), tune.nodes()),
                        RuleSet::Parse(tune.rule_set()).value());
  }

  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions > 0) return Invalid("a tuning run takes no positions");
    run.total = static_cast<int64_t>(spec.tune().games());
    run.ordinals = (run.total + kGamesOfARound - 1) / kGamesOfARound;
    return absl::OkStatus();
  }

  // Later rounds rest on a failed one, so the run starts again. Its games are stored.
  absl::Status Retry(db::Connection& connection, const db::Run& run) const override {
    return db::RewindInquiries(connection, run.id, 0);
  }

 private:
  absl::StatusOr<Planner> MakePlanner(db::Connection& connection, const db::Run& run,
                                      Inquiry& inquiry) const override {
    return [&, tune = SpecOf(run).tune()](int64_t round) -> Eventual<Answer> {
      // Empty if that round failed.
      const auto after = [&](int64_t earlier) -> Eventual<v1::TuneRound> {
        if (earlier < 0) return StartOf(tune);
        TABIYA_ASSIGN_OR_AWAIT(const auto records,
                               AwaitRecords(connection, run.id, earlier, earlier + 1));
        return records.at(0).tune_rounds().empty() ? v1::TuneRound() : records[0].tune_rounds(0);
      };
      Answer answer{.counts = GamesOfRound(tune, round)};
      TABIYA_ASSIGN_OR_AWAIT(const v1::TuneRound around, after(round - kRoundsAtOnce));
      if (around.values().empty()) return answer;
      TABIYA_ASSIGN_OR_AWAIT(const std::vector<double> moves,
                             PlayRound(inquiry, tune, round, around));
      TABIYA_ASSIGN_OR_AWAIT(const v1::TuneRound before, after(round - 1));
      if (!before.values().empty())
        *answer.record.add_tune_rounds() = RoundAfter(tune, before, moves);
      return answer;
    };
  }

  absl::StatusOr<Answer> Failure(db::Connection& /*connection*/, const db::Run& run, int64_t round,
                                 const std::string& /*error*/) const override {
    return Answer{.counts = GamesOfRound(SpecOf(run).tune(), round)};
  }
};

}  // namespace

const RunKind& TuneKind() {
  static const TuneRuns kKind;
  return kKind;
}

}  // namespace tabiya
