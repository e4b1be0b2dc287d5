// What each variant tells a net beyond the pieces on the board. A variant that has no overload here
// tells it the hands.
#pragma once

#include <optional>

#include "engine/net/inputs.h"
#include "engine/rules/registry.h"

namespace tabiya {

// Each is empty if there is nothing to tell.
inline std::optional<VariantInputs> InputsOf(const OrthodoxRules& /*game*/,
                                             const BoardState& state) {
  if (!state.board.HasHands()) return std::nullopt;
  VariantInputs own;
  for (Color color : kColors) own.AddHand(state.board, color);
  return own;
}
std::optional<VariantInputs> InputsOf(const ChessPlus& game, const ChessPlus::State& state);
std::optional<VariantInputs> InputsOf(const AntiPreChess& game, const AntiPreChess::State& state);
std::optional<VariantInputs> InputsOf(const Marseillais& game, const Marseillais::State& state);
std::optional<VariantInputs> InputsOf(const Balanced& game, const Balanced::State& state);
std::optional<VariantInputs> InputsOf(const Delay& game, const Delay::State& state);

}  // namespace tabiya
