// What the free games show at a glance.
#include <cmath>
#include <map>
#include <numeric>

#include "absl/strings/str_format.h"
#include "features/books/output/theory/values.h"
#include "features/books/theory/traits.h"
#include "report/text.h"
#include "stats/diversity.h"

namespace tabiya::theory {
namespace {

using Names = std::vector<std::string>;

constexpr int kTurnsMapped = 8;
constexpr int kChess960Arrays = 960;
constexpr size_t kSetUpsNamed = 5;

struct Place {
  int row = 0;
  int column = 0;
};

// `place` says where an entry counts, if anywhere. The shares are of each row, or of the whole map.
template <typename Function>
Object MapOf(const std::vector<Game>& games, const Names& rows, const Names& columns, bool by_row,
             Function place) {
  std::vector counts(rows.size(), std::vector<double>(columns.size()));
  double all = 0;
  for (const Game& game : games) {
    for (const Entering& side : game.sides) {
      for (const Entry& entry : side.entries) {
        const std::optional<Place> at = place(entry);
        if (!at) continue;
        ++counts.at(at->row).at(at->column);
        ++all;
      }
    }
  }
  double most = 0;
  for (std::vector<double>& row : counts) {
    const double whole = std::max(by_row ? std::reduce(row.begin(), row.end()) : all, 1.0);
    for (double& count : row) most = std::max(most, count /= whole);
  }
  Object map = {{"columns", columns}};
  for (size_t i = 0; i < rows.size(); ++i) {
    Object& row = map["rows"].emplace_back(Object{{"label", rows[i]}});
    for (double share : counts[i]) {
      row["cells"].push_back({{"text", absl::StrFormat("%.0f", 100 * share)},
                              {"heat", share > 0 ? Rounded(share / most) : 0}});
    }
  }
  return map;
}

int RowOf(const Entry& entry) { return kKing - entry.type; }

// A game is one sample, since its two sides depend on each other.
template <typename Test>
Names RateCells(const std::vector<Game>& games, Test test) {
  std::array<int64_t, 3> by_sides{};
  for (const Game& game : games) {
    const std::optional<bool> white = test(game, kWhite);
    const std::optional<bool> black = test(game, kBlack);
    if (white && black) ++by_sides[int{*white} + int{*black}];
  }
  const int64_t sample = std::reduce(by_sides.begin(), by_sides.end());
  if (sample == 0) return {"", "", "0"};
  const ScoreEstimate rate = EstimateScore(by_sides);
  return {absl::StrFormat("%.2f%%", 100 * rate.mean),
          absl::StrFormat("%.2f%% to %.2f%%", 100 * rate.low, 100 * rate.high), Grouped(sample)};
}

std::string Kinds(double count) {
  return std::isfinite(count) ? Grouped(std::llround(count)) : "no limit";
}

using SetUps = std::map<std::string, int64_t>;

Diversity VarietyOfSetUps(const SetUps& set_ups) {
  std::vector<int64_t> counts;
  for (const auto& [set_up, count] : set_ups) counts.push_back(count);
  return DiversityOf(counts);
}

Names VarietyCells(const SetUps& set_ups) {
  const Diversity variety = VarietyOfSetUps(set_ups);
  return {Grouped(variety.samples), Grouped(variety.richness), Kinds(variety.chao1),
          Kinds(variety.inverse_simpson), Kinds(variety.low) + " to " + Kinds(variety.high)};
}

// The first rank from a to h, if each file took one piece.
std::string FirstRankOf(const std::string& set_up) {
  std::string rank;
  for (size_t at = 0; at < set_up.size(); at += 2) {
    if (set_up[at] != FileLetter(static_cast<int>(at / 2))) return "";
    rank += set_up[at + 1];
  }
  return rank;
}

std::string Commonest(const std::array<SetUps, 3>& set_ups) {
  std::map<std::string, int64_t> ranks;
  for (Color color : kColors) {
    for (const auto& [set_up, count] : set_ups[color]) {
      std::string rank = FirstRankOf(set_up);
      if (rank.find('K') < kFileE) std::ranges::reverse(rank);
      if (!rank.empty()) ranks[rank] += count;
    }
  }
  std::vector<std::pair<std::string, int64_t>> sorted(ranks.begin(), ranks.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
  sorted.resize(std::min(sorted.size(), kSetUpsNamed));
  std::string text;
  for (const auto& [rank, count] : sorted)
    absl::StrAppend(&text, text.empty() ? "" : ", ", rank, " (", Grouped(count), ")");
  return text;
}

}  // namespace

Object EntryMaps(const std::vector<Game>& games) {
  const auto king = [](const Entry& entry) {
    return entry.type == kKing ? std::optional(Place{PairOf(entry.file), entry.turn - 1})
                               : std::nullopt;
  };
  const auto place = [](const Entry& entry) { return Place{RowOf(entry), entry.file}; };
  const auto order = [](const Entry& entry) {
    return Place{RowOf(entry), std::min(entry.turn - 1, kTurnsMapped)};
  };
  const auto push = [](const Entry& entry) {
    return Place{entry.type == kKing ? 0 : 1 + PairOf(entry.file), entry.push};
  };
  const Names pieces = {"king", "queen", "rook", "bishop", "knight"};
  Names turns;
  for (int turn = 1; turn <= kTurnsMapped; ++turn) turns.push_back(absl::StrCat(turn));
  Names all_turns = turns;
  all_turns.emplace_back("later");
  Names pushers = {"king"};
  for (const char* pair : kFilePairs) pushers.push_back(absl::StrCat("other piece on ", pair));
  return {{"king", MapOf(games, {kFilePairs.begin(), kFilePairs.end()}, turns, false, king)},
          {"place", MapOf(games, pieces, {"a", "b", "c", "d", "e", "f", "g", "h"}, true, place)},
          {"order", MapOf(games, pieces, all_turns, true, order)},
          {"push", MapOf(games, pushers, {"stayed", "by one", "by two", "took"}, true, push)}};
}

Object HandRates(const std::vector<Game>& games) {
  const auto kept = [](const Game& game, Color color) { return game.sides[color].KeptAPiece(); };
  const auto stranded = [](const Game& game, Color color) { return game.sides[color].stranded; };
  const auto kingless = [](const Game& game, Color color) {
    return game.lost_kingless && (game.white_points < kDrawPoints) == (color == kWhite);
  };
  return {{"kept", RateCells(games, kept)},
          {"stranded", RateCells(games, stranded)},
          {"kingless", RateCells(games, kingless)}};
}

Object SetUpValues(const std::vector<Game>& games) {
  std::array<SetUps, 3> set_ups;
  for (const Game& game : games) {
    const std::optional<std::string> white = game.sides[kWhite].SetUp();
    const std::optional<std::string> black = game.sides[kBlack].SetUp();
    if (white) ++set_ups[0][*white];
    if (black) ++set_ups[1][*black];
    if (white && black) ++set_ups[2][*white + *black];
  }
  const Diversity both = VarietyOfSetUps(set_ups[2]);
  if (both.samples < 2) return nullptr;
  const bool more = both.low > kChess960Arrays;
  const bool less = both.high < kChess960Arrays;
  return {{"white", VarietyCells(set_ups[0])},
          {"black", VarietyCells(set_ups[1])},
          {"both", VarietyCells(set_ups[2])},
          {"more", more},
          {"less", less},
          {"unclear", !more && !less},
          {"commonest", Commonest(set_ups)}};
}

}  // namespace tabiya::theory
