#include "features/books/theory/set_ups.h"

#include <map>
#include <set>

namespace tabiya::theory {
namespace {

// The piece on each file.
using Array = std::array<PieceType, 8>;

// Added to each count, so that arrays with an entry that no side made can still be compared.
constexpr double kUnseen = 0.01;

Entry Typical(std::vector<Entry> entries) {
  std::array<int, kPawnTakes> pushes{};
  for (const Entry& entry : entries) {
    if (entry.push != kPawnTakes) ++pushes.at(entry.push);
  }
  std::ranges::sort(entries, {}, &Entry::turn);
  Entry typical = entries[entries.size() / 2];
  typical.push = static_cast<int>(std::ranges::max_element(pushes) - pushes.begin());
  return typical;
}

SetUp SetUpOf(std::optional<int> lever, const Sides& sides) {
  SetUp set_up{.lever = lever, .sides = std::ssize(sides), .entries = UsualEntries(sides)};
  const double each = 1 / static_cast<double>(sides.size());
  std::map<EarlyMove, double> moves;
  for (const auto& [game, color] : sides) {
    const Entering& own = game->sides[color];
    const Entering& other = game->sides[~color];
    if (other.Lever() != lever)
      ++set_up.points.at(color == kWhite ? game->white_points : kFullPoints - game->white_points);
    if (own.mirrored != other.mirrored) set_up.kings_apart += each;
    for (const EarlyMove& move : std::set(own.moves.begin(), own.moves.end())) moves[move] += each;
  }
  set_up.moves.assign(moves.begin(), moves.end());
  std::ranges::stable_sort(set_up.moves, std::greater(), &std::pair<EarlyMove, double>::second);
  return set_up;
}

}  // namespace

Sides SidesOf(const std::vector<Game>& games) {
  Sides sides;
  for (const Game& game : games) {
    for (const Color color : kColors) {
      if (game.sides[color].First(kKing) != nullptr) sides.emplace_back(&game, color);
    }
  }
  return sides;
}

Sides WithKings(Sides sides, bool apart) {
  std::erase_if(sides, [&](const auto& side) {
    const auto& [white, black] = side.first->sides;
    return white.First(kKing) == nullptr || black.First(kKing) == nullptr ||
           (white.mirrored != black.mirrored) != apart;
  });
  return sides;
}

std::vector<UsualEntry> UsualEntries(const Sides& sides) {
  std::map<std::pair<PieceType, int>, std::vector<Entry>> by_place;
  for (const auto& [game, color] : sides) {
    std::set<std::pair<PieceType, int>> places;
    for (const Entry& entry : game->sides[color].entries) {
      if (places.emplace(entry.type, entry.file).second)
        by_place[{entry.type, entry.file}].push_back(entry);
    }
  }
  const auto likelihood = [&](const Array& array) {
    double product = 1;
    for (int file = 0; file < std::ssize(array); ++file)
      product *= static_cast<double>(by_place[{array.at(file), file}].size()) + kUnseen;
    return product;
  };
  Array array = {kKnight, kKnight, kBishop, kBishop, kRook, kRook, kQueen, kKing};
  Array best = array;
  double highest = likelihood(best);
  while (std::ranges::next_permutation(array).found) {
    if (const double own = likelihood(array); own > highest) {
      highest = own;
      best = array;
    }
  }
  std::vector<UsualEntry> usual;
  for (int file = 0; file < std::ssize(best); ++file) {
    const std::vector<Entry>& entries = by_place[{best.at(file), file}];
    if (!entries.empty())
      usual.push_back({Typical(entries),
                       static_cast<double>(entries.size()) / static_cast<double>(sides.size())});
  }
  std::ranges::stable_sort(usual, {}, [](const UsualEntry& each) { return each.entry.turn; });
  return usual;
}

std::vector<SetUp> SetUpsOf(const Sides& sides) {
  std::map<std::optional<int>, Sides> by_lever;
  for (const auto& [game, color] : sides)
    by_lever[game->sides[color].Lever()].emplace_back(game, color);
  std::vector<SetUp> set_ups;
  set_ups.reserve(by_lever.size());
  for (const auto& [lever, its] : by_lever) set_ups.push_back(SetUpOf(lever, its));
  std::ranges::stable_sort(set_ups, std::greater(), &SetUp::sides);
  return set_ups;
}

const char* NameOfSetUp(std::optional<int> lever) {
  constexpr std::array kNames = {"Ware",        "Polish", "English", "Queen's Pawn",
                                 "King's Pawn", "Bird",   "Grob",    "Desprez"};
  return lever ? kNames.at(*lever) : "Hippopotamus";
}

}  // namespace tabiya::theory
