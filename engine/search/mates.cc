#include "engine/search/mates.h"

#include "engine/rules/visit.h"

namespace tabiya {
namespace {

// Reductions hide a mate from an iteration that is only just deep enough.
constexpr int kSpareDepth = 12;

// Ends the search after the first iteration for which `is_enough` holds.
template <typename Test>
SearchResult SearchUntil(Searcher& searcher, const Position& position, SearchRequest request,
                         Test is_enough) {
  request.on_iteration = [&, report = request.on_iteration](const SearchResult& so_far) {
    if (report) report(so_far);
    // The search reads its limits as it goes.
    if (is_enough(so_far)) request.soft_nodes = 0;
  };
  return searcher.Search(position, request);
}

}  // namespace

SearchResult SearchForMate(Searcher& searcher, const Position& position, SearchRequest request,
                           int turns) {
  const auto is_found = [&](const SearchResult& result) {
    return IsWin(result.lines[0].score) && MateIn(result.lines[0].score) <= turns;
  };
  const bool twice = VisitGame(position, [](const auto& game, const auto& states) {
    return game.MayMoveTwice(states.back()) || game.StageOf(states.back()) == Stage::kSecondMove;
  });
  const int depth = std::min(request.depth, (twice ? 4 : 2) * turns);
  request.depth = std::min(request.depth, depth + kSpareDepth);
  const auto start = std::chrono::steady_clock::now();
  SearchResult result = SearchUntil(searcher, position, request, is_found);
  // The second search has what the first has left. A clock's share is for one search only.
  if (request.time) *request.time -= std::chrono::steady_clock::now() - start;
  if (is_found(result) || request.clocks || result.nodes >= request.nodes ||
      (request.time && request.time->count() <= 0))
    return result;
  request.nodes -= result.nodes;

  request.depth = depth;
  request.speculative = false;
  request.on_iteration = nullptr;
  SearchResult thorough = SearchUntil(searcher, position, request, is_found);
  thorough.nodes = result.nodes += thorough.nodes;
  return is_found(thorough) ? thorough : result;
}

void CompleteMate(Position position, uint64_t nodes, Line& line) {
  if (!IsDecisive(line.score) || position.ToAct() == Actor::kChance) return;
  const Score white_score = line.score * SignOf(static_cast<Color>(position.ToAct()));
  const int last_turn = position.board().TurnIndex() + kWin - std::abs(line.score);
  for (const Step step : line.steps) position.Play(step);
  std::optional<Searcher> searcher;
  while (!position.Ending() && position.board().TurnIndex() <= last_turn) {
    const auto is_in_time = [&](const SearchResult& result) {
      const Score score = white_score > 0 ? result.WhiteScore() : -result.WhiteScore();
      return score >= kWin - (last_turn - position.board().TurnIndex());
    };
    if (!searcher) searcher.emplace(TableKibibytesFor(nodes));
    const SearchResult rest = SearchUntil(*searcher, position, {.nodes = nodes}, is_in_time);
    if (!is_in_time(rest) || rest.lines[0].steps.empty()) return;
    for (const Step step : rest.lines[0].steps) position.Play(line.steps.emplace_back(step));
  }
}

}  // namespace tabiya
