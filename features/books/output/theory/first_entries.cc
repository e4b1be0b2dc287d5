// What a book says of the first entries.
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/notation/diagram.h"
#include "engine/notation/san.h"
#include "features/books/output/books.h"
#include "features/books/output/theory/values.h"
#include "features/books/theory/evidence.h"
#include "features/books/theory/traits.h"
#include "report/svg.h"
#include "report/text.h"

namespace tabiya::theory {
namespace {

constexpr size_t kEntriesSummed = 3;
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

absl::StatusOr<Object> EntryRow(Position position, const Ranked& entry, const v1::BookPage& after) {
  position.Play(entry.line[0]);
  TABIYA_ASSIGN_OR_RETURN(const auto answers, RankedAt(after, position));
  return Object{{"entry", entry.san},
                {"value", ValueText(entry.step->line())},
                {"positions", entry.step->in_book() ? Grouped(entry.step->positions()) : ""},
                {"games", entry.step->has_games() ? GamesText(entry.step->games()) : ""},
                {"answer", answers.empty() ? "" : answers[0].san},
                {"answers", Listed(answers, kAnswersListed)}};
}

Object MapOfEntries(std::span<const Ranked> entries) {
  Object map = {{"columns", kFilePairs}};
  const double best = entries.front().step->line().white_score();
  const double worst = entries.back().step->line().white_score();
  for (PieceType type : std::span(kTypesByRank).first(kTypeCount - 1)) {
    Object& row = map["rows"].emplace_back(Object{{"label", WordFor(type)}});
    for (int pair = 0; pair < std::ssize(kFilePairs); ++pair) {
      const auto entry = std::ranges::find_if(entries, [&](const Ranked& each) {
        return each.line[0].piece() == type && PairOf(FileOf(each.line[0].from())) == pair;
      });
      if (entry == entries.end()) {
        row["cells"].push_back({{"text", "-"}, {"heat", 0}});
        continue;
      }
      const v1::Line& value = entry->step->line();
      const int push = std::max(RankOf(entry->line[0].to()) - 1, 0);
      const double heat = best > worst ? (value.white_score() - worst) / (best - worst) : 1;
      row["cells"].push_back(
          {{"text", absl::StrCat(ValueText(value), ", by ", push)}, {"heat", Rounded(heat)}});
    }
  }
  return map;
}

Object MainLine(const Position& start, const Ranked& entry) {
  const auto steps = std::span(entry.line).first(std::min(kStepsDrawn, entry.line.size()));
  Position end = start;
  for (Step step : steps) end.Play(step);
  return BoardValues(end, FormatSanLine(start, steps));
}

// The entries that cost the most games.
std::string Tempting(std::vector<Ranked> entries) {
  constexpr double kLeastLoss = 0.05;
  constexpr size_t kNamed = 4;
  const double best = entries.front().step->line().white_score();
  const auto loss = [&](const Ranked& entry) { return best - entry.step->line().white_score(); };
  std::erase_if(entries, [&](const Ranked& entry) { return loss(entry) < kLeastLoss; });
  std::ranges::stable_sort(entries, std::greater(),
                           [&](const Ranked& entry) { return loss(entry) * entry.step->share(); });
  return Listed(entries, kNamed);
}

// The range of nodes that each engine had.
class Budgets {
 public:
  void Add(const v1::BookSource& source) { by_engine_[source.engine()].insert(source.nodes()); }

  std::string Text() const {
    std::vector<std::string> texts;
    for (const auto& [engine, nodes] : by_engine_) {
      const auto least = static_cast<int64_t>(*nodes.begin());
      const auto most = static_cast<int64_t>(*nodes.rbegin());
      texts.push_back(absl::StrCat(least < most ? Grouped(least) + " to " : "", Grouped(most),
                                   " nodes of ", engine));
    }
    return absl::StrJoin(texts, " and ");
  }

 private:
  std::map<std::string, std::set<uint64_t>> by_engine_;
};

}  // namespace

Object BoardValues(const Position& position, const std::string& caption) {
  const std::vector<std::string> lines =
      absl::StrSplit(absl::StripTrailingAsciiWhitespace(Diagram(position)), '\n');
  return {{"steps", caption}, {"svg", report::BoardSvg(position.board())}, {"lines", lines}};
}

absl::StatusOr<Object> FirstEntryValues(std::span<const v1::BookPage> pages) {
  if (pages.empty() || pages[0].steps().empty() ||
      std::ssize(pages) != 1 + std::min(kEntriesListed, pages[0].steps_size()))
    return absl::InternalError("the theory lacks a page of its book");
  const v1::BookPage& page = pages[0];
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(page.book().rule_set()));
  TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(rule_set, ""));
  TABIYA_ASSIGN_OR_RETURN(const auto entries, RankedAt(page, start));
  Budgets searches;
  Budgets games;
  for (const v1::BookStep& step : page.steps()) {
    if (step.has_source()) searches.Add(step.source());
    if (step.has_games()) games.Add(step.games().source());
  }
  Object values = {{"name", page.book().book()},
                   {"best", Listed(entries, kEntriesSummed)},
                   {"tempting", Tempting(entries)},
                   {"positions", page.book().positions()},
                   {"in_book", std::ranges::count_if(page.steps(), &v1::BookStep::in_book)},
                   {"legal", start.Steps().size() / 2},
                   {"searches", searches.Text()},
                   {"game_budgets", games.Text()},
                   {"map", MapOfEntries(entries)}};
  std::vector<std::string> replies;
  for (size_t i = 0; i + 1 < pages.size(); ++i) {
    TABIYA_ASSIGN_OR_RETURN(values["entries"][i], EntryRow(start, entries[i], pages[i + 1]));
    if (i < kLinesDrawn) values["main_lines"].push_back(MainLine(start, entries[i]));
    if (const std::string answer = values["entries"][i]["answer"];
        i < kEntriesSummed && !answer.empty())
      replies.push_back(absl::StrCat(entries[i].san, " with ", answer));
  }
  values["replies"] = absl::StrJoin(replies, "; ");
  return values;
}

}  // namespace tabiya::theory
