#include "features/books/plan/shares.h"

#include <unordered_map>

#include "engine/book/canonical_form.h"

namespace tabiya::book {
namespace {

// Each kind of player takes this share of its steps as the other kind would.
constexpr double kLapses = 0.1;

// Where a chess player expects each piece, in percent, from the a file: where it starts in chess,
// and where it stands after castling or development. The tables are estimated, not fitted.
using ByFile = std::array<double, 8>;
constexpr std::array<ByFile, kTypeCount> kUsualFiles = {{{},
                                                         {1, 31, 7, 10, 7, 12, 31, 1},
                                                         {6, 8, 32, 4, 5, 31, 7, 7},
                                                         {24, 4, 10, 12, 15, 15, 2, 18},
                                                         {1, 2, 12, 62, 18, 3, 1, 1},
                                                         {2, 6, 6, 1, 33, 2, 42, 8}}};
// How often the pawn stays, goes one square and goes two, from the edge inwards.
constexpr std::array<std::array<double, 3>, 4> kUsualPushes = {
    {{0.75, 0.2, 0.05}, {0.55, 0.4, 0.05}, {0.5, 0.2, 0.3}, {0.15, 0.3, 0.55}}};

double UsualFile(PieceType type, int file, bool mirrored) {
  return kUsualFiles.at(type).at(mirrored ? kFileH - file : file);
}

double UsualPush(Step entry) {
  const int file = FileOf(entry.from());
  if (file != FileOf(entry.to())) return 1;
  return kUsualPushes.at(std::min(file, kFileH - file))
      .at(std::max(std::abs(RankOf(entry.to()) - RankOf(entry.from())) - 1, 0));
}

// For each step, in no unit. A node stands for its mirror image too, and the pieces that have
// entered say which way round the player is likely to see it.
std::vector<double> WeightsOfHabit(const Position& position, const std::vector<Step>& steps) {
  std::vector<double> weights(steps.size());
  if (position.rule_set().variant().name != "chessplus") return weights;
  const Board& board = position.board();
  for (const bool mirrored : {false, true}) {
    double likelihood = 1;
    for (Bitboard home = board.Men(board.side) & RankSquares(board.side, 0); home != 0;
         home &= home - 1) {
      const auto square = static_cast<Square>(std::countr_zero(home));
      likelihood *= UsualFile(TypeOf(board.At(square)), FileOf(square), mirrored);
    }
    const auto weight_of = [&](Step step) {
      return step.IsFromHand()
                 ? UsualFile(step.piece(), FileOf(step.from()), mirrored) * UsualPush(step)
                 : 0;
    };
    std::array<double, kTypeCount> by_type{};
    for (const Step step : steps) by_type.at(step.piece()) += weight_of(step);
    for (size_t i = 0; i < steps.size(); ++i) {
      if (!steps[i].IsFromHand()) continue;
      const PieceType type = steps[i].piece();
      const int urge = type == kKing ? 2 : board.InHand(board.side, type);
      weights[i] += likelihood * urge * weight_of(steps[i]) / by_type.at(type);
    }
  }
  return weights;
}

// A quarter at 10 centipawns, and a sixtieth at 40.
double WeightOfConceding(Score centipawns) {
  const double once = 40.0 / (40 + centipawns);
  const double thrice = once * once * once;
  return thrice * thrice;
}

}  // namespace

std::vector<Share> SharesAt(const Node& node, const Position& position) {
  if (node.IsOver()) return {};
  const std::vector<Step> steps = position.Steps();
  const std::vector<double> habits = WeightsOfHabit(position, steps);
  const bool symmetric = CanonicalFormOf(position).symmetric;
  std::vector<Share> shares;
  std::unordered_map<uint32_t, size_t> by_bits;
  std::unordered_map<std::string, size_t> by_text;
  for (size_t i = 0; i < steps.size(); ++i) {
    const Step image = symmetric ? steps[i].Transformed({.mirror = true}) : steps[i];
    const auto [place, is_new] =
        by_bits.emplace(std::max(steps[i].bits(), image.bits()), shares.size());
    if (is_new) shares.push_back({steps[i]});
    shares[place->second].of.casual += habits[i];
    by_text[position.Text(steps[i])] = place->second;
  }
  const Score value = node.Value();
  const auto valued = [&](const std::string& text, Score score) -> Share& {
    Share& share = shares[by_text.at(text)];
    share.of.careful = WeightOfConceding(std::abs(value - score));
    return share;
  };
  if (node.outside) valued(node.outside->FirstStep(), node.outside->score).is_best_outside = true;
  for (const Edge& edge : node.edges) valued(edge.step, edge.below.score).edge = &edge;

  ByPlayers all;
  for (const Share& share : shares) all += share.of;
  for (Share& share : shares) {
    const double good = share.of.careful / all.careful;
    const double usual = all.casual > 0 ? share.of.casual / all.casual : good;
    share.of = {good + kLapses * (usual - good), usual + kLapses * (good - usual)};
  }
  std::erase_if(shares, [](const Share& share) { return share.of.Mean() == 0; });
  std::ranges::stable_sort(shares, std::greater(),
                           [](const Share& share) { return share.of.Mean(); });
  shares.shrink_to_fit();
  return shares;
}

}  // namespace tabiya::book
