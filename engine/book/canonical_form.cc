#include "engine/book/canonical_form.h"

#include "base/status.h"
#include "engine/rules/visit.h"

namespace tabiya::book {

CanonicalForm CanonicalFormOf(const Position& position) {
  CanonicalForm form = VisitGame(position, []<Game G>(const G& game, const auto& states) {
    const auto text = [&](const typename G::State& of) {
      return FormatFen(of.board) + game.OwnFields(of);
    };
    typename G::State state = states.back();
    state.board.move_number = game.LeastMoveNumber(state);
    state.board.clock = 0;
    const std::string own = text(state);
    constexpr Symmetry kMirror{.mirror = true};
    if (!game.HasSymmetry(state, kMirror)) return CanonicalForm{.fen = own};
    const std::string image = text(game.Transformed(state, kMirror));
    return CanonicalForm{
        .fen = std::min(own, image), .mirrored = image < own, .symmetric = image == own};
  });
  form.key = HashOf(form.fen);
  return form;
}

absl::Status CheckHasNoChance(const RuleSet& rule_set) {
  if (HasChance(rule_set))
    return Invalid("chance acts in ", rule_set.name(), ", so it can have no book");
  return absl::OkStatus();
}

}  // namespace tabiya::book
