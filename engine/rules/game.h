// The one model that every variant meets. Search, perft and self-play are templates over it.
//
// A game object holds a rule set's options and never changes, so threads may share it. A State is
// a plain value with a Board in it: to try a step, copy the state and play the step on the copy.
// OrthodoxRules gives the chess answer to most of what is asked here.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/board/fen.h"
#include "engine/board/moves.h"
#include "engine/rules/outcome.h"
#include "engine/rules/tactics.h"
#include "engine/rules/variant.h"

namespace tabiya {

// Where in a turn a state stands.
enum class Stage : uint8_t {
  kTurnStart,
  kSecondMove,  // The side to move has moved and may move again.
  kInterlude,   // The turn's move is not complete: a placement, a delay or a delivery is due.
};

template <typename G>
concept Game = std::is_trivially_copyable_v<typename G::State> &&
               requires(const G game, const typename G::State state, typename G::State next,
                        Step step, StepList list, Fen fen, Warnings warnings) {
                 // Setting up.
                 { G::Describe() } -> std::same_as<Variant>;
                 { G::Create(Options{}) } -> std::same_as<absl::StatusOr<G>>;
                 { game.StartFen() } -> std::convertible_to<std::string>;
                 { G::kCastling } -> std::convertible_to<CastlingStyle>;
                 // Takes the variant's own fields out of `fen`.
                 { game.Read(fen, warnings) } -> std::same_as<absl::StatusOr<typename G::State>>;

                 // Playing.
                 { state.board } -> std::convertible_to<Board>;
                 { game.ToAct(state) } -> std::same_as<Actor>;
                 { game.StageOf(state) } -> std::same_as<Stage>;
                 // Adds the legal steps of that GenType whose from() is in the set. It may add
                 // other legal steps too.
                 game.AddSteps(state, GenType::kAll, Bitboard{}, list);
                 game.Play(next, step);
                 // A step of chance has this share of the odds of all the steps. Of at most eight,
                 // the one that is usually best for the side to move comes first.
                 { game.Odds(step) } -> std::same_as<int>;
                 // Equal for states that are the same to the repetition rule.
                 { game.Key(state) } -> std::same_as<uint64_t>;

                 // Ending.
                 { game.WithoutSteps(state) } -> std::same_as<Outcome>;
                 { game.WinPoints() } -> std::same_as<int>;
                 { game.IsDead(state) } -> std::same_as<bool>;
                 // True only if no series of steps lets that side win.
                 { game.LacksWinningMaterial(state, kWhite) } -> std::same_as<bool>;
                 // The result of a dead position, fifty moves or a repetition.
                 { game.Drawn(state, Reason::kRepetition) } -> std::same_as<Outcome>;

                 // Hints to the search.
                 // True only if there are no steps, where that is seen at a glance.
                 { game.IsKnownTerminal(state) } -> std::same_as<bool>;
                 // Whether the side to move may get a second move in this turn.
                 { game.MayMoveTwice(state) } -> std::same_as<bool>;
                 // The time that the next step deserves, as a percentage of a move's in chess.
                 { game.TimePercent(state) } -> std::same_as<int>;
                 // OrthodoxRules has no answer to this.
                 { game.TacticsOf(state) } -> std::same_as<Tactics>;
                 // Loses the whole turn.
                 game.PlayNullMove(next);
                 // Calls a function with the army that the pieces belong to.
                 game.WithArmy(state, [](const auto&) { return 0; });

                 // Mirrored positions.
                 { game.Transformed(state, Symmetry{}) } -> std::same_as<typename G::State>;
                 // Whether the transformed state leads to the same games.
                 { game.HasSymmetry(state, Symmetry{}) } -> std::same_as<bool>;
                 // The least move number under which the state plays the same.
                 { game.LeastMoveNumber(state) } -> std::same_as<int>;

                 // Text.
                 // What follows a FEN's six fields, each part led by a space.
                 { game.OwnFields(state) } -> std::same_as<std::string>;
                 // What a step's detail adds to its text.
                 { game.Suffix(step) } -> std::same_as<std::string>;
                 // Sentences on the variant's own state, for people.
                 { game.Remarks(state) } -> std::same_as<std::vector<std::string>>;
               };

inline constexpr int kFiftyMoveClock = 100;

template <Game G>
bool HasSteps(const G& game, const typename G::State& state) {
  StepList steps;
  game.AddSteps(state, GenType::kAll, kEverySquare, steps);
  return !steps.empty();
}

template <Game G>
bool IsLegal(const G& game, const typename G::State& state, Step step) {
  StepList steps;
  const GenType gen_type = IsNoisy(state.board, step) ? GenType::kNoisy : GenType::kQuiet;
  game.AddSteps(state, gen_type, Bit(step.from()), steps);
  return steps.Contains(step);
}

}  // namespace tabiya
