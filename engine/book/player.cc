#include "engine/book/player.h"

#include <algorithm>

#include "engine/book/choices.h"

namespace tabiya::book {
namespace {

bool HasStoodBefore(const Position& position) {
  for (Position earlier = position.WithReversibleHistory(); !earlier.history().empty();) {
    earlier.Undo();
    if (earlier.Key() == position.Key()) return true;
  }
  return false;
}

}  // namespace

std::optional<SearchResult> Probe(const Graph& book, const Position& position,
                                  const SearchRequest& request) {
  if (position.rule_set() != book.header().rule_set) return std::nullopt;
  const CanonicalForm form = CanonicalFormOf(position);
  const Node* node = book.WithKey(form.key);
  if (node == nullptr || HasStoodBefore(position)) return std::nullopt;
  std::optional<SearchResult> best;
  Score best_rank = -kInfinite;
  for (const Choice& choice : ChoicesAt(*node, form)) {
    const bool image = !choice.image.empty() && Mix(request.seed) % 2 == 1;
    const Step step = position.Find(image ? choice.image : choice.step).value();
    // Beyond a step that is ruled out, the book may know only bad ones.
    if (std::ranges::count(request.excluded, step) > 0) {
      if (best) continue;
      return std::nullopt;
    }
    const Score score = SignOf(node->actor) * choice.score;
    const Score rank = WithBonus(score, request.BonusOf(step));
    if (rank <= best_rank) continue;
    best_rank = rank;
    best = SearchResult{.side = node->actor, .lines = {{score, {step}}}};
  }
  return best;
}

}  // namespace tabiya::book
