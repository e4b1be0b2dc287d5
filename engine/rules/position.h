// A game in progress under any rule set: the state, and the steps that led to it. This is the
// convenient face of the rules; hot loops use rules/visit.h to reach the game itself.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/board/fen.h"
#include "engine/rules/outcome.h"
#include "engine/rules/rule_set.h"

namespace tabiya {

class Position {
 public:
  // An empty `fen`, or "startpos", is the variant's start position.
  static absl::StatusOr<Position> FromFen(const RuleSet& rule_set, absl::string_view fen,
                                          Warnings* warnings = nullptr);
  // The same, then `steps` in coordinates.
  static absl::StatusOr<Position> FromSteps(const RuleSet& rule_set, absl::string_view fen,
                                            absl::string_view steps, Warnings* warnings = nullptr);

  Position(const Position& other);
  Position(Position&& other) noexcept;
  Position& operator=(Position other) noexcept;
  ~Position();

  const RuleSet& rule_set() const { return rule_set_; }
  const Board& board() const;
  Actor ToAct() const;
  bool AtTurnStart() const;
  bool LastTurnHadSeveralSteps() const;
  uint64_t Key() const;
  std::string Fen() const;
  std::vector<std::string> Remarks() const;

  // The legal steps. A dead position, fifty moves and a repetition do not empty the list, since
  // recorded games play on past them.
  std::vector<Step> Steps() const;
  // A step of chance has this share of the odds of all the steps.
  int Odds(Step step) const;
  std::optional<Outcome> Ending() const;
  // The winner's points for the fullest kind of win.
  int WinPoints() const;

  // `step` must be legal.
  void Play(Step step);
  // Takes back the last step of history().
  void Undo();
  const std::vector<Step>& history() const { return history_; }
  // The position before the first step of history().
  Position Start() const;

  // Steps in coordinates. Find also takes castling as the king taking its rook in every variant.
  std::string Text(Step step) const;
  std::string Text(std::span<const Step> steps) const;
  std::string Suffix(Step step) const;
  absl::StatusOr<Step> Find(absl::string_view text) const;

  // This position with just the steps since the last irreversible one.
  Position WithReversibleHistory() const;
  // This position with just the history that can change a search: none, unless some state since
  // the last irreversible step has already stood twice.
  Position WithoutIdleHistory() const;

  // The canonical position, which stands for this one and all its mirrored positions, whatever
  // their move numbers; and the symmetry that maps between the two.
  std::pair<Position, Symmetry> Canonical() const;

  // Defined in rules/visit.h.
  struct States;
  const States& states() const { return *states_; }

 private:
  Position(RuleSet rule_set, States states, std::vector<Step> history);
  // The part of this game from step `first` up to step `last`.
  Position Slice(size_t first, size_t last) const;

  RuleSet rule_set_;
  std::unique_ptr<States> states_;
  std::vector<Step> history_;
};

// The steps of a line in coordinates, if they are legal from `position`.
absl::StatusOr<std::vector<Step>> ParseLine(Position position, absl::string_view steps);

// The text of its first step.
inline std::string FirstStepOf(const std::string& steps) {
  return steps.substr(0, steps.find(' '));
}

bool HasChance(const RuleSet& rule_set);

}  // namespace tabiya
