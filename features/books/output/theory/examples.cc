// Traps and model games.
#include <map>

#include "base/status.h"
#include "engine/notation/san.h"
#include "features/books/output/books.h"
#include "features/books/output/theory/values.h"
#include "features/books/theory/gain.h"
#include "features/books/theory/set_ups.h"
#include "features/books/theory/traits.h"
#include "report/searches.h"

namespace tabiya::theory {
namespace {

constexpr size_t kStepsOfABetterLine = 4;
constexpr size_t kFaultsNoted = 3;
// Of a player's expected score.
constexpr double kLeastFault = 0.06;
constexpr double kWon = 0.9;

// The steps of a line from `position` up to where it shows what its player gains, and that gain.
absl::StatusOr<Object> GainValues(const Position& position, const v1::Line& line) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Step> steps, ParseLine(position, line.steps()));
  const Gain gain = line.has_mate() ? Gain{.steps = steps.size()} : GainOf(position, steps);
  steps.resize(gain.steps);
  return Object{{"refutation", FormatSanLine(position, steps)},
                {"mates", line.has_mate()},
                {"pawn", gain.pawns == 1},
                {"material", gain.pawns > 1 ? Object(gain.pawns) : Object()},
                {"kingless", gain.why == Gain::kKingInHand},
                {"pinned", gain.why == Gain::kPinned}};
}

std::string NumberedStep(const Position& position, Step step) {
  return FormatSanLine(position, {&step, 1});
}

// What there is to say of one step of a model game.
struct Note {
  Object set_up;
  Object opens;
  Object fault;
  Object decided;
  Object board;
};

void NoteOpening(const Position& end, const Game& game, std::map<size_t, Note>& notes) {
  Position position = end.Start();
  for (const Step step : end.history()) {
    const size_t at = position.history().size();
    const Color color = position.board().side;
    const Entering& side = game.sides[color];
    const auto lever = std::ranges::find_if(
        side.entries, [](const Entry& entry) { return entry.type != kKing && entry.push == 2; });
    if (side.Lever() && std::cmp_equal(lever->turn, at / 2 + 1))
      notes[at].set_up = {{"side", NameOf(color)},
                          {"name", NameOfSetUp(side.Lever())},
                          {"piece", WordFor(lever->type)}};
    const bool by_pawn = step.IsFromHand() || TypeOf(position.board().At(step.from())) == kPawn;
    if (by_pawn && FileOf(step.from()) != FileOf(step.to())) {
      const Bitboard king = position.board().Men(~color, kKing);
      notes[at].opens = {{"side", NameOf(color)},
                         {"file", std::string{FileLetter(FileOf(step.from()))}},
                         {"near_king", king != 0 && std::abs(std::countr_zero(king) % 8 -
                                                             FileOf(step.from())) <= 1}};
      return;
    }
    position.Play(step);
  }
}

absl::Status NoteTurningPoints(const Position& end, const v1::TheoryBlock::Model& model,
                               Color winner, std::map<size_t, Note>& notes) {
  const auto score = [&](size_t after, Color side) {
    return 0.5 + SignOf(side) * (model.searches(static_cast<int>(after)).white_score() - 0.5);
  };
  const auto loss = [&](size_t at) {
    const Color side = at % 2 == 0 ? kWhite : kBlack;
    return score(at, side) - score(at + 1, side);
  };
  size_t won = end.history().size();
  while (won > 0 && score(won - 1, winner) >= kWon) --won;
  std::vector<Position> positions = {end.Start()};
  std::vector<size_t> faults;
  for (const Step step : end.history()) {
    const size_t at = positions.size() - 1;
    if (at < won && loss(at) >= kLeastFault &&
        FirstStepOf(model.searches(static_cast<int>(at)).steps()) != positions[at].Text(step))
      faults.push_back(at);
    positions.emplace_back(Position(positions.back())).Play(step);
  }
  std::ranges::stable_sort(faults, std::greater(), loss);
  faults.resize(std::min(faults.size(), kFaultsNoted));
  for (const size_t at : faults) {
    const v1::Line& best = model.searches(static_cast<int>(at));
    TABIYA_ASSIGN_OR_RETURN(const std::string better,
                            SanOf(positions[at], best, kStepsOfABetterLine));
    notes[at].fault = {{"worst", at == faults[0]},
                       {"better", better},
                       {"before", ValueText(best)},
                       {"after", ValueText(model.searches(static_cast<int>(at + 1)))}};
    if (at == faults[0])
      notes[at].board =
          BoardValues(positions[at + 1], NumberedStep(positions[at], end.history()[at]));
  }
  // The winner's next step.
  won += positions[won].board().side == winner ? 0 : 1;
  if (won >= end.history().size()) return absl::OkStatus();
  const int lead = MaterialLead(end.board(), winner);
  notes[won].decided = {{"side", NameOf(winner)}, {"lead", lead > 1 ? Object(lead) : Object()}};
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Object> TrapValues(const v1::TheoryBlock::Trap& trap) {
  TABIYA_ASSIGN_OR_RETURN(const Position after, Position::FromSteps(ChessPlus(), "", trap.steps()));
  Position before = after;
  before.Undo();
  TABIYA_ASSIGN_OR_RETURN(Object values, GainValues(after, trap.refutation()));
  TABIYA_ASSIGN_OR_RETURN(const std::string better, SanOf(before, trap.better(), 1));
  values.update({{"mistake", NumberedStep(before, after.history().back())},
                 {"punisher", NameOf(after.board().side)},
                 {"victim", NameOf(before.board().side)},
                 {"board", BoardValues(after, FormatSanLine(after.Start(), after.history()) + "?")},
                 {"after", ValueText(trap.refutation())},
                 {"better", better},
                 {"before", ValueText(trap.better())}});
  return values;
}

absl::StatusOr<Object> ModelValues(const v1::TheoryBlock::Model& model) {
  TABIYA_ASSIGN_OR_RETURN(const Position end,
                          Position::FromSteps(ChessPlus(), "", model.game().steps()));
  const std::span<const Step> steps = end.history();
  if (std::cmp_not_equal(model.searches_size(), steps.size() + 1))
    return absl::InternalError("a model game lacks a search");
  const Game game = GameOf(end, static_cast<int>(model.game().white_points()));
  const Color winner = game.white_points > kDrawPoints ? kWhite : kBlack;
  std::map<size_t, Note> notes = {{steps.size() - 1, {}}};
  NoteOpening(end, game, notes);
  TABIYA_RETURN_IF_ERROR(NoteTurningPoints(end, model, winner, notes));
  Object values = {{"name", NameOfSetUp(game.sides[winner].Lever())},
                   {"winner", NameOf(winner)},
                   {"apart", game.sides[kWhite].mirrored != game.sides[kBlack].mirrored},
                   {"mate", end.Ending().has_value()},
                   {"result", winner == kWhite ? "1-0" : "0-1"}};
  Position position = end.Start();
  for (const auto& [at, note] : notes) {
    const auto run = steps.subspan(position.history().size(), at + 1 - position.history().size());
    values["parts"].push_back(
        {{"moves", FormatSanLine(position, run) + (note.fault.is_null() ? "" : "?")},
         {"set_up", note.set_up},
         {"opens", note.opens},
         {"fault", note.fault},
         {"decided", note.decided},
         {"board", note.board}});
    for (const Step step : run) position.Play(step);
  }
  return values;
}

}  // namespace tabiya::theory
