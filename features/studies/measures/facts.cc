#include "features/studies/measures/facts.h"

#include <algorithm>
#include <numeric>

#include "base/random.h"
#include "base/status.h"
#include "engine/notation/san.h"
#include "features/studies/measures/names.h"
#include "proto/enums.h"

namespace tabiya::study {
namespace {

// Expected scores in thousandths, held for two turns running: one search of each player.
constexpr int kLeading = 650;
constexpr int kLosing = 250;
// Odd, so that both sides are to move.
constexpr size_t kSampledEvery = 5;
constexpr int kMaxSamples = 40;
constexpr std::array kValued = {kPawn, kKnight, kBishop, kRook, kQueen};

struct Turn {
  Board board;
  int forecast = 0;  // For White.
};

void NoteLeads(const std::vector<Turn>& turns, v1::StudyGame& game) {
  std::optional<Color> leader;
  for (size_t i = 1; i < turns.size(); ++i) {
    for (Color color : kColors) {
      const auto own = [&](const Turn& turn) {
        return color == kWhite ? turn.forecast : Forecast::kWhole - turn.forecast;
      };
      const auto [least, most] = std::minmax({own(turns[i - 1]), own(turns[i])});
      const int points = static_cast<int>(game.result().white_points());
      if (most <= kLosing && SignOf(color) * (points - kDrawPoints) > 0) game.set_comeback(true);
      if (least < kLeading) continue;
      if (leader == ~color) game.set_lead_changes(game.lead_changes() + 1);
      leader = color;
    }
  }
}

// A position in the middle of an exchange would tell of pieces that are about to go.
void NoteMaterial(const std::vector<Turn>& turns, v1::StudyGame& game) {
  for (size_t i = kSampledEvery; i + 2 < turns.size() && i <= kMaxSamples * kSampledEvery;
       i += kSampledEvery) {
    const Board& board = turns[i].board;
    if (MaterialOf(turns[i - 1].board) != MaterialOf(turns[i + 2].board) ||
        Count(turns[i - 1].board.Occupied()) > Count(turns[i + 2].board.Occupied()))
      continue;
    for (PieceType type : kValued)
      game.add_material(Count(board.Men(kWhite, type)) - Count(board.Men(kBlack, type)));
    for (PieceType type : kValued)
      game.add_material(board.InHand(kWhite, type) - board.InHand(kBlack, type));
  }
}

Roll RollAt(Position& position, const std::vector<Step>& steps, Step taken) {
  Roll roll{.taken = static_cast<size_t>(std::ranges::find(steps, taken) - steps.begin())};
  for (Step step : steps) {
    roll.odds.push_back(position.Odds(step));
    position.Play(step);
    roll.outcomes.push_back(position.WithoutIdleHistory());
    position.Undo();
  }
  return roll;
}

void NoteStep(const Position& position, Step step, v1::StudyGame& game) {
  if (step.IsFromHand()) {
    const Piece piece = MakePiece(position.board().side, step.piece());
    game.set_setup(game.setup() + kZobristKeys[piece][step.from()]);
  }
  if (const std::string suffix = position.Suffix(step); suffix.starts_with('='))
    game.set_officers(step.piece() - kKnight, suffix.substr(1));
}

// With no listed opening, the first turn stands for one, up to any step of chance.
absl::Status NoteOpening(const Position& start, const std::vector<Step>& played,
                         v1::StudyGame& game) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Step> opening, ParseLine(start, game.opening()));
  Position position = start;
  for (Step step : game.opening().empty() ? played : std::vector<Step>()) {
    if (position.ToAct() == Actor::kChance || (position.AtTurnStart() && !opening.empty())) break;
    position.Play(opening.emplace_back(step));
  }
  game.set_opening(start.Text(opening));
  game.set_opening_san(FormatSanLine(start, opening));
  return absl::OkStatus();
}

void NoteTurnStart(const Position& position, int turns_played, v1::StudyGame& game) {
  if (std::ranges::count(kOpeningTurns, turns_played) > 0) game.add_openings(position.Key());
  if (game.first_check() == v1::COLOUR_UNSPECIFIED && position.board().checkers != 0)
    game.set_first_check(ToMessage(~position.board().side));
}

}  // namespace

double Roll::Luck(std::span<const double> forecasts) const {
  return forecasts[taken] - std::inner_product(odds.begin(), odds.end(), forecasts.begin(), 0.0) /
                                std::reduce(odds.begin(), odds.end());
}

absl::StatusOr<int> EndOfOpening(const v1::StudyBlock& block, const v1::StudyGame& game) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(block.rule_set()));
  TABIYA_ASSIGN_OR_RETURN(
      const Position listed,
      Position::FromSteps(rule_set, game.fen(), block.has_listed_openings() ? game.opening() : ""));
  return listed.board().TurnIndex() + static_cast<int>(block.settings().opening().turns());
}

absl::Status NoteFacts(const v1::StudyBlock& block, const Calibration& calibration,
                       v1::StudyGame& game, std::vector<Roll>* rolls) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(block.rule_set()));
  TABIYA_ASSIGN_OR_RETURN(const int end_of_opening, EndOfOpening(block, game));
  TABIYA_ASSIGN_OR_RETURN(Position position, Position::FromFen(rule_set, game.fen()));
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> played,
                          ParseLine(position, game.result().steps()));
  TABIYA_RETURN_IF_ERROR(NoteOpening(position, played, game));
  game.set_steps(played.size());
  game.set_digest(position.Key());
  game.set_setup(position.Key());
  for (PieceType type : kMinorsAndMajors) game.add_officers(std::string(1, LetterOf(type)));
  std::vector<Turn> turns;
  for (int i = 0; i < std::ssize(played); ++i) {
    if (position.AtTurnStart())
      turns.push_back(
          {position.board(),
           calibration(game.result().scores(i), MaterialOf(position.board())).white_score});
    const std::vector<Step> steps = position.Steps();
    if (position.ToAct() != Actor::kChance) {
      game.set_decisions(game.decisions() + 1);
      game.set_choices(game.choices() + steps.size());
    } else if (rolls != nullptr && steps.size() > 1) {
      rolls->push_back(RollAt(position, steps, played[i]));
    }
    NoteStep(position, played[i], game);
    const bool in_opening = position.board().TurnIndex() < end_of_opening;
    position.Play(played[i]);
    game.set_digest(in_opening ? position.Key() : Combine(game.digest(), played[i].bits()));
    if (position.AtTurnStart()) NoteTurnStart(position, static_cast<int>(turns.size()), game);
  }
  while (game.openings_size() < std::ssize(kOpeningTurns)) game.add_openings(position.Key());
  game.set_unplaced_king(
      position.board().InHand(kWhite, kKing) + position.board().InHand(kBlack, kKing) > 0);
  NoteLeads(turns, game);
  NoteMaterial(turns, game);
  game.mutable_result()->clear_steps();
  game.mutable_result()->clear_scores();
  return absl::OkStatus();
}

}  // namespace tabiya::study
