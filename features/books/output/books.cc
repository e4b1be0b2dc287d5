#include "features/books/output/books.h"

#include <iostream>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/notation/diagram.h"
#include "engine/notation/san.h"
#include "features/books/service/page.h"
#include "report/estimates.h"
#include "report/outcome.h"
#include "report/rows.h"
#include "report/searches.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

constexpr size_t kMainLineSteps = 8;

std::vector<ObjectWriter::Column> WithValueColumns(std::vector<ObjectWriter::Column> columns) {
  for (const char* key :
       {"white_score", "cp", "mate", "nodes", "engine", "positions", "games", "games_score",
        "interval", "draw_rate", "distinct_games", "game_nodes", "game_engine", "pv"})
    columns.push_back({key, std::string(key).ends_with("engine")});
  return columns;
}

void AddValue(const v1::Line& line, Object& object) {
  object["white_score"] = If(line.score_case() != v1::Line::SCORE_NOT_SET, line.white_score());
  object["cp"] = If(line.has_cp(), line.cp());
  object["mate"] = If(line.has_mate(), line.mate());
}

// A value that the rules give has no engine and no nodes.
void AddSource(const std::string& engine, uint64_t nodes, Object& object) {
  object["nodes"] = nodes;
  object["engine"] = NullIfEmpty(engine);
}

void AddGames(const v1::BookGames& games, Object& object) {
  const v1::Estimate& score = games.white_score();
  object["games"] = score.samples();
  if (score.samples() == 0) return;
  object["games_score"] = Rounded(score.value());
  object["interval"] = IntervalObject(score);
  object["draw_rate"] =
      Rounded(static_cast<double>(games.draws()) / static_cast<double>(score.samples()));
  object["distinct_games"] = games.distinct_games();
  object["game_nodes"] = games.source().nodes();
  object["game_engine"] = games.source().engine();
}

absl::StatusOr<Object> StepObject(const v1::BookStep& step, Position position) {
  const Object pv = StepArray(step.line().steps());
  TABIYA_ASSIGN_OR_RETURN(const Step first, position.Find(pv.at(0).get<std::string>()));
  Object object = {{"step", pv[0]},
                   {"san", FormatSan(position, first)},
                   {"image", NullIfEmpty(step.image())},
                   {"in_book", step.in_book()}};
  AddValue(step.line(), object);
  AddSource(step.source().engine(), step.source().nodes(), object);
  object["positions"] = step.positions();
  AddGames(step.games(), object);
  object["pv"] = pv;
  object["share"] = Rounded(step.share());
  return object;
}

absl::Status PrintObjects(const v1::BookPage& page, const Position& position,
                          const std::string& format) {
  Object object = {{"book", page.book().book()},
                   {"rule_set", page.book().rule_set()},
                   {"fen", page.fen()},
                   {"in_book", page.has_value()}};
  AddValue(page.value(), object);
  object["positions"] = page.positions();
  AddGames(page.games(), object);
  Object& steps = object["steps"] = Object::array();
  for (const v1::BookStep& step : page.steps()) {
    TABIYA_ASSIGN_OR_RETURN(steps.emplace_back(), StepObject(step, position));
  }
  auto columns = WithValueColumns({{"step"}, {"san"}, {"image"}, {"in_book"}});
  columns.push_back({"share"});
  const ObjectWriter writer(format, std::move(columns));
  for (const Object& row : format == "csv" ? steps : Object::array({object})) writer.Write(row);
  return absl::OkStatus();
}

// Numbers the sources in the order in which they are met.
class Footnotes {
 public:
  std::string Mark(const std::string& text) {
    if (std::ranges::count(texts_, text) == 0) texts_.push_back(text);
    return absl::StrCat("[", std::ranges::find(texts_, text) - texts_.begin() + 1, "]");
  }
  std::string MarkedGames(const v1::BookGames& games) {
    if (!games.has_source()) return "";
    return GamesText(games) + " " + Mark("self-play, each step at " + SourceText(games.source()));
  }
  void Print() const {
    for (size_t i = 0; i < texts_.size(); ++i)
      std::cout << '[' << i + 1 << "] " << texts_[i] << '\n';
  }

 private:
  std::vector<std::string> texts_;
};

absl::Status PrintSteps(const v1::BookPage& page, Position position, Footnotes& notes) {
  TextTable table({{"step"},
                   {"share", true},
                   {"White", true},
                   {"pawns", true},
                   {"by"},
                   {"games"},
                   {"positions", true},
                   {"main line"}});
  for (const v1::BookStep& step : page.steps()) {
    TABIYA_ASSIGN_OR_RETURN(const auto steps, ParseLine(position, step.line().steps()));
    TABIYA_ASSIGN_OR_RETURN(const std::string line, SanOf(position, step.line(), kMainLineSteps));
    table.Add({FormatSan(position, steps.at(0)), Percent(step.share()), ValueText(step.line()),
               ScoreText(step.line()),
               notes.Mark(step.has_source() ? "a search at " + SourceText(step.source())
                                            : "the rules: the line ends or repeats"),
               notes.MarkedGames(step.games()),
               step.in_book() ? Grouped(step.positions()) : "outside", line});
  }
  table.Flush();
  std::cout << '\n';
  if (std::ranges::any_of(page.steps(), [](const auto& step) { return !step.image().empty(); }))
    std::cout << "The position is symmetric, so each step also stands for its mirror image.\n";
  return absl::OkStatus();
}

Object OutsideObject(book::Graph& graph, const book::Node& node, const Position& position) {
  if (!node.outside || node.IsOver()) return nullptr;
  Object object = {{"step", node.outside->FirstStep()}};
  AddValue(ValueOf(graph, node, position, nullptr).value(), object);
  const book::Source& source = graph.header().sources.at(node.outside->source);
  AddSource(source.engine, source.nodes, object);
  object["pv"] = StepArray(node.outside->line);
  return object;
}

Object BookObject(const v1::BookInfo& book) {
  Object object = {
      {"book", book.book()}, {"rule_set", book.rule_set()}, {"positions", book.positions()}};
  AddValue(book.value(), object);
  object.update({{"fen", book.fen()},
                 {"sources", SourceTexts(book)},
                 {"owner", book.owner()},
                 {"published", book.published()}});
  return object;
}

}  // namespace

std::string SourceText(const v1::BookSource& source) {
  return Grouped(static_cast<int64_t>(source.nodes())) + " nodes of " + source.engine();
}

std::vector<std::string> SourceTexts(const v1::BookInfo& book) {
  std::vector<std::string> texts;
  for (const v1::BookSource& source : book.sources()) texts.push_back(SourceText(source));
  return texts;
}

std::string ValueText(const v1::Line& line) { return Percent(line.white_score()); }

std::string GamesText(const v1::BookGames& games) {
  const v1::Estimate& score = games.white_score();
  return absl::StrFormat("%.0f%% (%.0f%% to %.0f%%) of %s%s", 100 * score.value(),
                         100 * score.low(), 100 * score.high(), Grouped(score.samples()),
                         games.distinct_games() < score.samples()
                             ? absl::StrCat(", ", Grouped(games.distinct_games()), " distinct")
                             : "");
}

void PrintBooks(const std::vector<v1::BookInfo>& books, const std::string& format) {
  if (format != "table") {
    const ObjectWriter writer(format, ColumnsOf(BookObject({}), {"book", "owner"}));
    for (const v1::BookInfo& book : books) writer.Write(BookObject(book));
    return;
  }
  TextTable table({{"book"}, {"rules"}, {"positions", true}, {"White", true}, {"made with"}});
  for (const v1::BookInfo& book : books) {
    table.Add({book.book(), book.rule_set(), Grouped(book.positions()),
               book.has_value() ? ValueText(book.value()) : "",
               absl::StrJoin(SourceTexts(book), "; ") +
                   (book.published() ? "; published by " + book.owner() : "")});
  }
  table.Flush();
}

absl::Status PrintBookPage(const v1::BookPage& page, const Position& position,
                           const std::string& format) {
  if (format != "table") return PrintObjects(page, position, format);
  std::cout << Diagram(position);
  if (!position.history().empty())
    std::cout << "After " << FormatSanLine(position.Start(), position.history()) << '\n';
  std::cout << "FEN: " << position.Fen() << "\n\n";
  if (!page.has_value()) {
    std::cout << "The book does not have this position. tabiya book grow --moves adds a line.\n";
    return absl::OkStatus();
  }
  if (page.steps().empty()) {
    std::cout << "The game is over: " << OutcomeText(position.Ending().value()) << '\n';
    return absl::OkStatus();
  }
  Footnotes notes;
  std::cout << "White's expected score is " << ValueText(page.value()) << ", from "
            << Grouped(page.positions()) << " of the book's " << Grouped(page.book().positions())
            << " positions.\n";
  if (page.has_games()) std::cout << "In games it was " << notes.MarkedGames(page.games()) << ".\n";
  std::cout << '\n';
  TABIYA_RETURN_IF_ERROR(PrintSteps(page, position, notes));
  notes.Print();
  return absl::OkStatus();
}

void PrintBookGraph(book::Graph& graph, const std::string& format) {
  const book::Header& header = graph.header();
  const ObjectWriter writer(
      format,
      WithValueColumns({{"position"}, {"fen"}, {"to_act"}, {"step"}, {"child"}, {"mirrored"}}));
  for (book::NodeId id = 0; id < header.positions && std::cout; ++id) {
    const book::Node& node = graph[id];
    const Position position = graph.PositionAt(id);
    Object object = {{"position", id},
                     {"rule_set", header.rule_set.name()},
                     {"fen", node.fen},
                     {"to_act", node.IsOver() ? Object() : Object(NameOf(position.ToAct()))}};
    Object steps = Object::array();
    for (const book::Edge& edge : node.edges) {
      Object& step = steps.emplace_back(
          Object{{"step", edge.step}, {"child", edge.child}, {"mirrored", edge.mirrored}});
      AddValue(ValueOf(graph, node, position, &edge).value(), step);
      step["positions"] = graph[edge.child].Positions();
      if (const auto& games = graph[edge.child].games) AddGames(ToMessage(header, *games), step);
    }
    const Object outside = OutsideObject(graph, node, position);
    if (format == "csv") {
      if (!outside.is_null()) steps.push_back(outside);
      for (Object& step : steps) {
        step.update(object);
        writer.Write(step);
      }
      continue;
    }
    AddValue(ValueOf(graph, node, position, node.BestEdge()).value(), object);
    object["positions"] = node.Positions();
    AddGames(node.games ? ToMessage(header, *node.games) : v1::BookGames(), object);
    object["outcome"] = OutcomeObject(position.Ending());
    object["steps"] = steps;
    object["outside"] = outside;
    writer.Write(object);
  }
}

}  // namespace tabiya
