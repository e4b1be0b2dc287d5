#include "features/tables/referee.h"

#include "base/status.h"
#include "engine/play/clock.h"
#include "engine/play/dice.h"
#include "engine/play/game.h"
#include "engine/rules/flag_fall.h"
#include "features/proposals/rules/policy.h"
#include "features/tables/settings.h"
#include "proto/enums.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using Milliseconds = std::chrono::milliseconds;
using TableBoard = v1::Table::Board;

constexpr size_t kMaxTableSteps = 2000;
constexpr uint32_t kHighestBid = 100;

bool IsLive(const TableBoard& board) { return board.to_move() != v1::COLOUR_UNSPECIFIED; }
bool HasEnded(const TableBoard& board) { return !board.game().reason().empty(); }

bool HasClock(const v1::Table& table, int board, v1::Colour colour) {
  return !IsEngine(table, SeatOf(table, board, colour));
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
    const double weight = seat == number || table.settings().chooser_weight() == 0
                              ? 1
                              : table.settings().chooser_weight();
    table.set_totals(seat, table.totals(seat) + weight * points / kFullPoints);
  }
  if (std::ranges::all_of(table.boards(), HasEnded)) table.set_phase(v1::Table::PHASE_OVER);
}

// Chance takes its steps at once.
void AwaitStep(v1::Table& table, int number, Position& position, int64_t now) {
  while (!position.Ending() && position.ToAct() == Actor::kChance) {
    Random dice(Combine(table.seed(), position.history().size()));
    position.Play(Roll(position, dice));
  }
  TableBoard& board = *table.mutable_boards(number);
  const Position start = position.Start();
  board.mutable_game()->set_steps(start.Text(position.history()));
  board.mutable_game()->set_turns(position.board().TurnIndex() - start.board().TurnIndex());
  board.set_since(now);
  board.set_to_move(position.ToAct() == Actor::kWhite ? v1::COLOUR_WHITE : v1::COLOUR_BLACK);
  if (const std::optional<Outcome> outcome = position.Ending()) {
    EndGame(table, number, NameOf(outcome->reason), outcome->white_points);
  } else if (position.history().size() >= kMaxTableSteps) {
    EndGame(table, number, kLengthLimit, kDrawPoints);
  }
}

// Those that have not begun, and need not wait.
void BeginGames(v1::Table& table, int64_t now) {
  for (int number = 0; number < table.boards_size() && table.phase() == v1::Table::PHASE_PLAYING;
       ++number) {
    const TableBoard& board = table.boards(number);
    if (!IsLive(board) && !HasEnded(board)) {
      Position position = PositionOn(table, number);
      AwaitStep(table, number, position, now);
    }
    if (table.settings().in_sequence() && !HasEnded(board)) return;
  }
}

void BeginPlay(v1::Table& table, int64_t now) {
  table.set_phase(v1::Table::PHASE_PLAYING);
  for (int number = 0; number < table.boards_size(); ++number) {
    TableBoard& board = *table.mutable_boards(number);
    for (const Color color : kColors)
      board.add_milliseconds(
          ClockOf(table, number, SeatOf(table, number, ToMessage(color))).milliseconds());
    if (!board.chosen()) EndGame(table, number, kNoChoice, kFullPoints);
  }
  BeginGames(table, now);
}

// A proposal may have been sealed beforehand, and then its player must still come.
void BeginIfReady(v1::Table& table, int64_t now) {
  const auto is_there = [&](int seat) {
    return IsEngine(table, seat) || !table.key_hashes(seat).empty();
  };
  if (!is_there(0) || !is_there(1)) return;
  if (table.phase() == v1::Table::PHASE_WAITING) return BeginPlay(table, now);
  if (table.phase() != v1::Table::PHASE_PROPOSING ||
      !std::ranges::all_of(table.boards(), &TableBoard::proposed))
    return;
  table.set_phase(v1::Table::PHASE_CHOOSING);
  table.set_choosing_ends(now + table.settings().choosing_milliseconds());
}

absl::Status Bid(v1::Table& table, int seat, uint32_t bid) {
  if (table.phase() != v1::Table::PHASE_BIDDING || table.bids(seat) != 0)
    return absl::FailedPreconditionError("it is not the time to bid");
  if (bid == 0 || bid > kHighestBid) return Invalid("a bid is from 1 to ", kHighestBid, " percent");
  table.set_bids(seat, bid);
  if (table.bids(1 - seat) == bid) {
    std::ranges::fill(*table.mutable_bids(), 0);
    table.set_tied_bids(table.tied_bids() + 1);
  } else if (table.bids(1 - seat) != 0) {
    table.set_phase(v1::Table::PHASE_PROPOSING);
  }
  return absl::OkStatus();
}

absl::Status Seal(v1::Table& table, int seat, const std::string& fen) {
  TABIYA_ASSIGN_OR_RETURN(const Position given, Position::FromFen(RuleSet(), fen));
  TABIYA_ASSIGN_OR_RETURN(const Position proposal,
                          Policy::Named(table.settings().policy())->Admit(given));
  table.mutable_boards(seat)->set_proposed(true);
  table.mutable_boards(seat)->set_fen(proposal.Fen());
  return absl::OkStatus();
}

absl::Status Propose(v1::Table& table, int seat, const std::string& fen) {
  if (IsSingleGame(table) || table.phase() == v1::Table::PHASE_BIDDING)
    return absl::FailedPreconditionError("it is not the time to propose");
  if (table.boards(seat).proposed())
    return absl::FailedPreconditionError("your proposal is already sealed");
  return Seal(table, seat, fen);
}

absl::Status Choose(v1::Table& table, int seat, v1::Colour colour, int64_t now) {
  if (colour != v1::COLOUR_WHITE && colour != v1::COLOUR_BLACK)
    return Invalid("choose White or Black");
  if (table.phase() != v1::Table::PHASE_CHOOSING || table.boards(1 - seat).chosen() ||
      (now > table.choosing_ends() && !IsEngine(table, seat)))
    return absl::FailedPreconditionError("it is not the time to choose");
  table.mutable_boards(1 - seat)->set_chosen(true);
  table.mutable_boards(1 - seat)->set_chooser_takes(colour);
  if (table.boards(seat).chosen()) BeginPlay(table, now);
  return absl::OkStatus();
}

// The increment comes once the other player is to act.
absl::Status Move(v1::Table& table, int number, Position& position, const std::string& text,
                  int64_t now) {
  TableBoard& board = *table.mutable_boards(number);
  TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
  const v1::Colour mover = board.to_move();
  const int64_t spent = board.spent() + now - board.since();
  const int64_t before = board.milliseconds(ColorFrom(mover)) + board.spent();
  if (board.offers_draw() != mover) board.clear_offers_draw();
  position.Play(step);
  AwaitStep(table, number, position, now);
  if (!HasClock(table, number, mover)) return absl::OkStatus();
  const v1::Clock control = ClockOf(table, number, SeatOf(table, number, mover));
  Clock clock({Milliseconds(before), Milliseconds(control.increment_milliseconds()),
               Milliseconds(control.delay_milliseconds())});
  clock.Spend(Milliseconds(spent));
  if (board.to_move() != mover) clock.Press();
  board.set_spent(board.to_move() == mover ? spent : 0);
  board.set_milliseconds(ColorFrom(mover), clock.Reading().left.count());
  return absl::OkStatus();
}

absl::Status ActOnBoard(v1::Table& table, int seat, const v1::TableAction& action, int64_t now) {
  if (std::cmp_greater_equal(action.board(), table.boards_size()) ||
      !(action.has_step() || action.resign() || action.draw()))
    return Invalid("name one of the table's boards, from 0, and an action");
  const auto number = static_cast<int>(action.board());
  TableBoard& board = *table.mutable_boards(number);
  const v1::Colour own = ColourOf(table, number, seat);
  if (!IsLive(board)) return absl::FailedPreconditionError("that game is not in play");
  Position position = PositionOn(table, number);
  if (!action.resign() && action.steps_seen() != position.history().size())
    return absl::FailedPreconditionError("that game has moved on");
  if (action.has_step())
    return board.to_move() == own ? Move(table, number, position, action.step(), now)
                                  : absl::FailedPreconditionError("it is not your move");
  if (action.resign()) {
    EndGame(table, number, "resignation",
            own == v1::COLOUR_WHITE ? kFullPoints - position.WinPoints() : position.WinPoints());
  } else if (board.offers_draw() == v1::COLOUR_UNSPECIFIED || board.offers_draw() == own) {
    board.set_offers_draw(own);
  } else {
    EndGame(table, number, "agreement", kDrawPoints);
  }
  return absl::OkStatus();
}

absl::Status LayOutGame(v1::Table& table) {
  v1::TableSettings& settings = *table.mutable_settings();
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(settings.rule_set()));
  // The players must not be able to work out the seed, which rolls the dice.
  constexpr uint64_t kFewSeeds = 1 << 20;
  const uint64_t lot = Mix(table.seed()) % kFewSeeds;
  TABIYA_ASSIGN_OR_RETURN(
      const Position start,
      Position::FromFen(
          rule_set, settings.fen().empty() ? DrawnStart(rule_set.name(), lot) : settings.fen()));
  settings.set_rule_set(rule_set.name());
  settings.clear_fen();
  const bool first_is_white = settings.first_takes() == v1::COLOUR_UNSPECIFIED
                                  ? lot % 2 == 0
                                  : settings.first_takes() == v1::COLOUR_WHITE;
  TableBoard& board = *table.add_boards();
  board.set_fen(start.Fen());
  board.set_chosen(true);
  board.set_chooser_takes(first_is_white ? v1::COLOUR_BLACK : v1::COLOUR_WHITE);
  table.set_phase(v1::Table::PHASE_WAITING);
  return absl::OkStatus();
}

absl::Status LayOutMatch(v1::Table& table) {
  const bool armageddon = table.settings().armageddon();
  table.set_phase(armageddon ? v1::Table::PHASE_BIDDING : v1::Table::PHASE_PROPOSING);
  for (const int seat : {0, 1}) {
    table.add_boards();
    if (armageddon) table.add_bids(0);
    const std::string fen =
        std::exchange(*table.mutable_settings()->mutable_seats(seat)->mutable_proposal(), "");
    if (!fen.empty()) TABIYA_RETURN_IF_ERROR(Seal(table, seat, fen));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::Table> NewTable(v1::TableSettings settings, uint64_t seed) {
  settings.DiscardUnknownFields();
  TABIYA_RETURN_IF_ERROR(CheckSettings(settings));
  v1::Table table;
  *table.mutable_settings() = std::move(settings);
  table.set_seed(seed);
  for (int seat = 0; seat < 2; ++seat) {
    table.add_totals(0);
    table.add_key_hashes();
  }
  TABIYA_RETURN_IF_ERROR(IsSingleGame(table) ? LayOutGame(table) : LayOutMatch(table));
  return table;
}

absl::Status TakeSeat(v1::Table& table, int seat, const std::string& key_hash, int64_t now) {
  if (table.key_hashes(seat).empty()) table.set_key_hashes(seat, key_hash);
  if (table.key_hashes(seat) != key_hash)
    return absl::FailedPreconditionError("somebody else has already taken this seat");
  BeginIfReady(table, now);
  return absl::OkStatus();
}

void ExcuseTime(v1::Table& table, int64_t since, int64_t now) {
  const int64_t gap = now - since;
  if (gap <= 0) return;
  if (table.phase() == v1::Table::PHASE_CHOOSING)
    table.set_choosing_ends(
        std::min(table.choosing_ends() + gap, now + table.settings().choosing_milliseconds()));
  for (TableBoard& board : *table.mutable_boards()) {
    if (IsLive(board)) board.set_since(std::min(board.since() + gap, now));
  }
}

void PassTime(v1::Table& table, int64_t now) {
  const auto may_think_on = [&](int seat) {
    return IsEngine(table, seat) && !table.boards(1 - seat).chosen();
  };
  if (table.phase() == v1::Table::PHASE_CHOOSING && now > table.choosing_ends() &&
      !may_think_on(0) && !may_think_on(1))
    BeginPlay(table, table.choosing_ends());
  for (int number = 0; number < table.boards_size(); ++number) {
    TableBoard& board = *table.mutable_boards(number);
    if (!IsLive(board) || !HasClock(table, number, board.to_move())) continue;
    const Color side = ColorFrom(board.to_move());
    const int64_t falls = board.since() + board.milliseconds(side);
    if (now <= falls) continue;
    board.set_milliseconds(side, 0);
    EndGame(table, number, kTimeForfeit, PointsAtFlagFall(PositionOn(table, number), side));
    BeginGames(table, falls);
  }
}

absl::Status Apply(v1::Table& table, int seat, const v1::TableAction& action, int64_t now) {
  TABIYA_RETURN_IF_ERROR(action.has_bid()       ? Bid(table, seat, action.bid())
                         : action.has_propose() ? Propose(table, seat, action.propose())
                         : action.has_choose()  ? Choose(table, seat, action.choose(), now)
                                                : ActOnBoard(table, seat, action, now));
  BeginIfReady(table, now);
  BeginGames(table, now);
  return absl::OkStatus();
}

}  // namespace tabiya
