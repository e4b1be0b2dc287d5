#include "features/training/loop/reading.h"

#include <cstring>
#include <map>
#include <ostream>

#include "base/status.h"
#include "features/games/plan/spec.h"
#include "features/training/trainer/walks.h"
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

absl::Status Add(const v1::StudyBlock& block, int64_t hold_out, Split<Outcomes>& split) {
  v1::Run run;
  *run.mutable_spec()->mutable_selfplay()->mutable_settings() = block.settings();
  for (const v1::StudyGame& played : block.games()) {
    v1::Game game;
    game.set_number(played.number());
    game.set_rule_set(block.rule_set());
    game.set_fen(played.fen());
    *game.mutable_result() = played.result();
    TABIYA_RETURN_IF_ERROR(Add(run, game, split.Part(IsHeldOut(run, game, hold_out))));
  }
  return absl::OkStatus();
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
                                             const RuleSet& rule_set, int64_t hold_out) {
  Split<Outcomes> split;
  TABIYA_RETURN_IF_ERROR(client.Export(run.run(), [&](const v1::ExportResponse& records) {
    for (const v1::Game& game : records.games())
      TABIYA_RETURN_IF_ERROR(Add(run, game, split.Part(IsHeldOut(run, game, hold_out))));
    for (const v1::StudyBlock& block : records.study_blocks()) {
      if (block.series() == v1::StudyBlock::SERIES_SELFPLAY && block.rule_set() == rule_set.name())
        TABIYA_RETURN_IF_ERROR(Add(block, hold_out, split));
    }
    return absl::OkStatus();
  }));
  if (split.training.empty() || split.held_out.empty())
    return Invalid("run ", run.run(), " has too few games to fit to some and hold out others");
  return split;
}

absl::StatusOr<Split<Outcomes>> ReadForecasts(const Client& client, int64_t run, int64_t reference,
                                              int64_t hold_out) {
  const auto name_of = [](const v1::InputPosition& position) {
    return absl::StrCat(position.rule_set(), " ", position.fen(), " ", position.steps());
  };
  std::map<std::string, v1::Chances> known;
  TABIYA_RETURN_IF_ERROR(client.Export(reference, [&](const v1::ExportResponse& records) {
    for (const v1::Evaluation& evaluation : records.evaluations()) {
      if (evaluation.has_result() && evaluation.result().lines(0).has_chances())
        known[name_of(evaluation.position())] = evaluation.result().lines(0).chances();
    }
    return absl::OkStatus();
  }));
  Split<Outcomes> split;
  int64_t count = 0;
  TABIYA_RETURN_IF_ERROR(client.Export(run, [&](const v1::ExportResponse& records) -> absl::Status {
    for (const v1::Evaluation& evaluation : records.evaluations()) {
      const auto chances = known.find(name_of(evaluation.position()));
      if (chances == known.end() || !evaluation.has_result() ||
          !evaluation.result().lines(0).has_cp())
        continue;
      TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(evaluation.position()));
      split.Part(count++ % hold_out == 0)
          .Add(
              evaluation.result().lines(0).cp(), MaterialOf(position.board()),
              {chances->second.white_wins(), chances->second.draw(), chances->second.black_wins()});
    }
    return absl::OkStatus();
  }));
  if (split.training.empty() || split.held_out.empty())
    return Invalid("run ", reference, " gives chances for too few of the positions of run ", run);
  return split;
}

absl::StatusOr<Split<int64_t>> WriteSamples(const Client& client, const Sampling& sampling,
                                            std::ostream& file) {
  TABIYA_ASSIGN_OR_RETURN(const v1::Run first, client.Get(sampling.runs.at(0)));
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(RuleSetOf(first.spec())));
  SampleWriter split(file, rule_set);
  std::optional<Walks> walks;
  if (sampling.teacher != nullptr) walks.emplace(*sampling.teacher, sampling.nearby, split);
  const int64_t hold_out = sampling.hold_out;
  for (int64_t id : sampling.runs) {
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(id));
    if (walks && run.spec().has_evaluate())
      return Invalid("a teacher labels the positions of games, and run ", id, " has none");
    const int64_t stretch = std::clamp<int64_t>(run.done() / hold_out, 1, kLongestStretch);
    int64_t evaluations = 0;
    TABIYA_RETURN_IF_ERROR(client.Export(id, [&](const v1::ExportResponse& records) {
      for (const v1::Game& game : records.games()) {
        const bool held_out = IsHeldOut(run, game, hold_out);
        TABIYA_RETURN_IF_ERROR(walks ? Add(run, game, *walks, held_out)
                                     : Add(run, game, split.Part(held_out), sampling.horizon));
      }
      for (const v1::Evaluation& evaluation : records.evaluations())
        TABIYA_RETURN_IF_ERROR(
            Add(evaluation, split.Part(evaluations++ / stretch % hold_out == 0)));
      return absl::OkStatus();
    }));
  }

  const Split<int64_t> counts = split.Finish();
  if (!file)
    return absl::ResourceExhaustedError(
        absl::StrCat("the samples cannot be written: ", std::strerror(errno)));
  return counts;
}

}  // namespace tabiya
