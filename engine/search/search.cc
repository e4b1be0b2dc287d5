#include "engine/search/search.h"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <deque>

#include "engine/net/shipped.h"
#include "engine/rules/visit.h"
#include "engine/search/parameters.h"
#include "engine/search/root.h"

namespace tabiya {
namespace {

std::optional<TimeLimits> TimeLimitsFor(const Position& position, const SearchRequest& request) {
  if (!request.clocks) return std::nullopt;
  return VisitGame(position, [&]<Game G>(const G& game, const auto& states) {
    const typename G::State& state = states.back();
    return AllocateTime((*request.clocks)[ScoringSide(game, state)], request.turns_to_go,
                        game.TimePercent(state));
  });
}

}  // namespace

uint64_t TableKibibytesFor(uint64_t nodes) {
  // A slot of 16 bytes for every node or two. More would cost more to clear than it saves.
  return std::bit_ceil(std::clamp<uint64_t>(nodes / 128, 64, uint64_t{256} * 1024));
}

struct Searcher::Memory {
  TranspositionTable table;
  NetChoice net;
  ParameterValues parameters;
  std::deque<ThreadData> threads;
};

Searcher::Searcher(uint64_t table_kibibytes, NetChoice net, ParameterValues parameters)
    : memory_(std::make_unique<Memory>(
          Memory{TranspositionTable(table_kibibytes), std::move(net), std::move(parameters)})) {}
Searcher::~Searcher() = default;

SearchResult Searcher::Search(const Position& position, const SearchRequest& request) {
  const std::optional<Outcome> outcome = position.Ending();
  if (outcome && (!request.play_on || position.Steps().empty())) return ResultOfEnding(*outcome);
  memory_->table.BeginSearch();
  if (!memory_->net) memory_->net = ShippedNet(position.rule_set());
  while (std::ssize(memory_->threads) < request.threads)
    memory_->threads.emplace_back(memory_->net->get()).params =
        ParametersOf(position.rule_set(), memory_->parameters);
  Budget budget(request, TimeLimitsFor(position, request));
  const auto deepen = [&](int thread) {
    return VisitGame(position, [&]<Game G>(const G& game, const auto& states) {
      const G& assumed =
          request.assumed_rules ? std::get<G>(request.assumed_rules->contents().game) : game;
      return Root<G>(game, assumed, states, request, memory_->table, memory_->threads[thread],
                     budget)
          .IterativeDeepening(thread);
    });
  };
  if (request.threads == 1) return deepen(0);

  // Isolated, or a thread that waits here could pick up a whole other job.
  return tbb::this_task_arena::isolate([&] {
    tbb::task_group others;
    for (int thread = 1; thread < request.threads; ++thread) {
      others.run([&, thread] { deepen(thread); });
    }
    SearchResult result = deepen(0);
    budget.End();
    others.wait();
    return result;
  });
}

}  // namespace tabiya
