#include "cli/theory/book_chapter.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/output/books.h"
#include "cli/output/text.h"
#include "cli/theory/traits.h"
#include "engine/notation/san.h"
#include "engine/status.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya::theory {
namespace {

constexpr size_t kEntriesListed = 10;
constexpr size_t kAnswersListed = 3;
constexpr size_t kLinesDrawn = 3;
constexpr size_t kStepsDrawn = 12;

struct Ranked {
  const v1::BookStep* step;
  std::vector<Step> line;
  std::string san;  // Of the first step.
};

absl::StatusOr<std::vector<Ranked>> RankedAt(const v1::BookPage& page, Position position) {
  std::vector<Ranked> ranked;
  for (const v1::BookStep& step : page.steps()) {
    TABIYA_ASSIGN_OR_RETURN(const auto line, ParseLine(position, step.line().steps()));
    ranked.push_back({&step, line, FormatSan(position, line.at(0))});
  }
  return ranked;
}

std::string Listed(std::span<const Ranked> ranked, size_t most) {
  return absl::StrJoin(ranked.first(std::min(most, ranked.size())), ", ",
                       [](std::string* out, const Ranked& each) {
                         absl::StrAppend(out, each.san, " (", ValueText(each.step->line()), ")");
                       });
}

absl::StatusOr<report::Table> TableOf(NamedBook& book, const Position& start,
                                      std::span<const Ranked> entries) {
  report::Table table{{"entry", "White", "positions", "White in games", "Black's best answers"}};
  for (const Ranked& entry : entries.first(std::min(kEntriesListed, entries.size()))) {
    Position after = start;
    after.Play(entry.line[0]);
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, book.Page(after.Fen()));
    TABIYA_ASSIGN_OR_RETURN(const auto answers, RankedAt(page, after));
    table.rows.push_back({entry.san, ValueText(entry.step->line()),
                          entry.step->in_book() ? Grouped(entry.step->positions()) : "outside",
                          entry.step->has_games() ? GamesText(entry.step->games()) : "none",
                          Listed(answers, kAnswersListed)});
  }
  return table;
}

report::HeatMap MapOfEntries(std::span<const Ranked> entries) {
  report::HeatMap map{
      "White's expected score after each piece's best first entry on each file, and by how much "
      "the pawn moves. A dash is an entry that the book has left out as worse.",
      {kFilePairs.begin(), kFilePairs.end()}};
  const double best = entries.front().step->line().white_score();
  const double worst = entries.back().step->line().white_score();
  for (PieceType type : std::span(kTypesByRank).first(kTypeCount - 1)) {
    report::HeatMap::Row& row = map.rows.emplace_back(WordFor(type));
    for (int pair = 0; pair < std::ssize(kFilePairs); ++pair) {
      const auto entry = std::ranges::find_if(entries, [&](const Ranked& each) {
        return each.line[0].piece() == type && PairOf(FileOf(each.line[0].from())) == pair;
      });
      if (entry == entries.end()) {
        row.cells.push_back({"-"});
        continue;
      }
      const v1::Line& value = entry->step->line();
      row.cells.push_back(
          {absl::StrCat(ValueText(value), ", by ", std::max(RankOf(entry->line[0].to()) - 1, 0)),
           best > worst ? (value.white_score() - worst) / (best - worst) : 1});
    }
  }
  return map;
}

report::Diagrams MainLines(const Position& start, std::span<const Ranked> entries) {
  report::Diagrams diagrams;
  for (const Ranked& entry : entries.first(std::min(kLinesDrawn, entries.size()))) {
    const auto steps = std::span(entry.line).first(std::min(kStepsDrawn, entry.line.size()));
    Position end = start;
    for (Step step : steps) end.Play(step);
    diagrams.captioned.emplace_back(end, FormatSanLine(start, steps));
  }
  return diagrams;
}

}  // namespace

absl::StatusOr<BookChapter> FirstEntries(NamedBook& book, const Position& start) {
  TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, book.Page(start.Fen()));
  TABIYA_ASSIGN_OR_RETURN(const auto entries, RankedAt(page, start));
  if (entries.empty()) return Invalid("the book does not have the start position of chessplus");
  std::set<std::string> searches;
  std::set<std::string> games;
  for (const v1::BookStep& step : page.steps()) {
    if (step.has_source()) searches.insert(SourceText(step.source()));
    if (step.has_games()) games.insert(SourceText(step.games().source()));
  }
  const auto in_book = std::ranges::count_if(page.steps(), &v1::BookStep::in_book);
  BookChapter chapter{absl::StrCat("The best first entries in ", page.book().book(),
                                   ", with White's expected score, are ", Listed(entries, 3), ".")};
  chapter.blocks.emplace_back(report::Paragraph{absl::StrCat(
      "The book has ", Grouped(page.book().positions()), " positions, and ", in_book, " of the ",
      start.Steps().size() / 2,
      " first entries; each also stands for its mirror image. N@g1,g4 enters a knight on g1 and "
      "pushes the pawn to g4. A percentage is White's expected score by minimax over searches at ",
      absl::StrJoin(searches, " and "),
      ". It has no interval, and entries within a point or two of each other may change places as "
      "the book grows.",
      games.empty() ? "" : " The games have each step at " + absl::StrJoin(games, " and ") + ".")});
  TABIYA_ASSIGN_OR_RETURN(chapter.blocks.emplace_back(), TableOf(book, start, entries));
  chapter.blocks.emplace_back(MapOfEntries(entries));
  chapter.blocks.emplace_back(report::Paragraph{"The main lines of the best entries:"});
  chapter.blocks.emplace_back(MainLines(start, entries));
  return chapter;
}

}  // namespace tabiya::theory
