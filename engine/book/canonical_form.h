// The canonical form, in which a book holds a position and its mirror image.
#pragma once

#include <string>

#include "engine/rules/position.h"

namespace tabiya::book {

struct CanonicalForm {
  std::string fen;         // With the counters reset.
  uint64_t key = 0;        // A hash of `fen`. Databases hold it, so it may never change.
  bool mirrored = false;   // The form is the position's mirror image.
  bool symmetric = false;  // The position is its own.
};

// Colours are not exchanged, since a repertoire is for one of them.
CanonicalForm CanonicalFormOf(const Position& position);

inline std::string MirroredIf(bool mirrored, const std::string& steps) {
  return mirrored ? TransformedText(steps, {.mirror = true}) : steps;
}

// Fails for a rule set in which chance acts.
absl::Status CheckHasNoChance(const RuleSet& rule_set);

}  // namespace tabiya::book
