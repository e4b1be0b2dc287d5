#include <gtest/gtest.h>

#include "tests/engine/positions.h"
#include "worker/uci/analysis.h"

namespace tabiya::uci {
namespace {

TEST(Placement, AnEngineIsToldOfTheCastlingRightsThatAreToCome) {
  const Position placed = At("prechess", "", "K@e1 K@e8 R@h1 R@g8");
  EXPECT_EQ(placed.Fen(), "4k1r1/pppppppp/8/8/8/8/PPPPPPPP/4K2R[QRBBNNqrbbnn] w - - 0 3");
  const std::string fairys = "4k1r1/pppppppp/8/8/8/8/PPPPPPPP/4K2R[QRBBNNqrbbnn] w K - 0 3";
  EXPECT_EQ(SearchCommands(placed.WithReversibleHistory(), {.depth = 1}),
            "position fen " + fairys + "\ngo depth 1\n");
  EXPECT_EQ(At("prechess", fairys).Fen(), placed.Fen());
}

TEST(Placement, AnEngineMayCastleInEitherNotation) {
  const Position position = At("prechess", "4k3/8/8/8/8/8/8/4K2R w K - 0 9");
  for (const char* line : {"bestmove e1g1", "bestmove e1h1"}) {
    Analysis analysis;
    analysis.Parse(line);
    EXPECT_EQ(analysis.Result(position, 1, 0).value().lines[0].steps[0].kind(), Step::kCastling);
  }
}

}  // namespace
}  // namespace tabiya::uci
