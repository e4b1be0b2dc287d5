#include "features/books/theory/evidence.h"

#include "base/status.h"
#include "proto/estimates.h"

namespace tabiya::theory {

absl::Status Evidence::Add(const v1::ExportResponse& records) {
  for (const v1::TheoryBlock& block : records.theory_blocks()) {
    pages.insert(pages.end(), block.pages().begin(), block.pages().end());
    traps.insert(traps.end(), block.traps().begin(), block.traps().end());
    models.insert(models.end(), block.models().begin(), block.models().end());
    if (!block.habit().empty()) {
      TABIYA_RETURN_IF_ERROR(AddHeld(block));
      continue;
    }
    for (const v1::TheoryBlock::Game& played : block.games()) {
      TABIYA_ASSIGN_OR_RETURN(const Position end,
                              Position::FromSteps(ChessPlus(), "", played.steps()));
      Game game = GameOf(end, static_cast<int>(played.white_points()));
      ++all_games;
      if (!played.file().empty() && std::ranges::count(files, played.file()) == 0)
        files.push_back(played.file());
      if (seen_.emplace(game.digest, game.white_points).second) games.push_back(std::move(game));
    }
  }
  return absl::OkStatus();
}

absl::Status Evidence::AddHeld(const v1::TheoryBlock& block) {
  auto& [arm, digests] = arms_[block.habit()];
  TABIYA_ASSIGN_OR_RETURN(arm.habit, HabitNamed(block.habit()));
  int pair_points = 0;
  for (int i = 0; i < block.games_size(); ++i) {
    const v1::TheoryBlock::Game& game = block.games(i);
    const Color held = i % 2 == 0 ? kWhite : kBlack;
    const auto white_points = static_cast<int>(game.white_points());
    pair_points += held == kWhite ? white_points : kFullPoints - white_points;
    if (held == kBlack) ++arm.pairs.at(std::exchange(pair_points, 0));
    ++arm.games;
    arm.broken += game.broke_habit() ? 1 : 0;
    digests.insert(game.digest());
  }
  arm.distinct = std::ssize(digests);
  return absl::OkStatus();
}

void Evidence::Finish() {
  correlations = CorrelationsOf(games);
  for (const Guideline& guideline : kGuidelines) {
    if (arms_.contains(guideline.habit) && arms_.contains(guideline.opposite))
      experiments.push_back(
          {guideline.topic, arms_[guideline.habit].first, arms_[guideline.opposite].first});
  }
}

v1::TheoryResults EffectsOf(const Evidence& evidence) {
  v1::TheoryResults results;
  const auto add = [&](const char* kind, const std::string& name, const std::string& text,
                       const std::optional<ScoreEstimate>& size, int64_t games) {
    v1::TheoryResults::Effect& effect = *results.add_effects();
    effect.set_kind(kind);
    effect.set_name(name);
    effect.set_text(text);
    if (size) *effect.mutable_effect() = ToMessage(*size, games);
    effect.set_games(games);
  };
  for (const Experiment& each : evidence.experiments) {
    add("experiment", each.held.habit->name,
        absl::StrCat(each.held.habit->rule, ", against: ", each.opposite.habit->rule), each.Lead(),
        each.held.games + each.opposite.games);
  }
  for (const Correlation& each : evidence.correlations)
    add("correlation", each.name, each.text, each.effect, each.games);
  return results;
}

}  // namespace tabiya::theory
