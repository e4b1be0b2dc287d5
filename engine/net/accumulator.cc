#include "engine/net/accumulator.h"

#include <utility>

namespace tabiya {

Accumulator::Accumulator(const Net& net, const Kernels& kernels) : net_(net), kernels_(kernels) {
  for (std::array<Sums, 2>& by_mirror : sums_) {
    for (Sums& sums : by_mirror) std::ranges::copy(net.biases, sums.tiles.begin());
  }
}

inline const Accumulator::Sums& Accumulator::Update(Perspective perspective, const Board& board,
                                                    const VariantInputs* own) {
  Sums& sums = sums_[perspective.viewer][perspective.mirror ? 1 : 0];
  std::array<const Tile*, kRows> added;
  std::array<const Tile*, kRows> removed;
  size_t additions = 0;
  size_t removals = 0;
  int psqt = sums.psqt;
  const Tile* const rows = net_.rows.data();
  const ptrdiff_t tiles = net_.tiles;
  const auto add = [&](int row) {
    added[additions++] = rows + row * tiles;
    psqt += net_.psqt[row];
  };
  const auto remove = [&](int row) {
    removed[removals++] = rows + row * tiles;
    psqt -= net_.psqt[row];
  };
  const auto row_of_piece = [&](const Board& on, Square square) {
    return perspective.Row(ColorOf(on.At(square)), TypeOf(on.At(square)), square);
  };

  Bitboard changed = board.Men(kWhite) ^ sums.board.Men(kWhite);
  for (PieceType type : kTypesByRank) changed |= board.Men(type) ^ sums.board.Men(type);
  for (Square square : SquaresOf(changed & board.Occupied())) add(row_of_piece(board, square));
  for (Square square : SquaresOf(changed & sums.board.Occupied()))
    remove(row_of_piece(sums.board, square));
  sums.board = board;

  if (own != nullptr || sums.has_own) {
    static constexpr VariantInputs kNone;
    const VariantInputs& now = own != nullptr ? *own : kNone;
    for (Color color : kColors) {
      for (int plane = kTypeCount; plane < kPlaneCount; ++plane) {
        const Bitboard on = now.At(color, plane);
        const Bitboard was = std::exchange(sums.own.At(color, plane), on);
        if (on == was) continue;
        for (Square input : SquaresOf(on & ~was)) add(perspective.Row(color, plane, input));
        for (Square input : SquaresOf(was & ~on)) remove(perspective.Row(color, plane, input));
      }
    }
    sums.has_own = own != nullptr;
  }
  sums.psqt = psqt;
  kernels_.update(sums.tiles.data(), net_.tiles, {added.data(), additions},
                  {removed.data(), removals});
  return sums;
}

Score Accumulator::operator()(const Board& board, const VariantInputs* own) {
  const int bucket = OutputBucketOf(board, own != nullptr ? own->in_hand : 0);
  const Tile* weights = &net_.output_weights[size_t{2} * bucket * net_.tiles];
  uint32_t hidden = 0;
  int psqt_sum = net_.output_biases[bucket];
  // White first, whoever is to move, since the branches in Update are then easier to foresee.
  for (Color viewer : kColors) {
    const Sums& sums = Update(Perspective::Of(board, viewer), board, own);
    const bool moves = viewer == board.side;
    hidden +=
        kernels_.screlu_dot(sums.tiles.data(), weights + (moves ? 0 : net_.tiles), net_.tiles);
    psqt_sum += moves ? sums.psqt : -sums.psqt;
  }
  constexpr int64_t kSquare = int64_t{Net::kActivationMax} * Net::kActivationMax;
  const int64_t scaled =
      int64_t{static_cast<int32_t>(hidden)} * Net::kCentipawnsPerUnit * Net::kPsqtScale;
  return static_cast<Score>((scaled + psqt_sum * kSquare) / (kSquare * Net::kPsqtScale));
}

}  // namespace tabiya
