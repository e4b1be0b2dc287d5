// Repetition detection: the keys of the turns of the game and of the line being searched.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/rules/game.h"

namespace tabiya {

class KeyHistory {
 public:
  // `states` is the game so far; a line adds at most `max_turns`.
  template <Game G>
  KeyHistory(const G& game, const std::vector<typename G::State>& states, int max_turns)
      : root_(states.back().board.TurnIndex()), keys_(kFiftyMoveClock + max_turns + 1) {
    for (auto state = states.rbegin(); state != states.rend(); ++state) {
      const int turn = state->board.TurnIndex() - root_;
      if (turn < -kFiftyMoveClock) break;
      if (game.StageOf(*state) == Stage::kTurnStart) At(turn) = game.Key(*state);
    }
  }

  // Counted from the root's turn.
  int TurnOf(const Board& board) const { return board.TurnIndex() - root_; }

  // Records the start of a turn, and says whether it stands for the third time since `first_turn`.
  // If `twice_is_enough`, so does a second time within the line: who can repeat once can again.
  bool Repeats(int turn, uint64_t key, int first_turn, bool twice_is_enough) {
    At(turn) = key;
    bool seen = false;
    for (int earlier = turn - 2; earlier >= std::max(first_turn, -kFiftyMoveClock); earlier -= 2) {
      if (At(earlier) != key) continue;
      if (seen || (twice_is_enough && earlier > 0)) return true;
      seen = true;
    }
    return false;
  }

 private:
  uint64_t& At(int turn) { return keys_[kFiftyMoveClock + turn]; }

  int root_;
  std::vector<uint64_t> keys_;
};

}  // namespace tabiya
