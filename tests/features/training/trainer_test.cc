#include "features/training/trainer/trainer.h"

#include <oneapi/tbb/task_arena.h>

#include "engine/net/accumulator.h"
#include "engine/net/variant_inputs.h"
#include "engine/rules/visit.h"
#include "features/training/trainer/calibrating.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

// What the nets here are to learn: pieces on the centre files are worth more.
Score Planted(const Board& board) {
  const Bitboard centre = FileSquares(kFileD) | FileSquares(kFileE);
  return 60 * (Count(board.Men(kWhite) & centre) - Count(board.Men(kBlack) & centre));
}

Score ScoreBy(const Net& net, const Position& position) {
  const auto own = VisitGame(
      position, [](const auto& game, const auto& states) { return InputsOf(game, states.back()); });
  return Accumulator(net)(position.board(), own ? &*own : nullptr) * SignOf(position.board().side);
}

class Training : public testing::Test {
 protected:
  void Gather(const std::string& rule_set, int games = 24) {
    auto file = std::make_unique<std::stringstream>();
    SampleWriter writer(*file, RuleSet());
    ForRandomStates(rule_set, games, 40, [&](Position position) {
      Samples& samples = writer.Part(false);
      const size_t before = samples.samples.size();
      ASSERT_TRUE(samples.AddLine(position, "", Planted(position.board())).ok());
      if (samples.samples.size() > before) positions_.push_back(position);
    });
    writer.Finish();
    ASSERT_TRUE(SampleSet::Index("", std::move(file), samples_).ok());
  }

  Trainer Trained(int epochs, TrainingSettings settings,
                  Model start = Model::Untrained(2, 1)) const {
    Trainer trainer(samples_.training, std::move(start), settings);
    while (trainer.epochs_done() < epochs) EXPECT_TRUE(trainer.RunEpoch().ok());
    return trainer;
  }

  Split<SampleSet> samples_;
  std::vector<Position> positions_;
};

// This also shows that the trainer and the engine see the same inputs, from both sides.
TEST_F(Training, TheQuantizedNetPlaysWhatWasPlanted) {
  Gather("chessplus");
  const Net net = Trained(200, {.epochs = 200, .rate = 0.01F}).model().Quantized();
  int64_t error = 0;
  int64_t spread = 0;
  for (const Position& position : positions_) {
    error += std::abs(ScoreBy(net, position) - Planted(position.board()));
    spread += std::abs(Planted(position.board()));
  }
  EXPECT_LT(error, spread / 5);
}

TEST_F(Training, NeitherThreadsNorAnInterruptionChangeTheNet) {
  Gather("chess");
  const TrainingSettings settings{.epochs = 4};
  const Net whole =
      tbb::task_arena(1).execute([&] { return Trained(4, settings).model().Quantized(); });
  Trainer resumed = Trained(0, settings);
  ASSERT_TRUE(resumed.Restore(Trained(2, settings).Checkpoint()).ok());
  EXPECT_FALSE(resumed.model().Quantized() == whole);
  while (resumed.epochs_done() < 4) ASSERT_TRUE(resumed.RunEpoch().ok());
  EXPECT_TRUE(resumed.model().Quantized() == whole);
  EXPECT_FALSE(resumed.Restore("short").ok());
}

TEST_F(Training, AnEpochInSmallWindowsSeesEverySampleOnce) {
  Gather("chess", 240);
  ASSERT_GE(samples_.training.blocks(), 3);
  ASSERT_EQ(samples_.training.size(), positions_.size());
  // A model that does not move has the same loss in any order.
  Trainer still = Trained(0, {.epochs = 1, .rate = 0, .window = 2});
  EXPECT_NEAR(still.RunEpoch().value(), still.Loss(samples_.training).value(), 1e-9);
}

TEST_F(Training, WithNoBoardShareANetKeepsWhatItKnowsOfChess) {
  Gather("chessplus");
  const Net start = Model::Untrained(2, 1).Quantized();
  const Net tuned =
      Trained(5, {.epochs = 5, .rate = 0.01F, .board_share = 0}, Model(start)).model().Quantized();
  const Position chess = At("chess", "", "e2e4 d7d5 e4d5");
  EXPECT_EQ(ScoreBy(tuned, chess), ScoreBy(start, chess));
  EXPECT_NE(ScoreBy(tuned, positions_[3]), ScoreBy(start, positions_[3]));
}

TEST(Samples, LeaveOutTheOpeningChecksAndCaptures) {
  Samples samples;
  const std::vector<int32_t> scores = {1, 2, 3, 4, 5, 6, 7};
  ASSERT_TRUE(
      samples.AddGame({At("chess"), "e2e4 d7d5 e4d5 g8f6 f1b5 c8d7 b5c4", scores, 10, false, 1}, 0)
          .ok());
  std::vector<int> kept;
  kept.reserve(samples.samples.size());
  for (const Sample& sample : samples.samples) kept.push_back(sample.label);
  EXPECT_EQ(kept, (std::vector{-2, -4, 5, 7}));
}

TEST(Samples, TheHorizonDecidesHowMuchTheResultCounts) {
  const std::vector<int32_t> level = {0, 0};
  const auto targets = [&](double horizon, bool cut_short) {
    Samples samples;
    EXPECT_TRUE(samples.AddGame({At("chess"), "e2e4 e7e5", level, 10, cut_short}, horizon).ok());
    const auto percent = [&](int i) {
      return (200 * samples.samples.at(i).target / Sample::kFinestWhole + 1) / 2;
    };
    return std::pair(percent(0), percent(1));
  };
  EXPECT_EQ(targets(0, false), std::pair(50, 50));
  EXPECT_EQ(targets(4, false), std::pair(82, 10));
  EXPECT_EQ(targets(1e6, false), std::pair(100, 0));
  EXPECT_EQ(targets(4, true), std::pair(50, 50));
}

TEST(Samples, ALineLabelsThePositionAfterItsCaptures) {
  Samples samples;
  Position start = At("chess", "", "e2e4");
  ASSERT_TRUE(samples.AddLine(start, "d7d5 e4d5 d8d5 b1c3 d5a5", 30).ok());
  ASSERT_EQ(samples.samples.size(), 1);
  EXPECT_EQ(
      std::pair(static_cast<int>(samples.samples[0].row_count), int{samples.samples[0].label}),
      std::pair(30, 30));
  EXPECT_EQ(start.history().size(), 1);
}

Outcomes DrawnFrom(const Calibration& truth, uint64_t seed) {
  Outcomes outcomes;
  Random random(seed);
  for (int i = 0; i < 60'000; ++i) {
    const Score score = 40 * static_cast<int>(random.Below(41)) - 800;
    const int material = 6 * static_cast<int>(random.Below(14));
    const Forecast forecast = truth(score, material);
    const int roll = static_cast<int>(random.Below(1000));
    outcomes.Add(score, material,
                 roll < forecast.white_wins          ? 9
                 : roll < 1000 - forecast.black_wins ? 5
                                                     : 1);
  }
  return outcomes;
}

TEST(Calibrating, FindsAPlantedModelAndShowsTheGapOfAWrongOne) {
  const Calibration truth{{200, 80}, {250, 500}, 950, 800};
  const Calibration fitted = DrawnFrom(truth, 1).Fit();
  for (int end = 0; end < 2; ++end) {
    EXPECT_NEAR(fitted.half_way[end], truth.half_way[end], 15);
    EXPECT_NEAR(fitted.spread[end], truth.spread[end], 30);
  }
  EXPECT_EQ(fitted.margin, 800);
  const Outcomes others = DrawnFrom(truth, 2);
  EXPECT_LT(Outcomes::CalibrationError(others.Compare(fitted)), 0.005);
  EXPECT_GT(Outcomes::CalibrationError(others.Compare({{0, 0}, {200, 200}, 1000, 1000})), 0.08);
}

TEST(Calibration, EachVariantsIsEvenHandedAndRisesWithTheLead) {
  for (const Variant& variant : Variants()) {
    const Calibration& calibration = Calibration::Shipped(RuleSet::Parse(variant.name).value());
    for (int material : {0, 30, kFullMaterial}) {
      int last = 500;
      for (Score score = 0; score <= kMaxEval; score += score / 8 + 1) {
        const Forecast white = calibration(score, material);
        EXPECT_TRUE(
            calibration(-score, material) ==
            (Forecast{white.black_wins, white.draw, white.white_wins, 1000 - white.white_score}));
        EXPECT_GE(white.draw, 0);
        EXPECT_EQ(white.white_wins + white.draw + white.black_wins, 1000);
        EXPECT_GE(white.white_score, last);
        last = white.white_score;
      }
    }
  }
}

}  // namespace
}  // namespace tabiya
