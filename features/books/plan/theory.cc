#include "features/books/plan/theory.h"

#include "absl/strings/str_replace.h"
#include "engine/notation/epd.h"
#include "engine/notation/pgn_writer.h"
#include "features/books/theory/entering.h"
#include "features/books/theory/experiments.h"
#include "features/books/theory/set_ups.h"

namespace tabiya {
namespace {

bool Breaks(const Position& end, Color held, const Habit& habit) {
  Position position = end.Start();
  for (Step step : end.history()) {
    if (!position.board().HasHand(held)) break;
    if (position.board().side == held && !habit.allows(position.board(), step)) return true;
    position.Play(step);
  }
  return false;
}

// What counts against a game as a model, in centipawns: the most that the winner let slip, the most
// that the loser gave away at one step, and its length.
Score FlawsOf(const v1::GameResult& game, Color winner) {
  constexpr Score kDecided = 400;
  constexpr Score kForATurn = 2;
  Score last = 0;
  Score peak = 0;
  Score slip = 0;
  Score gift = 0;
  for (const Score score : game.scores()) {
    const Score lead = std::min(SignOf(winner) * score, kDecided);
    peak = std::max(peak, lead);
    slip = std::max(slip, peak - lead);
    gift = std::max(gift, lead - std::exchange(last, lead));
  }
  return slip + gift + kForATurn * static_cast<Score>(game.turns());
}

// For each of the three commonest set-ups, the least flawed game that it won after the opening.
absl::StatusOr<std::vector<v1::GameResult>> ModelsAmong(
    const std::vector<v1::GameResult>& results) {
  constexpr size_t kModels = 3;
  constexpr int kFewestSteps = 44;
  std::vector<theory::Game> games;
  for (const v1::GameResult& result : results) {
    TABIYA_ASSIGN_OR_RETURN(const Position end,
                            Position::FromSteps(theory::ChessPlus(), "", result.steps()));
    games.push_back(theory::GameOf(end, static_cast<int>(result.white_points())));
  }
  std::vector<v1::GameResult> models;
  for (const theory::SetUp& set_up : theory::SetUpsOf(theory::SidesOf(games))) {
    std::map<Score, const v1::GameResult*> by_flaws;
    for (size_t i = 0; i < games.size() && models.size() < kModels; ++i) {
      const Color winner = games[i].white_points > kDrawPoints ? kWhite : kBlack;
      if (games[i].white_points != kDrawPoints && games[i].sides[winner].Lever() == set_up.lever &&
          results[i].scores_size() >= kFewestSteps)
        by_flaws.emplace(FlawsOf(results[i], winner), &results[i]);
    }
    if (!by_flaws.empty()) models.push_back(*by_flaws.begin()->second);
  }
  return models;
}

}  // namespace

absl::StatusOr<v1::Theory> Completed(v1::Theory theory) {
  if (theory.games() == 0) theory.set_games(1000);
  if (!theory.has_experiment_games()) theory.set_experiment_games(200);
  if (theory.nodes() == 0) theory.set_nodes(kDefaultTheoryNodes);
  if (theory.diversity() == 0) theory.set_diversity(15);
  if (theory.experiment_games() % 2 != 0)
    return Invalid("the experiments' games are in pairs; give an even number");
  TABIYA_RETURN_IF_ERROR(CheckLimit(
      "the games", std::max(theory.games(), theory.experiment_games()), kMaxTheoryGames));
  TABIYA_RETURN_IF_ERROR(CheckLimit("nodes", theory.nodes(), kMaxNodes));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the diversity", theory.diversity(), kMaxDiversity));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the bytes of the book's name", theory.book().size(), kMaxRecordBytes));
  return theory;
}

absl::StatusOr<int> PointsOfGivenGame(const v1::InputPosition& input, const Position& end) {
  TABIYA_RETURN_IF_ERROR(theory::CheckIsWholeGame(end));
  Warnings unwanted;
  TABIYA_ASSIGN_OR_RETURN(const auto operations, ParseOperations(input.operations(), unwanted));
  for (const Operation& operation : operations) {
    for (const int points : {0, kDrawPoints, kFullPoints}) {
      if (operation.code == "c9" &&
          absl::StrReplaceAll(operation.operands, {{"\"", ""}}) == PgnResult(points))
        return points;
    }
  }
  if (const std::optional<Outcome> ending = end.Ending()) return ending->white_points;
  return Invalid("the game has no result");
}

TheoryPlan::TheoryPlan(v1::Theory theory, int64_t given_games) : theory_(std::move(theory)) {
  constexpr int64_t kTheoryBlockGames = 64;  // Even, so that no pair is split.
  // Each series has a seed of its own, so that they are independent.
  uint64_t seed = theory_.seed();
  const auto add = [&](const std::string& habit, int64_t games) {
    for (int64_t first = 0; first < games; first += kTheoryBlockGames)
      blocks_.push_back({habit, seed, first, std::min(first + kTheoryBlockGames, games)});
    ++seed;
  };
  add("", given_games > 0 ? given_games : static_cast<int64_t>(theory_.games()));
  for (const theory::Guideline& guideline : theory::kGuidelines) {
    for (const char* habit : {guideline.habit, guideline.opposite})
      add(habit, static_cast<int64_t>(theory_.experiment_games()));
  }
  if (given_games == 0) blocks_.push_back({.end = 1, .models = true});
}

int64_t TheoryPlan::CountOf(int64_t record) const {
  return record == 0 ? 1 : BlockOf(record).end - BlockOf(record).first;
}

int64_t TheoryPlan::Total() const {
  int64_t total = 0;
  for (int64_t record = 0; record < Records(); ++record) total += CountOf(record);
  return total;
}

GameSeries TheoryPlan::GamesOf(const Block& block) const {
  v1::Player player;
  player.set_nodes(theory_.nodes());
  player.set_diversity(theory_.diversity());
  if (block.habit.empty()) player.set_book(theory_.book_file());
  GameSeries series{.rule_set = theory::ChessPlus(), .paired = !block.habit.empty()};
  *series.settings.mutable_white() = *series.settings.mutable_black() = player;
  series.settings.mutable_white()->set_habit(block.habit);
  *series.settings.mutable_adjudication() = DefaultAdjudication();
  for (int64_t game = block.first; game < block.end; ++game)
    series.seeds.push_back(SeedOfGame(block.seed, series.paired ? game / 2 : game));
  return series;
}

Eventual<v1::TheoryBlock> TheoryPlan::Models(Inquiry& inquiry) const {
  constexpr uint64_t kCandidates = 512;
  constexpr uint64_t kDeeper = 12;
  const Block free{.seed = theory_.seed(),
                   .end = static_cast<int64_t>(std::min(theory_.games(), kCandidates))};
  TABIYA_ASSIGN_OR_AWAIT(const auto results, inquiry.Play(GamesOf(free)));
  TABIYA_ASSIGN_OR_RETURN(const auto models, ModelsAmong(results));
  std::vector<Position> positions;
  for (const v1::GameResult& game : models) {
    TABIYA_ASSIGN_OR_RETURN(const Position end,
                            Position::FromSteps(theory::ChessPlus(), "", game.steps()));
    Position position = positions.emplace_back(end.Start());
    for (const Step step : end.history()) {
      position.Play(step);
      positions.push_back(position);
    }
  }
  TABIYA_ASSIGN_OR_AWAIT(const auto searches,
                         inquiry.Search(positions, std::min(kDeeper * theory_.nodes(), kMaxNodes)));
  v1::TheoryBlock block;
  auto search = searches.begin();
  for (const v1::GameResult& game : models) {
    v1::TheoryBlock::Model& model = *block.add_models();
    *model.mutable_game() = game;
    while (model.searches_size() <= game.scores_size())
      *model.add_searches() = (search++)->lines(0);
  }
  return block;
}

Eventual<v1::TheoryBlock> TheoryPlan::Play(const Block& block, Inquiry& inquiry) const {
  if (block.models) return Models(inquiry);
  TABIYA_ASSIGN_OR_AWAIT(const auto results, inquiry.Play(GamesOf(block)));
  v1::TheoryBlock played;
  played.set_habit(block.habit);
  for (const v1::GameResult& result : results) {
    v1::TheoryBlock::Game& game = *played.add_games();
    game.set_white_points(result.white_points());
    if (block.habit.empty()) {
      game.set_steps(result.steps());
      continue;
    }
    TABIYA_ASSIGN_OR_RETURN(const Habit* habit, HabitNamed(block.habit));
    TABIYA_ASSIGN_OR_RETURN(const Position end,
                            Position::FromSteps(theory::ChessPlus(), "", result.steps()));
    game.set_digest(theory::GameOf(end, 0).digest);
    game.set_broke_habit(Breaks(end, played.games_size() % 2 == 1 ? kWhite : kBlack, *habit));
  }
  return played;
}

}  // namespace tabiya
