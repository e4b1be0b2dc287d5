#include "features/proposals/output/matches.h"

#include <iostream>

#include "base/status.h"
#include "engine/notation/epd.h"
#include "engine/play/game.h"
#include "proto/enums.h"
#include "report/estimates.h"
#include "report/game_pgn.h"
#include "report/rows.h"
#include "report/searches.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

using MatchBoard = v1::ProposalMatch::Board;

constexpr std::array kSeats = {"first", "second"};
constexpr size_t kWidestProposal = 32;

double ProposersScore(const MatchBoard& board) {
  return board.proposer_points() / double{kFullPoints};
}

// A row for each board, in every format but PGN.
class MatchPrinter : public RecordPrinter {
 public:
  MatchPrinter(v1::Run run, const std::string& format)
      : run_(std::move(run)),
        format_(format),
        writer_(format, ColumnsOf(ObjectOf({}, {}, 0), {"id"})) {}

  absl::Status Print(const v1::ExportResponse& records) override {
    for (const v1::ProposalMatch& match : records.proposal_matches()) {
      for (int seat = 0; seat < std::min(match.boards_size(), 2); ++seat) {
        const MatchBoard& board = match.boards(seat);
        if (format_ == "json" || format_ == "csv") writer_.Write(ObjectOf(match, board, seat));
        if (format_ == "table") table_.Add(RowOf(match, seat));
        if (format_ == "epd")
          std::cout << Printable(FormatEpd({board.fen(), {{"id", QuoteText(board.id())}}})) << '\n';
        if (format_ == "pgn") TABIYA_RETURN_IF_ERROR(PrintPgn(match, seat));
      }
    }
    return absl::OkStatus();
  }

  void Finish() override {
    if (format_ == "table") table_.Flush();
  }

 private:
  static std::string ReasonOf(const MatchBoard& board) {
    return board.has_game() ? board.game().reason() : kNoChoice;
  }
  static std::string TotalsOf(const v1::ProposalMatch& match) {
    return absl::StrCat(match.first_total(), "-", match.second_total());
  }
  static std::string WinnerOf(const v1::ProposalMatch& match) {
    return match.first_score() == 0.5 ? "tie" : kSeats[match.first_score() > 0.5 ? 0 : 1];
  }

  static std::vector<std::string> RowOf(const v1::ProposalMatch& match, int seat) {
    const MatchBoard& board = match.boards(seat);
    return {absl::StrCat(match.number()),
            kSeats.at(seat),
            Clipped(board.id().empty() ? board.fen() : board.id(), kWidestProposal),
            WordFor(board.chooser_takes()),
            absl::StrCat(ProposersScore(board)),
            ReasonOf(board),
            seat == 0 ? "" : TotalsOf(match),
            seat == 0 ? "" : WinnerOf(match)};
  }

  Object ObjectOf(const v1::ProposalMatch& match, const MatchBoard& board, int seat) const {
    return {{"match", match.number()},
            {"proposer", kSeats.at(seat)},
            {"id", NullIfEmpty(board.id())},
            {"fen", board.fen()},
            {"chooser_takes", If(board.has_game(), WordFor(board.chooser_takes()))},
            {"proposer_score", ProposersScore(board)},
            {"reason", ReasonOf(board)},
            {"steps", StepArray(board.game().steps())},
            {"seed", board.seed()},
            {"proposer_budget", BudgetOf(board.proposer())},
            {"chooser_budget", BudgetOf(board.chooser())},
            {"first_total", match.first_total()},
            {"second_total", match.second_total()},
            {"first_bid", If(match.first_bid() != 0, match.first_bid())},
            {"second_bid", If(match.second_bid() != 0, match.second_bid())},
            {"first_score", match.first_score()},
            {"engine", run_.spec().engine()}};
  }

  // On a board that nobody chose a colour for, the proposer is given White.
  absl::Status PrintPgn(const v1::ProposalMatch& match, int seat) const {
    const MatchBoard& board = match.boards(seat);
    const v1::ProposalMatches& spec = run_.spec().proposal_matches();
    const auto name = [&](int of, const v1::Player& budget) {
      return absl::StrCat(kSeats.at(of), ", ",
                          WordFor((of == 0 ? spec.first() : spec.second()).strategy()), ", ",
                          BudgetOf(budget));
    };
    std::array names = {name(seat, board.proposer()), name(1 - seat, board.chooser())};
    const bool proposer_is_white = board.chooser_takes() != v1::COLOUR_WHITE;
    if (!proposer_is_white) std::swap(names[0], names[1]);
    // In the order of White and Black.
    const auto both = [&](auto first, auto second) {
      return proposer_is_white == (seat == 0) ? absl::StrCat(first, "-", second)
                                              : absl::StrCat(second, "-", first);
    };
    std::vector<std::pair<std::string, std::string>> tags = {
        {"Event", "Tabiya Proposal Chess"},
        {"Round", absl::StrCat(match.number(), ".", seat + 1)},
        {"White", names[kWhite]},
        {"Black", names[kBlack]},
        {"Board", absl::StrCat(seat + 1)},
        {"Proposer", proposer_is_white ? "White" : "Black"},
        {"Opening", board.id()},
        {"Engine", run_.spec().engine()},
        {"Bids", spec.armageddon() ? both(match.first_bid(), match.second_bid()) : ""},
        {"MatchScore", both(match.first_total(), match.second_total())},
        {"MatchWinner", WinnerOf(match)}};
    TABIYA_ASSIGN_OR_RETURN(const Position end,
                            Position::FromSteps(RuleSet(), board.fen(), board.game().steps()));
    if (board.has_game()) {
      PrintGamePgn(end, board.game(), board.seed(), std::move(tags));
    } else {
      tags.insert(tags.end(), {{"Termination", Termination(kNoChoice)}, {"Reason", kNoChoice}});
      std::cout << FormatPgn(end, {.tags = std::move(tags), .result = PgnResult(kFullPoints)});
    }
    return absl::OkStatus();
  }

  v1::Run run_;
  std::string format_;
  ObjectWriter writer_;
  TextTable table_{{{"match", true},
                    {"proposer"},
                    {"position"},
                    {"chooser takes"},
                    {"proposer gets", true},
                    {"ending"},
                    {"totals"},
                    {"winner"}}};
};

std::string Described(const v1::Proposer& player) {
  v1::Player budget;
  budget.set_nodes(player.nodes());
  if (player.has_clock()) *budget.mutable_clock() = player.clock();
  return absl::StrCat(WordFor(player.strategy()), " at ", BudgetOf(budget), "; looks with ",
                      Grouped(static_cast<int64_t>(player.look_nodes())), ", prepares with ",
                      Grouped(static_cast<int64_t>(player.preparation_nodes())));
}

void PrintStanding(const v1::Run& run, const v1::ProposalMatchSummary& summary,
                   const std::string& format) {
  const v1::ProposalMatches& spec = run.spec().proposal_matches();
  if (format != "table") {
    return PrintObject(format,
                       {{"run", run.run()},
                        {"matches", summary.score().samples()},
                        {"score", Rounded(summary.score().value())},
                        {"interval", IntervalObject(summary.score())},
                        {"wins", summary.wins()},
                        {"ties", summary.ties()},
                        {"losses", summary.losses()},
                        {"first_board", Rounded(summary.first_board().value())},
                        {"first_board_interval", IntervalObject(summary.first_board())},
                        {"second_board", Rounded(summary.second_board().value())},
                        {"second_board_interval", IntervalObject(summary.second_board())},
                        {"first_forfeits", summary.first_forfeits()},
                        {"second_forfeits", summary.second_forfeits()},
                        {"first", Described(spec.first())},
                        {"second", Described(spec.second())},
                        {"engine", run.spec().engine()},
                        {"reproducible", !spec.first().has_clock() && !spec.second().has_clock()},
                        {"seed", spec.seed()}});
  }

  PrintLabelled("First", Described(spec.first()));
  PrintLabelled("Second", Described(spec.second()));
  PrintLabelled("Matches",
                absl::StrFormat("%s: the first won %s, tied %s and lost %s",
                                Grouped(summary.score().samples()), Grouped(summary.wins()),
                                Grouped(summary.ties()), Grouped(summary.losses())));
  PrintLabelled("Score", PercentText(summary.score()));
  PrintLabelled("Boards",
                "on its own proposal the first scored " + PercentText(summary.first_board()));
  PrintLabelled("", "and the second " + PercentText(summary.second_board()));
  if (summary.first_forfeits() + summary.second_forfeits() > 0) {
    PrintLabelled(
        "Forfeits",
        absl::StrFormat("the first did not choose %s times, and the second %s",
                        Grouped(summary.first_forfeits()), Grouped(summary.second_forfeits())));
  }
  std::cout << "\nIntervals are 95%. By " << run.spec().engine() << ".\n";
}

}  // namespace

std::string DescribeProposalMatches(const v1::RunSpec& spec) {
  const v1::ProposalMatches& matches = spec.proposal_matches();
  return absl::StrCat(WordFor(matches.first().strategy()), " against ",
                      WordFor(matches.second().strategy()), ", seed ", matches.seed());
}

absl::Status PrintProposalMatches(const Client& client, const v1::Run& run,
                                  const std::string& format) {
  MatchPrinter printer(run, format);
  return client.Print(run.run(), printer);
}

absl::Status PrintProposalMatchSummary(const Client& client, const v1::Run& run,
                                       const std::string& format) {
  TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));
  PrintStanding(run, summary.proposal_matches(), format);
  return absl::OkStatus();
}

}  // namespace tabiya
