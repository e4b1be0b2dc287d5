#include "engine/net/net.h"

#include "engine/net/accumulator.h"
#include "engine/net/shipped.h"
#include "engine/net/variant_inputs.h"
#include "engine/rules/visit.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

// With a reach of 32767, sums overflow all the time.
Net RandomNet(int tiles, int reach) {
  Net net(tiles);
  Random random(tiles);
  const auto draw = [&](int most) {
    return static_cast<int16_t>(static_cast<int>(random.Below(2 * most + 1)) - most);
  };
  for (auto [part, most] : {std::pair(&net.rows, reach),
                            {&net.biases, reach},
                            {&net.output_weights, Net::kLargestOutputWeight}}) {
    for (Tile& tile : *part) {
      for (int16_t& value : tile.values) value = draw(most);
    }
  }
  for (int16_t& value : net.psqt) value = draw(1000);
  for (int16_t& value : net.output_biases) value = draw(1000);
  return net;
}

std::optional<VariantInputs> VariantInputsOf(const Position& position) {
  return VisitGame(
      position, [](const auto& game, const auto& states) { return InputsOf(game, states.back()); });
}

// The arithmetic of the manual, from nothing.
Score Plainly(const Net& net, const Board& board, const VariantInputs& own) {
  const int bucket = OutputBucketOf(board, own.in_hand);
  int64_t hidden = 0;
  int64_t psqt_sum = net.output_biases[bucket];
  for (int half = 0; half < 2; ++half) {
    std::vector<int> rows;
    Perspective::Of(board, half == 0 ? board.side : ~board.side)
        .ForEachRow(board, own, [&](int row) { rows.push_back(row); });
    for (int row : rows) psqt_sum += half == 0 ? net.psqt[row] : -net.psqt[row];
    for (int tile = 0; tile < net.tiles; ++tile) {
      for (int i = 0; i < kTileWidth; ++i) {
        int sum = net.biases[tile].values[i];
        for (int row : rows) sum += net.rows[row * net.tiles + tile].values[i];
        const int64_t clipped = std::clamp<int>(static_cast<int16_t>(sum), 0, 255);
        hidden += clipped * clipped *
                  net.output_weights[(2 * bucket + half) * net.tiles + tile].values[i];
      }
    }
  }
  return static_cast<Score>((16 * hidden + psqt_sum * 255 * 255) / (int64_t{8} * 255 * 255));
}

class Nets : public testing::TestWithParam<std::string> {};

TEST_P(Nets, UpdatingOnEveryPathGivesThePlainSum) {
  for (const Net& net : {RandomNet(5, 40), RandomNet(1, INT16_MAX)}) {
    std::map<std::string, Accumulator> paths;
    for (const Kernels& kernels : SupportedKernels()) paths.try_emplace(kernels.name, net, kernels);
    ForRandomStates(GetParam(), 2, 100, [&](const Position& position) {
      const std::optional<VariantInputs> own = VariantInputsOf(position);
      const Score plain = Plainly(net, position.board(), own.value_or(VariantInputs()));
      for (auto& [name, path] : paths)
        EXPECT_EQ(path(position.board(), own ? &*own : nullptr), plain) << name;
    });
  }
}

INSTANTIATE_TEST_SUITE_P(RuleSets, Nets, testing::ValuesIn(EveryRuleSet()), TestNameOf);

TEST(NetInputs, TellStatesWithTheSameBoardApart) {
  const std::string pieces = "4k3/pppp4/8/8/8/8/PPPP4/R3K3";
  const auto differ = [&](const std::string& rule_set, const std::string& one,
                          const std::string& other) {
    const auto planes = [&](const std::string& rest) {
      return VariantInputsOf(At(rule_set, pieces + rest)).value_or(VariantInputs()).planes;
    };
    return planes(one) != planes(other);
  };
  EXPECT_TRUE(differ("chessplus", "[N] w - - 0 9", "[NN] w - - 0 9"));
  EXPECT_TRUE(differ("antiprechess", "[N] w - - 0 9", "[n] w - - 0 9"));
  EXPECT_TRUE(differ("marseillais", " w - - 0 1", " w - - 0 9"));
  EXPECT_TRUE(differ("balanced", " w - - 0 9", " w - - 0 9 phase=single"));
  EXPECT_TRUE(differ("delay", " w - - 0 9 orders=a1b1+0", " w - - 0 9 orders=a1b1+1"));
  EXPECT_TRUE(differ("delay", " w - - 0 10 spent=1/0", " w - - 0 10 spent=2/0"));
}

TEST(NetFile, ReadsBackAndRefusesDamage) {
  Net net = RandomNet(2, 100);
  const std::string file = net.File();
  EXPECT_TRUE(*Net::Parse(file).value() == net);
  EXPECT_EQ(Net::Parse("").status().message(), "it is not a Tabiya net");
  EXPECT_FALSE(Net::Parse(file.substr(0, file.size() - 1)).ok());
  EXPECT_EQ(Net::Parse(std::string(file).replace(10, 1, "\2")).status().message(),
            "the net is in the format of a later Tabiya");
  net.output_weights[3].values[5] = 128;
  EXPECT_EQ(Net::Parse(net.File()).status().message(), "the net has a weight out of range");
  EXPECT_LE(Net(Net::kMaxTiles).File().size(), Net::kMaxBytes);
}

}  // namespace
}  // namespace tabiya
