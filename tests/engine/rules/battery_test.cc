// Properties that every registered rule set must have, on seeded random games.
#include <algorithm>
#include <set>

#include "engine/eval/evaluator.h"
#include "engine/net/shipped.h"
#include "engine/notation/san.h"
#include "engine/rules/perft.h"
#include "engine/rules/visit.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

constexpr std::array<Symmetry, 3> kSymmetries = {{{true, false}, {false, true}, {true, true}}};

template <typename Steps>
std::multiset<uint32_t> SetOf(const Steps& steps, Symmetry symmetry = {}) {
  std::multiset<uint32_t> bits;
  for (Step step : steps) bits.insert(step.Transformed(symmetry).bits());
  return bits;
}

class Battery : public testing::TestWithParam<std::string> {
 protected:
  template <typename Visit>
  void ForStates(int games, Visit visit) {
    ForRandomStates(GetParam(), games, 250, visit);
  }
};

TEST_P(Battery, UndoRestoresTheState) {
  ForStates(2, [](Position position) {
    const std::string fen = position.Fen();
    const uint64_t key = position.Key();
    for (Step step : position.Steps()) {
      position.Play(step);
      position.Undo();
    }
    EXPECT_EQ(position.Fen(), fen);
    EXPECT_EQ(position.Key(), key);
  });
}

// Reading a FEN computes the hash from nothing.
TEST_P(Battery, FenRoundTripsWithTheSameHashAndSteps) {
  ForStates(12, [](const Position& position) {
    Warnings warnings;
    const absl::StatusOr<Position> reread =
        Position::FromFen(position.rule_set(), position.Fen(), &warnings);
    ASSERT_TRUE(reread.ok()) << reread.status();
    EXPECT_EQ(warnings, Warnings());
    EXPECT_EQ(reread->Fen(), position.Fen());
    EXPECT_EQ(reread->Key(), position.Key());
    EXPECT_TRUE(reread->board() == position.board());
    EXPECT_EQ(reread->ToAct(), position.ToAct());
    EXPECT_EQ(SetOf(reread->Steps()), SetOf(position.Steps()));
  });
}

TEST_P(Battery, StepsRoundTripThroughCoordinatesAndSan) {
  Random random(1);
  ForStates(2, [&](Position position) {
    const std::vector<Step> steps = position.Steps();
    for (int i = 0; i < 3 && !steps.empty(); ++i) {
      const Step step = steps[random.Below(steps.size())];
      EXPECT_EQ(position.Find(position.Text(step)).value(), step);
      for (const std::string& text : {position.Text(step), FormatSan(position, step)}) {
        const absl::StatusOr<Step> parsed = ParseStep(position, text);
        EXPECT_TRUE(parsed.ok() && *parsed == step) << text << ": " << parsed.status();
      }
      EXPECT_EQ(TransformedText(position.Text(step), {.flip = true}),
                position.Text(step.Transformed({.flip = true})));
    }
  });
}

TEST_P(Battery, StagesMakeUpExactlyTheLegalSteps) {
  std::vector<Step> earlier;
  ForStates(4, [&](const Position& position) {
    const std::vector<Step> legal = position.Steps();
    VisitGame(position, [&](const auto& game, const auto& states) {
      StepList staged;
      game.AddSteps(states.back(), GenType::kNoisy, kEverySquare, staged);
      const int noisy = staged.size();
      game.AddSteps(states.back(), GenType::kQuiet, kEverySquare, staged);
      EXPECT_EQ(SetOf(staged), SetOf(legal));
      for (int i = 0; i < staged.size(); ++i) {
        EXPECT_EQ(IsNoisy(position.board(), staged[i]), i < noisy);
        EXPECT_TRUE(IsLegal(game, states.back(), staged[i]));
      }
      for (Step step : earlier)
        EXPECT_EQ(IsLegal(game, states.back(), step), staged.Contains(step));
      EXPECT_TRUE(!game.IsKnownTerminal(states.back()) || legal.empty());
    });
    if (position.history().size() % 4 == 0) earlier = legal;
  });
}

TEST_P(Battery, FlippedAndMirroredStatesEvaluateAlike) {
  Evaluator classical(Weights::Shipped(), nullptr);
  Evaluator shipped(Weights::Shipped(), ShippedNet(RuleSet::Parse(GetParam()).value()).get());
  ForStates(6, [&](const Position& position) {
    VisitGame(position, [&](const auto& game, const auto& states) {
      auto state = states.back();
      state.board.move_number += 4;  // In some games, White's first turn has no mirror.
      for (Symmetry symmetry : kSymmetries) {
        if (symmetry.mirror && !game.HasSymmetry(state, {.mirror = true})) continue;
        for (Evaluator* evaluate : {&classical, &shipped}) {
          EXPECT_EQ((*evaluate)(game, game.Transformed(state, symmetry)),
                    (symmetry.flip ? -1 : 1) * (*evaluate)(game, state));
        }
      }
    });
  });
}

TEST_P(Battery, TheCanonicalPositionIsTheSameGame) {
  ForStates(2, [](const Position& position) {
    const auto [canonical, symmetry] = position.Canonical();
    EXPECT_EQ(SetOf(canonical.Steps(), symmetry), SetOf(position.Steps()));
    EXPECT_EQ(canonical.Ending().has_value(), position.Ending().has_value());
    EXPECT_EQ(canonical.Canonical().first.Fen(), canonical.Fen());
    if (position.history().size() % 8 == 0) EXPECT_EQ(Perft(canonical, 3), Perft(position, 3));
  });
}

// An outcome's probability is its odds over their sum, so they add up to one if all are positive.
TEST_P(Battery, ChancesSumToOne) {
  const bool rolls_a_die = GetParam().find("delays=die") != std::string::npos;
  ForStates(2, [&](const Position& position) {
    int total = 0;
    if (position.ToAct() != Actor::kChance) return;
    for (Step step : position.Steps()) {
      EXPECT_GT(position.Odds(step), 0);
      total += position.Odds(step);
    }
    EXPECT_EQ(total, rolls_a_die ? 6 : std::ssize(position.Steps()));
    EXPECT_GT(total, 0);
  });
}

INSTANTIATE_TEST_SUITE_P(RuleSets, Battery, testing::ValuesIn(EveryRuleSet()), TestNameOf);

}  // namespace
}  // namespace tabiya
