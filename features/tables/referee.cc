#include "features/tables/referee.h"

#include "base/status.h"
#include "coordinator/boards/opponent.h"
#include "engine/play/clock.h"
#include "engine/play/game.h"
#include "engine/rules/flag_fall.h"
#include "features/proposals/rules/policy.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using Milliseconds = std::chrono::milliseconds;
using TableBoard = v1::Table::Board;

constexpr size_t kLongestName = 60;
constexpr uint32_t kLongestTime = 24 * 3600 * 1000;
constexpr uint32_t kMaxTableTurns = 2000;

Position PositionOn(const TableBoard& board) {
  return Position::FromSteps(RuleSet(), board.fen(), board.game().steps()).value();
}

bool IsLive(const TableBoard& board) { return board.to_move() != v1::COLOUR_UNSPECIFIED; }

bool IsEngine(const v1::Table& table, int seat) {
  return table.settings().seats(seat).engine_nodes() != 0;
}

bool HasClock(const v1::Table& table, int board, v1::Colour colour) {
  return !IsEngine(table, ColourOf(table, board, 0) == colour ? 0 : 1);
}

void EndGame(v1::Table& table, int number, const char* reason, int white_points) {
  TableBoard& board = *table.mutable_boards(number);
  board.mutable_game()->set_reason(reason);
  board.mutable_game()->set_white_points(white_points);
  board.clear_to_move();
  board.clear_offers_draw();
  for (const int seat : {0, 1}) {
    const int points = ColourOf(table, number, seat) == v1::COLOUR_WHITE
                           ? white_points
                           : kFullPoints - white_points;
    table.set_totals(seat, table.totals(seat) + points / double{kFullPoints});
  }
  if (!table.boards(1 - number).game().reason().empty()) table.set_phase(v1::Table::PHASE_OVER);
}

void BeginTurn(v1::Table& table, int number, const Position& position, int64_t now) {
  TableBoard& board = *table.mutable_boards(number);
  board.set_since(now);
  board.set_to_move(ToMessage(position.board().side));
  if (const std::optional<Outcome> outcome = position.Ending()) {
    EndGame(table, number, NameOf(outcome->reason), outcome->white_points);
  } else if (board.game().turns() == kMaxTableTurns) {
    EndGame(table, number, kLengthLimit, kDrawPoints);
  }
}

void BeginPlay(v1::Table& table, int64_t now) {
  table.set_phase(v1::Table::PHASE_PLAYING);
  for (const int number : {0, 1}) {
    TableBoard& board = *table.mutable_boards(number);
    board.mutable_milliseconds()->Resize(2, table.settings().clock().milliseconds());
    board.chosen() ? BeginTurn(table, number, PositionOn(board), now)
                   : EndGame(table, number, kNoChoice, kFullPoints);
  }
}

absl::Status Propose(v1::Table& table, int seat, const std::string& fen, int64_t now) {
  TableBoard& board = *table.mutable_boards(seat);
  if (board.proposed()) return absl::FailedPreconditionError("your proposal is already sealed");
  TABIYA_ASSIGN_OR_RETURN(const Position given, Position::FromFen(RuleSet(), fen));
  TABIYA_ASSIGN_OR_RETURN(const Position proposal,
                          Policy::Named(table.settings().policy())->Admit(given));
  board.set_proposed(true);
  board.set_fen(proposal.Fen());
  if (!table.boards(1 - seat).proposed()) return absl::OkStatus();
  table.set_phase(v1::Table::PHASE_CHOOSING);
  table.set_choosing_ends(now + table.settings().choosing_milliseconds());
  return absl::OkStatus();
}

absl::Status Choose(v1::Table& table, int seat, v1::Colour colour, int64_t now) {
  TableBoard& board = *table.mutable_boards(1 - seat);
  if (colour != v1::COLOUR_WHITE && colour != v1::COLOUR_BLACK)
    return Invalid("choose White or Black");
  if (table.phase() != v1::Table::PHASE_CHOOSING || board.chosen() ||
      (now > table.choosing_ends() && !IsEngine(table, seat)))
    return absl::FailedPreconditionError("it is not the time to choose");
  board.set_chosen(true);
  board.set_chooser_takes(colour);
  if (table.boards(seat).chosen()) BeginPlay(table, now);
  return absl::OkStatus();
}

absl::Status Move(v1::Table& table, int number, const std::string& text, int64_t now) {
  TableBoard& board = *table.mutable_boards(number);
  Position position = PositionOn(board);
  TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
  if (const v1::Clock& control = table.settings().clock();
      HasClock(table, number, board.to_move())) {
    const Color side = position.board().side;
    Clock clock({Milliseconds(board.milliseconds(side)),
                 Milliseconds(control.increment_milliseconds()),
                 Milliseconds(control.delay_milliseconds())});
    clock.Spend(Milliseconds(now - board.since()));
    clock.Press();
    board.set_milliseconds(side, clock.Reading().left.count());
  }
  if (board.offers_draw() != board.to_move()) board.clear_offers_draw();
  v1::GameResult& game = *board.mutable_game();
  absl::StrAppend(game.mutable_steps(), game.steps().empty() ? "" : " ", position.Text(step));
  game.set_turns(game.turns() + 1);
  position.Play(step);
  BeginTurn(table, number, position, now);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Table> NewTable(v1::TableSettings settings, uint64_t seed) {
  settings.DiscardUnknownFields();
  if (settings.seats_size() != 2 ||
      (settings.seats(0).engine_nodes() != 0 && settings.seats(1).engine_nodes() != 0))
    return Invalid("a table has two seats, and a person in at least one; tabiya proposals match "
                   "plays engines");
  for (const v1::TableSettings::Seat& seat : settings.seats()) {
    TABIYA_RETURN_IF_ERROR(CheckLimit("the length of a name", seat.name().size(), kLongestName));
    TABIYA_RETURN_IF_ERROR(
        CheckLimit("the engine's nodes", seat.engine_nodes(), kMaxOpponentNodes));
  }
  const v1::Clock& clock = settings.clock();
  if (clock.milliseconds() == 0 || settings.choosing_milliseconds() == 0 ||
      std::max({clock.milliseconds(), clock.increment_milliseconds(), clock.delay_milliseconds(),
                settings.choosing_milliseconds()}) > kLongestTime)
    return Invalid("a table needs a clock and a choosing time, each of at most a day");
  TABIYA_RETURN_IF_ERROR(Policy::Named(settings.policy()).status());
  v1::Table table;
  *table.mutable_settings() = std::move(settings);
  table.set_phase(v1::Table::PHASE_PROPOSING);
  table.set_seed(seed);
  for (int seat = 0; seat < 2; ++seat) {
    table.add_boards();
    table.add_totals(0);
    table.add_key_hashes();
  }
  return table;
}

void PassTime(v1::Table& table, int64_t now) {
  const auto may_think_on = [&](int seat) {
    return IsEngine(table, seat) && !table.boards(1 - seat).chosen();
  };
  if (table.phase() == v1::Table::PHASE_CHOOSING && now > table.choosing_ends() &&
      !may_think_on(0) && !may_think_on(1))
    BeginPlay(table, table.choosing_ends());
  for (const int number : {0, 1}) {
    TableBoard& board = *table.mutable_boards(number);
    if (!IsLive(board) || !HasClock(table, number, board.to_move())) continue;
    const Color side = ColorFrom(board.to_move());
    if (now - board.since() <= board.milliseconds(side)) continue;
    board.set_milliseconds(side, 0);
    EndGame(table, number, kTimeForfeit, PointsAtFlagFall(PositionOn(board), side));
  }
}

absl::Status Apply(v1::Table& table, int seat, const v1::TableAction& action, int64_t now) {
  if (action.has_propose()) return Propose(table, seat, action.propose(), now);
  if (action.has_choose()) return Choose(table, seat, action.choose(), now);
  if (action.board() > 1 || !(action.has_step() || action.resign() || action.draw()))
    return Invalid("name a board, 0 or 1, and an action");
  const auto number = static_cast<int>(action.board());
  TableBoard& board = *table.mutable_boards(number);
  const v1::Colour own = ColourOf(table, number, seat);
  if (!IsLive(board)) return absl::FailedPreconditionError("that game is not in play");
  if (action.steps_seen() != board.game().turns())
    return absl::FailedPreconditionError("that game has moved on");
  if (action.has_step())
    return board.to_move() == own ? Move(table, number, action.step(), now)
                                  : absl::FailedPreconditionError("it is not your move");
  if (action.resign()) {
    EndGame(table, number, "resignation", own == v1::COLOUR_WHITE ? 0 : kFullPoints);
  } else if (board.offers_draw() == v1::COLOUR_UNSPECIFIED || board.offers_draw() == own) {
    board.set_offers_draw(own);
  } else {
    EndGame(table, number, "agreement", kDrawPoints);
  }
  return absl::OkStatus();
}

v1::Table SeenFrom(v1::Table table, int seat) {
  table.set_seat(seat);
  table.clear_seed();
  table.clear_key_hashes();
  if (table.phase() == v1::Table::PHASE_PROPOSING) table.mutable_boards(1 - seat)->clear_fen();
  if (table.phase() == v1::Table::PHASE_CHOOSING) table.mutable_boards(seat)->clear_chooser_takes();
  return table;
}

v1::Colour ColourOf(const v1::Table& table, int board, int seat) {
  const bool chooser_is_white = table.boards(board).chooser_takes() == v1::COLOUR_WHITE;
  return chooser_is_white == (seat != board) ? v1::COLOUR_WHITE : v1::COLOUR_BLACK;
}

}  // namespace tabiya
