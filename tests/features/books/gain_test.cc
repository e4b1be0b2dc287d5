#include "features/books/theory/gain.h"

#include <gtest/gtest.h>

#include "features/books/theory/entering.h"
#include "tests/support/status.h"

namespace tabiya::theory {
namespace {

Gain GainAfter(const std::string& opening, const std::string& line) {
  const Position start = Must(Position::FromSteps(ChessPlus(), "", opening));
  return GainOf(start, Must(ParseLine(start, line)));
}

TEST(Gain, ALoosePawnIsWonAtOnce) {
  const Gain gain = GainAfter("K@h1 N@g8 R@d1,d2d4 K@e8,e7e5", "d4e5 R@a8 N@b1 N@b8");
  EXPECT_EQ(gain.pawns, 1);
  EXPECT_EQ(gain.steps, 1);
  EXPECT_EQ(gain.why, Gain::kPlain);
}

TEST(Gain, AGuardedPawnIsNotPlainlyWon) {
  const std::string opening = "K@h1 K@b8,b7b6 R@d1,d2d4 R@c8,c7c5";
  EXPECT_EQ(GainAfter(opening, "d4c5").pawns, 0);
  EXPECT_EQ(GainAfter(opening, "d4c5 b6c5").pawns, 0);
  EXPECT_EQ(GainAfter(opening, "d4c5 N@g8").why, Gain::kUnexplained);
  const Gain shown = GainAfter(opening, "d4c5 c8c5 d1d7 N@g8");
  EXPECT_EQ(shown.pawns, 1);
  EXPECT_EQ(shown.steps, 3);
  EXPECT_EQ(shown.why, Gain::kPlain);
}

TEST(Gain, ASideWithItsKingInHandCannotTakeBack) {
  const Gain gain = GainAfter("K@h1 R@c8,c7c5 R@d1,d2d4 N@g8", "d4c5 K@a8");
  EXPECT_EQ(gain.pawns, 1);
  EXPECT_EQ(gain.why, Gain::kKingInHand);
}

TEST(Gain, APawnThatTheLineGivesAwayIsNotPlainlyWon) {
  const Gain gain = GainAfter("K@h1 N@b8 N@c1,c2c3 B@c8", "Q@b1,b2b4 Q@f8,f7f5 b1f5 N@g8");
  EXPECT_EQ(gain.pawns, 1);
  EXPECT_EQ(gain.why, Gain::kUnexplained);
}

TEST(Gain, APinnedGuardCannotTakeBack) {
  const Gain gain = GainAfter("K@h1 K@d8,d7d6 R@d1,d2d4 B@c8,c7c5", "d4c5 N@g8");
  EXPECT_EQ(gain.pawns, 1);
  EXPECT_EQ(gain.why, Gain::kPinned);
}

}  // namespace
}  // namespace tabiya::theory
