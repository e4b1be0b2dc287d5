#include "features/training/trainer/teacher.h"

#include <algorithm>
#include <cstring>

#include "base/status.h"
#include "base/whole_file.h"
#include "engine/net/kernels.h"
#include "features/training/trainer/simd.h"

namespace tabiya {
namespace nnue {

constexpr uint32_t kVersion = 0x7AF32F20;
constexpr uint32_t kArchitecture = 0x1C102EF2;
constexpr size_t kMaxBytes = 256 << 20;
constexpr int kWidth = 1024;
constexpr int kTiles = kWidth / kTileWidth;
constexpr int kKingSquares = 32;
constexpr int kInputsPerKing = 11 * 64;  // The two kings share a plane.
constexpr int kInputCount = kKingSquares * kInputsPerKing;
constexpr int kStacks = 8;
constexpr int kFull = 127;  // Of an activation.
constexpr int kWeightBits = 6;
constexpr int kOutputParts = 16;

using Row = std::array<Tile, kTiles>;

template <int kInputs, int kOutputs>
struct DenseLayer {
  std::array<int32_t, kOutputs> biases;
  std::array<std::array<int16_t, kInputs>, kOutputs> weights;  // Of eight bits in the file.

  [[gnu::always_inline]] std::array<int32_t, kOutputs> Of(
      const std::array<int16_t, kInputs>& inputs) const {
    std::array<int32_t, kOutputs> outputs;
    for (int output = 0; output < kOutputs; ++output) {
      int32_t sum = biases[output];
      for (int input = 0; input < kInputs; ++input) sum += weights[output][input] * inputs[input];
      outputs[output] = sum;
    }
    return outputs;
  }
};

struct LayerStack {
  DenseLayer<kWidth, 16> first;
  DenseLayer<32, 32> second;
  DenseLayer<32, 1> last;
};

// The first layer's sums for one side, and the board that they are of.
struct Sums {
  Row tiles;
  std::array<int32_t, kStacks> psqt{};
  Board board;
};

int16_t Activation(int sum) { return static_cast<int16_t>(std::clamp(sum, 0, kFull)); }

TABIYA_VECTORISED int32_t Positional(const LayerStack& stack, const Row& own, const Row& other) {
  // Each neuron of a side's first half is multiplied by its partner in the second.
  std::array<int16_t, kWidth> products;
  int16_t* product = products.data();
  for (const Row* side : {&own, &other}) {
    for (int tile = 0; tile < kTiles / 2; ++tile, product += kTileWidth) {
      for (int i = 0; i < kTileWidth; ++i) {
        product[i] = static_cast<int16_t>(Activation((*side)[tile].values[i]) *
                                          Activation((*side)[tile + kTiles / 2].values[i])) >>
                     7;
      }
    }
  }
  const std::array<int32_t, 16> first = stack.first.Of(products);
  // Fifteen go on both squared and as they are; the last goes straight to the output.
  std::array<int16_t, 32> hidden{};
  for (int i = 0; i < 15; ++i) {
    hidden[i] = static_cast<int16_t>(
        std::min<int64_t>(int64_t{first[i]} * first[i] >> (2 * kWeightBits + 7), kFull));
    hidden[15 + i] = Activation(first[i] >> kWeightBits);
  }
  std::ranges::transform(stack.second.Of(hidden), hidden.begin(),
                         [](int32_t sum) { return Activation(sum >> kWeightBits); });
  return stack.last.Of(hidden)[0] + first[15] * (600 * kOutputParts) / (kFull << kWeightBits);
}

// Takes values off the front of a file, and zeros once it has run out.
class Reader {
 public:
  explicit Reader(absl::string_view file) : rest_(file) {}

  absl::string_view Bytes(size_t count) {
    short_ = short_ || count > rest_.size();
    const absl::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }
  template <typename Value>
  void Read(Value& value) {
    const absl::string_view bytes = Bytes(sizeof(value));
    std::memcpy(&value, bytes.data(), bytes.size());
  }
  template <int kInputs, int kOutputs>
  void Read(DenseLayer<kInputs, kOutputs>& layer) {
    Read(layer.biases);
    for (auto& weights : layer.weights) {
      std::array<int8_t, kInputs> narrow{};
      Read(narrow);
      std::ranges::copy(narrow, weights.begin());
    }
  }
  uint32_t Word() {
    uint32_t word = 0;
    Read(word);
    return word;
  }
  bool ReadExactlyAll() const { return !short_ && rest_.empty(); }

 private:
  absl::string_view rest_;
  bool short_ = false;
};

}  // namespace nnue

struct Teacher::Contents {
  std::array<nnue::Row, nnue::kInputCount> rows;
  std::array<std::array<int32_t, nnue::kStacks>, nnue::kInputCount> psqt;
  std::array<nnue::LayerStack, nnue::kStacks> stacks;
  // By side and its king's square, since every input depends on that.
  std::array<BySquare<nnue::Sums>, 2> sums;

  const nnue::Sums& Update(Color viewer, const Board& board) {
    nnue::Sums& cached = sums[viewer][board.King(viewer)];
    const Symmetry view{viewer == kBlack, FileOf(board.King(viewer)) < kFileE};
    const Square king = view(board.King(viewer));
    const int first_row = (4 * (7 - RankOf(king)) + kFileH - FileOf(king)) * nnue::kInputsPerKing;
    Bitboard changed = board.Men(kWhite) ^ cached.board.Men(kWhite);
    for (PieceType type : kTypesByRank) changed |= board.Men(type) ^ cached.board.Men(type);
    const auto rows_of = [&](const Board& on, int sign, std::array<const Tile*, 64>& list) {
      size_t count = 0;
      for (Square square : SquaresOf(changed & on.Occupied())) {
        const PieceType type = TypeOf(on.At(square));
        const int plane = 2 * type + int{type != kKing && ColorOf(on.At(square)) != viewer};
        const int row = first_row + 64 * plane + view(square);
        list[count++] = rows[row].data();
        for (int stack = 0; stack < nnue::kStacks; ++stack)
          cached.psqt[stack] += sign * psqt[row][stack];
      }
      return RowList(list.data(), count);
    };
    std::array<const Tile*, 64> added;
    std::array<const Tile*, 64> removed;
    ChosenKernels().update(cached.tiles.data(), nnue::kTiles, rows_of(board, 1, added),
                           rows_of(cached.board, -1, removed));
    cached.board = board;
    return cached;
  }
};

Teacher::Teacher(std::unique_ptr<Contents> contents) : contents_(std::move(contents)) {}
Teacher::Teacher(Teacher&&) noexcept = default;
Teacher::~Teacher() = default;

absl::StatusOr<Teacher> Teacher::Read(const std::filesystem::path& path) {
  TABIYA_ASSIGN_OR_RETURN(const std::string file, ReadUnpackedFile(path, nnue::kMaxBytes));
  nnue::Reader reader(file);
  if (reader.Word() != nnue::kVersion || reader.Word() != nnue::kArchitecture)
    return Invalid(path.string(),
                   ": it is not a net of Stockfish 15.1, whose export_net writes one");
  reader.Bytes(reader.Word());  // A description.
  auto contents = std::make_unique<Contents>();
  reader.Word();  // Each part starts with a hash of its shape.
  nnue::Row biases;
  reader.Read(biases);
  for (BySquare<nnue::Sums>& by_king : contents->sums) {
    for (nnue::Sums& sums : by_king) sums.tiles = biases;
  }
  reader.Read(contents->rows);
  reader.Read(contents->psqt);
  for (nnue::LayerStack& stack : contents->stacks) {
    reader.Word();
    reader.Read(stack.first);
    reader.Read(stack.second);
    reader.Read(stack.last);
  }
  if (!reader.ReadExactlyAll()) return Invalid(path.string(), ": the net is cut short or damaged");
  return Teacher(std::move(contents));
}

int Teacher::Output(const Board& board) {
  const int stack = (Count(board.Occupied()) - 1) / 4;
  const nnue::Sums& own = contents_->Update(board.side, board);
  const nnue::Sums& other = contents_->Update(~board.side, board);
  return ((own.psqt[stack] - other.psqt[stack]) / 2 +
          nnue::Positional(contents_->stacks[stack], own.tiles, other.tiles)) /
         nnue::kOutputParts;
}

Score Teacher::Centipawns(const Board& board) {
  // Stockfish makes more of a lead while there are more pieces.
  const int percent =
      97 + (NonPawnMaterial(board, kWhite) + NonPawnMaterial(board, kBlack)) * 4 / 9;
  constexpr int kUnitsPerPawn = 361;
  return Output(board) * percent / kUnitsPerPawn;
}

}  // namespace tabiya
