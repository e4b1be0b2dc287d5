#include "features/books/service/page.h"

#include <numeric>

#include "base/status.h"
#include "engine/book/choices.h"
#include "engine/input/record.h"
#include "features/books/plan/shares.h"
#include "features/books/service/odds.h"
#include "proto/engine_name.h"
#include "proto/estimates.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

v1::BookSource ToMessage(const book::Source& source) {
  v1::BookSource message;
  message.set_engine(source.engine);
  message.set_nodes(source.nodes);
  return message;
}

}  // namespace

absl::StatusOr<v1::Line> ValueOf(book::Graph& graph, const book::Node& node,
                                 const Position& position, const book::Edge* edge) {
  const Score white_score = edge != nullptr ? edge->below.score : node.outside->score;
  v1::Line line;
  SetScore(white_score, line);
  const std::vector<book::Source>& sources = graph.header().sources;
  const auto released = [&](const book::Source& source) {
    return ReleasedCalibration(source.engine, position.rule_set());
  };
  book::MainLine main;
  if (std::ranges::any_of(sources, [&](const book::Source& source) {
        return IsOutside(source.engine) || released(source);
      })) {
    TABIYA_ASSIGN_OR_RETURN(const auto lines, book::MainLinesOf(graph, node, {{.edge = edge}}));
    main = lines[0];
  }
  if (main.chances) {
    const auto [wins, losses] = *main.chances;
    const int draw = Forecast::kWhole - wins - losses;
    SetForecast({wins, draw, losses, wins + draw / 2}, line);
  } else if (main.source == book::kByTheRules) {
    SetForecast(ForecastOf(position, white_score), line);
  } else if (const book::Source& source = sources.at(main.source); !IsOutside(source.engine)) {
    const Calibration calibration =
        released(source).value_or(Calibration::Shipped(position.rule_set()));
    SetForecast(calibration(white_score, MaterialOf(position.board())), line);
  }
  return line;
}

v1::BookGames ToMessage(const book::Header& header, const book::Games& games) {
  v1::BookGames message;
  *message.mutable_white_score() = ToMessage(EstimateScore(games.by_points), games.Count());
  message.set_white_wins(
      std::reduce(games.by_points.begin() + kDrawPoints + 1, games.by_points.end()));
  message.set_draws(games.by_points[kDrawPoints]);
  message.set_distinct_games(games.distinct);
  *message.mutable_source() = ToMessage(header.sources.at(games.source));
  return message;
}

absl::StatusOr<v1::BookInfo> InfoOf(const std::string& name, book::Graph& graph) {
  const book::Header& header = graph.header();
  v1::BookInfo info;
  info.set_book(name);
  info.set_rule_set(header.rule_set.name());
  info.set_fen(header.fen);
  info.set_positions(header.positions);
  for (const book::Source& source : header.sources) *info.add_sources() = ToMessage(source);
  if (header.positions == 0) return info;
  TABIYA_RETURN_IF_ERROR(graph.Load({0}));
  TABIYA_ASSIGN_OR_RETURN(*info.mutable_value(),
                          ValueOf(graph, graph[0], graph.PositionAt(0), graph[0].BestEdge()));
  return info;
}

absl::StatusOr<Position> PositionAsked(const book::Header& header, const std::string& fen,
                                       const std::string& steps) {
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("a position's bytes", fen.size() + steps.size(), kMaxRecordBytes));
  TABIYA_ASSIGN_OR_RETURN(
      const Position start,
      RecordOfText(fen.empty() ? header.fen : fen, 1, {.rule_set = header.rule_set}).position);
  if (start.rule_set() != header.rule_set)
    return Invalid("the book is of ", header.rule_set.name(), ", not ", start.rule_set().name());
  return PlaySteps(start, steps);
}

absl::StatusOr<v1::BookPage> PageOf(book::Graph& graph, const v1::ShowBookRequest& request) {
  const book::Header& header = graph.header();
  TABIYA_ASSIGN_OR_RETURN(const Position given,
                          PositionAsked(header, request.fen(), request.steps()));
  v1::BookPage page;
  TABIYA_ASSIGN_OR_RETURN(*page.mutable_book(), InfoOf(request.book(), graph));
  page.set_fen(given.Fen());
  const book::CanonicalForm form = book::CanonicalFormOf(given);
  TABIYA_ASSIGN_OR_RETURN(const book::Node* node, graph.Lookup(form.key));
  if (node == nullptr) return page;

  const Position position = graph.PositionAt(node->id);
  TABIYA_ASSIGN_OR_RETURN(*page.mutable_value(), ValueOf(graph, *node, position, node->BestEdge()));
  page.set_positions(node->Positions());
  if (node->games) *page.mutable_games() = ToMessage(header, *node->games);
  const std::vector<book::Choice> choices = book::ChoicesAt(*node, form);
  TABIYA_ASSIGN_OR_RETURN(const auto lines, book::MainLinesOf(graph, *node, choices));
  const std::vector<book::Share> shares = book::SharesAt(*node, position);
  for (size_t i = 0; i < choices.size(); ++i) {
    v1::BookStep& step = *page.add_steps();
    TABIYA_ASSIGN_OR_RETURN(*step.mutable_line(), ValueOf(graph, *node, position, choices[i].edge));
    step.set_share(std::ranges::find_if(shares, [&](const book::Share& share) {
                     return choices[i].edge != nullptr ? share.edge == choices[i].edge
                                                       : share.is_best_outside;
                   })->of.Mean());
    step.mutable_line()->set_steps(lines[i].steps);
    if (lines[i].source != book::kByTheRules)
      *step.mutable_source() = ToMessage(header.sources.at(lines[i].source));
    step.set_image(choices[i].image);
    if (choices[i].edge == nullptr) continue;
    const book::Node& child = graph[choices[i].edge->child];
    step.set_in_book(true);
    step.set_positions(child.Positions());
    if (child.games) *step.mutable_games() = ToMessage(header, *child.games);
  }
  return page;
}

}  // namespace tabiya
