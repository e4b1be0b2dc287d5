// Rules of thumb for bringing pieces from hand, to which a player can be held in an experiment.
#pragma once

#include <memory>

#include "engine/play/engine.h"

namespace tabiya {

struct Habit {
  const char* name;
  const char* rule;  // For people, as an order.
  bool (*allows)(const Board& board, Step step);
  const char* variant = "chessplus";
};

// An error lists the names.
absl::StatusOr<const Habit*> HabitNamed(const std::string& name);

// Keeps to the habit unless that leaves no legal step. Its search knows that it will go on doing
// so.
class HabitPlayer : public Engine {
 public:
  HabitPlayer(const Habit& habit, std::unique_ptr<Engine> engine)
      : habit_(habit), engine_(std::move(engine)) {}

  absl::StatusOr<SearchResult> Search(const Position& position,
                                      const SearchRequest& request) override;

 private:
  const Habit& habit_;
  const std::unique_ptr<Engine> engine_;
};

}  // namespace tabiya
