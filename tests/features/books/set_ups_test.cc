#include "features/books/theory/set_ups.h"

#include <gtest/gtest.h>

namespace tabiya::theory {
namespace {

// The usual array, from a to h, of sides that enter these arrays. A dot is a file with no entry.
std::string UsualArray(const std::vector<std::pair<std::string, int>>& arrays) {
  std::vector<Game> games;
  for (const auto& [array, sides] : arrays) {
    Game game;
    for (int file = 0; file < std::ssize(array); ++file) {
      if (array[file] != '.')
        game.sides[kWhite].entries.push_back({TypeOfLetter(array[file]), file, file + 1});
    }
    games.insert(games.end(), sides, game);
  }
  std::string usual(8, '.');
  for (const UsualEntry& each : UsualEntries(SidesOf(games)))
    usual[each.entry.file] = LetterOf(each.entry.type);
  return usual;
}

// The commonest piece of each file would leave the queen only g, where no side put it.
TEST(SetUps, EveryPieceGetsAPlaceWhereItWasEntered) {
  EXPECT_EQ(UsualArray({{"BBRRNN.K", 5}, {"BQRRNNBK", 4}}), "BQRRNNBK");
}

TEST(SetUps, APieceThatNeverEnteredIsLeftOut) {
  EXPECT_EQ(UsualArray({{"BBRRNN.K", 2}, {"B.RRNNBK", 1}}), "BBRRNN.K");
}

TEST(SetUps, SidesAreToldApartByTheWingOfTheEnemyKing) {
  const Entering right{.entries = {{kKing, kFileH, 1}}};
  const Entering left{.entries = right.entries, .mirrored = true};
  const std::vector<Game> games = {{{right, right}}, {{left, right}}, {{left, Entering()}}};
  for (const bool apart : {false, true}) {
    const Game* game = &games[apart ? 1 : 0];
    EXPECT_EQ(WithKings(SidesOf(games), apart), (Sides{{game, kWhite}, {game, kBlack}}));
  }
}

}  // namespace
}  // namespace tabiya::theory
