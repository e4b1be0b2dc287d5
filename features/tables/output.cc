#include "features/tables/output.h"

#include <sstream>

#include "absl/strings/str_cat.h"
#include "engine/notation/pgn_writer.h"
#include "features/tables/seats.h"
#include "proto/enums.h"
#include "report/game_pgn.h"
#include "report/rows.h"

namespace tabiya {
namespace {

std::string NameIn(const v1::Table& table, int seat) {
  const std::string& name = table.settings().seats(seat).name();
  return name.empty() ? absl::StrCat("Seat ", seat + 1) : name;
}

std::string ResultOn(const v1::Table::Board& board) {
  return board.game().reason().empty() ? "*"
                                       : PgnResult(static_cast<int>(board.game().white_points()));
}

// Empty until the match is over.
std::string WinnerAt(const v1::Table& table) {
  if (table.phase() != v1::Table::PHASE_OVER) return "";
  const double score = FirstScore(table);
  return score == 0.5 ? "tie" : NameIn(table, score > 0.5 ? 0 : 1);
}

// PGN has no form for a delay.
std::string ControlText(const v1::Clock& clock) {
  if (clock.delay_milliseconds() > 0) return "";
  return absl::StrCat(clock.milliseconds() / 1000.0, "+", clock.increment_milliseconds() / 1000.0);
}

Object BoardRow(const DatedTable& dated, int number) {
  const v1::Table& table = dated.table;
  const v1::Table::Board& board = table.boards(number);
  const bool begun = IsInPlayOrOver(table);
  const int white = SeatOf(table, number, v1::COLOUR_WHITE);
  const bool ended = !board.game().reason().empty();
  return {{"match", table.table()},
          {"date", dated.date},
          {"round", table.settings().round()},
          {"board", number + 1},
          {"proposer", NameIn(table, number)},
          {"chooser", NameIn(table, 1 - number)},
          {"white", If(begun, NameIn(table, white))},
          {"black", If(begun, NameIn(table, 1 - white))},
          {"white_score", If(ended, board.game().white_points() / double{kFullPoints})},
          {"reason", board.game().reason()},
          {"proposer_total", table.totals(number)},
          {"chooser_total", table.totals(1 - number)},
          {"winner", WinnerAt(table)},
          {"fen", board.fen()}};
}

}  // namespace

std::string PgnOf(const DatedTable& dated, const std::string& event) {
  const v1::Table& table = dated.table;
  std::string pgn;
  for (int number = 0; number < table.boards_size() && IsInPlayOrOver(table); ++number) {
    const v1::Table::Board& board = table.boards(number);
    const int white = SeatOf(table, number, v1::COLOUR_WHITE);
    const int black = 1 - white;
    const std::string& round = table.settings().round();
    const std::string& reason = board.game().reason();
    const std::string control = ControlText(ClockOf(table, number, white));
    const bool even = control == ControlText(ClockOf(table, number, black)) &&
                      !IsEngine(table, 0) && !IsEngine(table, 1);
    PgnTags tags = {
        {"Event", !event.empty()        ? event
                  : IsSingleGame(table) ? "Casual game"
                                        : "Proposal Chess"},
        {"Site", "Tabiya"},
        {"Date", dated.date},
        {"Round",
         IsSingleGame(table)
             ? "-"
             : absl::StrCat(round.empty() ? absl::StrCat(table.table()) : round, ".", number + 1)},
        {"White", NameIn(table, white)},
        {"Black", NameIn(table, black)},
        {"TimeControl", even ? control : ""},
        {"Termination", reason.empty() ? "" : Termination(reason)},
        {"Reason", reason},
        {"WhiteScore",
         reason.empty() ? "" : absl::StrCat(board.game().white_points() / double{kFullPoints})}};
    if (!IsSingleGame(table)) {
      tags.insert(
          tags.end(),
          {{"Board", absl::StrCat(number + 1)},
           {"Proposer", white == number ? "White" : "Black"},
           {"Bids",
            table.bids().empty() ? "" : absl::StrCat(table.bids(white), "-", table.bids(black))},
           {"MatchScore", absl::StrCat(table.totals(white), "-", table.totals(black))},
           {"MatchWinner", WinnerAt(table)}});
    }
    const Position end = PositionOn(table, number);
    pgn += FormatPgn(
        end.Start(),
        {.tags = std::move(tags), .result = ResultOn(board), .line = {.steps = end.history()}});
  }
  return pgn;
}

std::string CsvOf(std::span<const DatedTable> tables) {
  std::ostringstream csv;
  std::optional<ObjectWriter> writer;
  for (const DatedTable& dated : tables) {
    for (int number = 0; number < dated.table.boards_size(); ++number) {
      const Object row = BoardRow(dated, number);
      if (!writer)
        writer.emplace("csv",
                       ColumnsOf(row, {"round", "proposer", "chooser", "white", "black", "winner"}),
                       csv);
      writer->Write(row);
    }
  }
  return csv.str();
}

}  // namespace tabiya
