// A position of a book, and what follows from its own fields. Scores are White's, and steps are in
// coordinates as they read in the node's canonical form.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/eval/score.h"
#include "engine/rules/position.h"

namespace tabiya::book {

// Nodes are numbered from the root, 0, in the order in which they were added.
using NodeId = int32_t;

// The engine and the budget behind a search or a step of a game.
struct Source {
  std::string engine;
  uint64_t nodes = 0;

  bool operator==(const Source&) const = default;
};
// Stands for the index of a source where the rules give the value.
inline constexpr int kByTheRules = -1;

// The priority of drop-out expansion (Lincke), lowest first: the width for each step, and the
// centipawns that the step concedes.
using Cost = int32_t;
inline constexpr Cost kNever = 1'000'000'000;
inline constexpr Cost kDefaultWidth = 10;

// What the next work on a book is for.
struct Aim {
  Cost width = kDefaultWidth;
  std::optional<Color> repertoire;  // This side concedes nothing.
  // If set, the work is to search again whatever another source searched, and not to add steps.
  std::optional<int> fresh_source;

  bool operator==(const Aim&) const = default;
};

// What a parent knows of a child.
struct Summary {
  Score score = 0;
  Cost cost = kNever;     // Of the cheapest work at or below it.
  int32_t positions = 0;  // Each position counts once in a book, under the step that added it.

  bool operator==(const Summary&) const = default;
};

struct Edge {
  std::string step;
  NodeId child = 0;
  bool mirrored = false;  // The step leads to the mirror image of the child's FEN.
  Summary below;

  bool operator==(const Edge&) const = default;
};

// In thousandths.
struct Chances {
  int white_wins = 0;
  int black_wins = 0;

  bool operator==(const Chances&) const = default;
};

// The best step out of book: a search of all the steps that have no edge. If the game is over, its
// result, with no line.
struct OutOfBook {
  Score score = 0;
  std::string line;
  int source = kByTheRules;
  std::optional<Chances> chances;  // If an outside engine gave its own.

  std::string FirstStep() const { return FirstStepOf(line); }
  bool operator==(const OutOfBook&) const = default;
};

struct Games {
  int source = 0;
  int64_t distinct = 0;
  std::array<int64_t, kFullPoints + 1> by_points{};  // White's.

  int64_t Count() const;
  bool operator==(const Games&) const = default;
};

struct Node {
  NodeId id = 0;
  uint64_t key = 0;
  std::string fen;
  Color actor = kWhite;
  bool starts_turn = true;
  bool cyclic = false;               // True of every node on a cycle, and perhaps of a few others.
  std::optional<OutOfBook> outside;  // Nothing once every step has an edge.
  std::vector<Edge> edges;
  std::vector<NodeId> parents;  // But for the root's, the first is the one that added it.
  std::optional<Games> games;

  bool IsOver() const { return outside && outside->line.empty(); }
  // The actor's best, of the edges and the step out of book.
  Score Value() const;
  // The first that has that value. Null if only the step out of book has it.
  const Edge* BestEdge() const;
  int32_t Positions() const;
  // Of a step that leads to `score`, where the node's value is `value`.
  Cost CostOfStep(const Aim& aim, Score value, Score score) const;
  // Of the work at this node itself.
  Cost OwnCost(const Aim& aim) const;
  Summary Summarize(const Aim& aim) const;

  bool operator==(const Node&) const = default;
};

// A value as the parent sees it: a certain win is a turn further off if the step ends a turn.
Score ScoreBefore(Score value, bool ends_turn);

}  // namespace tabiya::book
