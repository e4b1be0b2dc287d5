#include "features/training/loop/reading.h"

#include "base/status.h"
#include "features/games/plan/spec.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr int64_t kLongestStretch = 256;

// The two games of a match's pair begin alike, and stay together.
bool IsHeldOut(const v1::Run& run, const v1::Game& game, int64_t hold_out) {
  return (game.number() - 1) / (run.spec().has_match() ? 2 : 1) % hold_out == 0;
}

template <typename Lessons, typename... More>
absl::Status Add(const v1::Run& run, const v1::Game& game, Lessons& lessons, More... more) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(game.rule_set()));
  TABIYA_ASSIGN_OR_RETURN(Position start, Position::FromFen(rule_set, game.fen()));
  const v1::GameResult& result = game.result();
  if (result.reason() == kTimeForfeit) return absl::OkStatus();
  return lessons.AddGame({std::move(start),
                          result.steps(),
                          {result.scores().data(), static_cast<size_t>(result.scores_size())},
                          static_cast<int>(result.white_points()),
                          result.reason() == kLengthLimit,
                          static_cast<int>(GameSettingsOf(run.spec()).opening().turns())},
                         more...);
}

absl::Status Add(const v1::Evaluation& evaluation, Samples& samples) {
  if (!evaluation.has_result()) return absl::OkStatus();
  TABIYA_ASSIGN_OR_RETURN(Position start, PositionOf(evaluation.position()));
  for (const v1::Line& line : evaluation.result().lines()) {
    if (line.has_cp()) TABIYA_RETURN_IF_ERROR(samples.AddLine(start, line.steps(), line.cp()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Split<Outcomes>> ReadOutcomes(const Client& client, const v1::Run& run,
                                             int64_t hold_out) {
  Split<Outcomes> split;
  TABIYA_RETURN_IF_ERROR(client.Export(run.run(), [&](const v1::ExportResponse& records) {
    for (const v1::Game& game : records.games())
      TABIYA_RETURN_IF_ERROR(Add(run, game, split.Part(IsHeldOut(run, game, hold_out))));
    return absl::OkStatus();
  }));
  if (split.training.empty() || split.held_out.empty())
    return Invalid("run ", run.run(), " has too few games to fit to some and hold out others");
  return split;
}

absl::StatusOr<Split<Samples>> ReadSamples(const Client& client, std::span<const int64_t> runs,
                                           int64_t hold_out, double horizon) {
  Split<Samples> split;
  for (int64_t id : runs) {
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(id));
    const int64_t stretch = std::clamp<int64_t>(run.done() / hold_out, 1, kLongestStretch);
    int64_t evaluations = 0;
    TABIYA_RETURN_IF_ERROR(client.Export(id, [&](const v1::ExportResponse& records) {
      for (const v1::Game& game : records.games())
        TABIYA_RETURN_IF_ERROR(Add(run, game, split.Part(IsHeldOut(run, game, hold_out)), horizon));
      for (const v1::Evaluation& evaluation : records.evaluations())
        TABIYA_RETURN_IF_ERROR(
            Add(evaluation, split.Part(evaluations++ / stretch % hold_out == 0)));
      return absl::OkStatus();
    }));
  }
  if (split.training.samples.empty() || split.held_out.samples.empty())
    return Invalid("the runs have too few quiet positions to train on some and hold out others");
  if (split.training.samples.size() > UINT32_MAX)
    return Invalid("training takes at most ", UINT32_MAX, " positions");
  return split;
}

}  // namespace tabiya
