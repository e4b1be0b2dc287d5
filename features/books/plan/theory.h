// The games behind entering theory, as the records of a run.
#pragma once

#include "coordinator/planning/inquiry.h"
#include "proto/jobs.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

inline constexpr uint64_t kMaxTheoryGames = 1'000'000;

// With fewer, the games describe the engine's oversights more than the game.
inline constexpr uint64_t kDefaultTheoryNodes = 16'000;

// Checks the limits and fills in the defaults.
absl::StatusOr<v1::Theory> Completed(v1::Theory theory);

// For the searches that check the traps.
inline uint64_t TrapNodesOf(const v1::Theory& theory) {
  return std::min(125 * theory.nodes(), kMaxNodes);
}

// The points for White of a game that a user gave. Fails unless it is a whole game of Chess+ with a
// result.
absl::StatusOr<int> PointsOfGivenGame(const v1::InputPosition& input, const Position& end);

// The first record has the book's pages. Then come blocks of the free games, and of each held
// player's in turn. Unless the user gave the games, the last has the model games, and counts as
// one.
class TheoryPlan {
 public:
  struct Block {
    std::string habit;  // Empty for free games.
    uint64_t seed = 0;
    int64_t first = 0;
    int64_t end = 0;
    bool models = false;
  };

  // `theory` is complete. If the user gave games, no free ones are played.
  TheoryPlan(v1::Theory theory, int64_t given_games);

  int64_t Records() const { return 1 + std::ssize(blocks_); }
  // A record's games, or 1 for the book's. None counts 0, or the run could end without it.
  int64_t CountOf(int64_t record) const;
  int64_t Total() const;
  const Block& BlockOf(int64_t record) const { return blocks_.at(record - 1); }

  // They are those of a self-play run, or of a match, with the block's seed.
  Eventual<v1::TheoryBlock> Play(const Block& block, Inquiry& inquiry) const;

 private:
  GameSeries GamesOf(const Block& block) const;
  Eventual<v1::TheoryBlock> Models(Inquiry& inquiry) const;

  v1::Theory theory_;
  std::vector<Block> blocks_;
};

}  // namespace tabiya
