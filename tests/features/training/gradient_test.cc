// The trainer's backward pass, against finite differences of a loss that is written out plainly.
#include <cmath>
#include <numeric>

#include "features/training/trainer/batch.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

class Gradient : public testing::Test {
 protected:
  static constexpr int kTiles = 2;

  Gradient() {
    GatherSamples();
    // Wide enough for SCReLU to clip many neurons at each end.
    for (Model::TileRows& rows : model_.tiles) {
      for (int row = 0; row < Model::kFactorRow; ++row) {
        for (float& weight : rows[row].values) weight = Draw(row < Model::kOutputRow ? 0.3F : 0.2F);
      }
    }
    for (float& weight : model_.psqt) weight = Draw(0.1F);

    std::vector<uint32_t> all(samples_.samples.size());
    std::iota(all.begin(), all.end(), 0);
    Batch batch;
    batch.Load(samples_, all);
    forward_loss_ = batch.Forward(model_) / static_cast<double>(all.size());
    for (int tile = 0; tile < kTiles; ++tile) batch.Backward(model_, tile, gradient_);
    batch.BackwardPsqt(gradient_);
  }

  // `weight(model)` picks the same weight of any model.
  template <typename Weight>
  void Compare(Weight weight) {
    constexpr double kStep = 1e-6;
    const double expected =
        (LossWith(&weight(model_), kStep).total - LossWith(&weight(model_), -kStep).total) /
        (2 * kStep);
    EXPECT_NEAR(weight(gradient_), expected, 1e-7 + 1e-3 * std::abs(expected));
    large_derivatives_ += std::abs(expected) > 1e-5 ? 1 : 0;
  }

  void CompareInRow(int row) {
    SCOPED_TRACE(row);
    const size_t tile = random_.Below(kTiles);
    const size_t neuron = random_.Below(kTileWidth);
    Compare([&](Model& model) -> float& { return model.tiles[tile][row].values[neuron]; });
  }

  const Sample& AnySample() { return samples_.samples[random_.Below(samples_.samples.size())]; }

  // One that is on in some sample, from either perspective.
  int AnyInput() {
    const Sample& sample = AnySample();
    const int row = samples_.rows[sample.first_row + random_.Below(sample.row_count)];
    return random_.Below(2) == 0 ? row : OtherRow(row, sample.mirrors_differ != 0);
  }

  struct Loss {
    double squared_error = 0;  // In expected score.
    double total = 0;          // With the Huber loss of the score itself.
  };

  // The mean loss with one weight changed.
  Loss LossWith(const float* changed, double change) const {
    Loss loss;
    const auto count = static_cast<double>(samples_.samples.size());
    for (const Sample& sample : samples_.samples) {
      const double score = ScoreWith(sample, changed, change);
      const double share = 1 / (1 + std::pow(10, -score / 400));
      const double error =
          (sample.floor + (sample.ceiling - sample.floor) * share) / Sample::kWhole -
          static_cast<double>(sample.target) / Sample::kFinestWhole;
      const double miss = std::abs(score - sample.label) / Model::kUnit;
      const double huber = miss < 1 ? miss * miss / 2 : miss - 0.5;
      const bool whole_range = sample.ceiling - sample.floor == Sample::kWhole;
      loss.squared_error += error * error / count;
      loss.total += (error * error + (whole_range ? 0.01 * huber : 0)) / count;
    }
    return loss;
  }

  double forward_loss_ = 0;
  int large_derivatives_ = 0;

 private:
  float Draw(float most) { return most * (static_cast<float>(random_.Below(2001)) / 1000 - 1); }

  // Positions with and without hands, under every adjustment that a variant can make.
  void GatherSamples() {
    ForRandomStates("chessplus", 2, 90, [&](Position position) {
      if (position.history().size() % 13 == 5) ASSERT_TRUE(samples_.AddLine(position, "", 0).ok());
    });
    for (int i = 0; Sample & sample : samples_.samples) {
      sample.label = static_cast<int16_t>(Draw(500));
      sample.target = random_.Below(Sample::kFinestWhole);
      sample.offset = static_cast<int16_t>(Draw(100));
      sample.mirrors_differ = i % 2;
      sample.discount = i % 4 < 2 ? 0 : 75;
      if (i++ % 3 != 0) continue;
      sample.floor = 40;
      sample.ceiling = 200;
    }
  }

  // In centipawns.
  double ScoreWith(const Sample& sample, const float* changed, double change) const {
    const auto read = [&](const float& weight) {
      return weight + (&weight == changed ? change : 0);
    };
    double output = read(model_.psqt[kRows + sample.bucket]);
    for (int side = 0; side < 2; ++side) {
      std::vector<int> inputs;
      for (int row : std::span(samples_.rows).subspan(sample.first_row, sample.row_count))
        inputs.push_back(side == 0 ? row : OtherRow(row, sample.mirrors_differ != 0));
      for (int input : inputs) output += (side == 0 ? 1 : -1) * read(model_.psqt[input]);
      for (const Model::TileRows& rows : model_.tiles) {
        const TileRow& weights = rows[Model::kOutputRow + 2 * sample.bucket + side];
        for (int neuron = 0; neuron < kTileWidth; ++neuron) {
          double sum = read(rows[Model::kBiasRow].values[neuron]);
          for (int input : inputs) sum += read(rows[input].values[neuron]);
          output += std::pow(std::clamp(sum, 0.0, 1.0), 2) * read(weights.values[neuron]);
        }
      }
    }
    return (output * Model::kUnit + sample.offset) * (100 - sample.discount) / 100;
  }

  Random random_{1};
  Samples samples_;
  Model model_{kTiles};
  Model gradient_{kTiles};
};

TEST_F(Gradient, IsOfTheLossThatTheForwardPassReports) {
  EXPECT_NEAR(forward_loss_, LossWith(nullptr, 0).squared_error, 1e-6);
}

TEST_F(Gradient, OfTheInputWeightsMatchesFiniteDifferences) {
  for (int i = 0; i < 40; ++i) CompareInRow(AnyInput());
  EXPECT_GE(large_derivatives_, 10);
}

TEST_F(Gradient, OfTheBiasesMatchesFiniteDifferences) {
  for (int i = 0; i < 20; ++i) CompareInRow(Model::kBiasRow);
  EXPECT_GE(large_derivatives_, 10);
}

TEST_F(Gradient, OfTheOutputWeightsMatchesFiniteDifferences) {
  for (int i = 0; i < 30; ++i) CompareInRow(Model::kOutputRow + 2 * AnySample().bucket + i % 2);
  EXPECT_GE(large_derivatives_, 10);
}

TEST_F(Gradient, OfThePsqtWeightsAndOutputBiasesMatchesFiniteDifferences) {
  for (int i = 0; i < 20; ++i) {
    const int index = i % 4 == 0 ? kRows + AnySample().bucket : AnyInput();
    SCOPED_TRACE(index);
    Compare([&](Model& model) -> float& { return model.psqt[index]; });
  }
  EXPECT_GE(large_derivatives_, 10);
}

}  // namespace
}  // namespace tabiya
