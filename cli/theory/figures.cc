#include "cli/theory/figures.h"

#include <cmath>
#include <map>
#include <numeric>

#include "absl/strings/str_format.h"
#include "cli/output/text.h"
#include "cli/theory/traits.h"
#include "coordinator/stats/variety.h"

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
report::HeatMap MapOf(const std::vector<Game>& games, std::string caption, const Names& rows,
                      Names columns, bool by_row, Function place) {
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
  report::HeatMap map{std::move(caption), std::move(columns)};
  for (size_t i = 0; i < rows.size(); ++i) {
    map.rows.push_back({rows[i]});
    for (double share : counts[i])
      map.rows.back().cells.push_back(
          {absl::StrFormat("%.0f", 100 * share), share > 0 ? share / most : 0});
  }
  return map;
}

Names Pieces() { return {"king", "queen", "rook", "bishop", "knight"}; }
int RowOf(const Entry& entry) { return kKing - entry.type; }

Names Turns() {
  Names turns;
  for (int turn = 1; turn <= kTurnsMapped; ++turn) turns.push_back(absl::StrCat(turn));
  return turns;
}

// A game is one sample, since its two sides depend on each other.
template <typename Test>
Names RateRow(const std::vector<Game>& games, const std::string& label, Test test) {
  std::array<int64_t, 3> by_sides{};
  for (const Game& game : games) {
    const std::optional<bool> white = test(game, kWhite);
    const std::optional<bool> black = test(game, kBlack);
    if (white && black) ++by_sides[int{*white} + int{*black}];
  }
  const int64_t sample = std::reduce(by_sides.begin(), by_sides.end());
  if (sample == 0) return {label, "", "", "0"};
  const ScoreEstimate rate = EstimateScore(by_sides);
  return {label, absl::StrFormat("%.2f%%", 100 * rate.mean),
          absl::StrFormat("%.2f%% to %.2f%%", 100 * rate.low, 100 * rate.high), Grouped(sample)};
}

std::string Kinds(double count) {
  return std::isfinite(count) ? Grouped(std::llround(count)) : "no limit";
}

using SetUps = std::map<std::string, int64_t>;

Variety VarietyOf(const SetUps& set_ups) {
  std::vector<int64_t> counts;
  for (const auto& [set_up, count] : set_ups) counts.push_back(count);
  return tabiya::VarietyOf(counts);
}

// The first rank from a to h, if each file took one piece.
std::string RankOf(const std::string& set_up) {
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
      std::string rank = RankOf(set_up);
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

report::HeatMap KingMap(const std::vector<Game>& games) {
  return MapOf(games, "Where and on which turn the king entered, in percent of all kings.",
               {kFilePairs.begin(), kFilePairs.end()}, Turns(), false, [](const Entry& entry) {
                 return entry.type == kKing
                            ? std::optional(Place{PairOf(entry.file), entry.turn - 1})
                            : std::nullopt;
               });
}

report::HeatMap PlaceMap(const std::vector<Game>& games) {
  return MapOf(games, "The file of each piece's entries, in percent, with the king on e to h.",
               Pieces(), {"a", "b", "c", "d", "e", "f", "g", "h"}, true,
               [](const Entry& entry) { return Place{RowOf(entry), entry.file}; });
}

report::HeatMap OrderMap(const std::vector<Game>& games) {
  Names columns = Turns();
  columns.emplace_back("later");
  return MapOf(games, "The turn of each piece's entries, in percent.", Pieces(), columns, true,
               [](const Entry& entry) {
                 return Place{RowOf(entry), std::min(entry.turn - 1, kTurnsMapped)};
               });
}

report::HeatMap PushMap(const std::vector<Game>& games) {
  Names rows = {"king"};
  for (const char* pair : kFilePairs) rows.push_back(absl::StrCat("officer on ", pair));
  return MapOf(games, "What the pawn did at an entry, in percent.", rows,
               {"stayed", "by one", "by two", "took"}, true, [](const Entry& entry) {
                 return Place{entry.type == kKing ? 0 : 1 + PairOf(entry.file), entry.push};
               });
}

report::Table HandTable(const std::vector<Game>& games) {
  return {{"a side", "share of sides", "95% interval", "games"},
          {RateRow(games, absl::StrCat("has a piece in hand on turn ", kLateTurn),
                   [](const Game& game, Color color) { return game.sides[color].KeptAPiece(); }),
           RateRow(games, "ends with a piece stranded: in hand, with no pawn to enter behind",
                   [](const Game& game, Color color) { return game.sides[color].stranded; }),
           RateRow(games, "loses because its king cannot enter", [](const Game& game, Color color) {
             return game.lost_kingless && (game.white_points < kDrawPoints) == (color == kWhite);
           })}};
}

std::vector<report::Block> SetUpBlocks(const std::vector<Game>& games) {
  std::array<SetUps, 3> set_ups;
  for (const Game& game : games) {
    const std::optional<std::string> white = game.sides[kWhite].SetUp();
    const std::optional<std::string> black = game.sides[kBlack].SetUp();
    if (white) ++set_ups[0][*white];
    if (black) ++set_ups[1][*black];
    if (white && black) ++set_ups[2][*white + *black];
  }
  report::Table table{{"set-ups of", "games", "seen", "at least", "effective", "95% interval"}};
  for (size_t i = 0; i < set_ups.size(); ++i) {
    const Variety variety = VarietyOf(set_ups[i]);
    if (variety.samples < 2) continue;
    table.rows.push_back({std::array{"White", "Black", "both sides"}[i], Grouped(variety.samples),
                          Grouped(variety.seen), Kinds(variety.at_least), Kinds(variety.effective),
                          Kinds(variety.low) + " to " + Kinds(variety.high)});
  }
  const Variety both = VarietyOf(set_ups[2]);
  if (both.samples < 2) return {report::Paragraph{"Too few games had all the pieces entered."}};
  const char* verdict = both.low > kChess960Arrays    ? "more varied than"
                        : both.high < kChess960Arrays ? "less varied than"
                                                      : "not shown to differ from";
  return {report::Paragraph{absl::StrCat(
              "A set-up is the file of each of a side's eight pieces, in the games where all "
              "entered. \"At least\" adds Chao's estimate of the unseen ones. \"Effective\" is the "
              "number of equally likely set-ups that would coincide as often. Chess960 has 960 for "
              "both sides together, and by that measure these games are ",
              verdict, " Chess960. More diversity in the players gives more set-ups.")},
          table,
          report::Paragraph{"The commonest, from a to h with the king on the right, and how often "
                            "a side had them: " +
                            Commonest(set_ups) + "."}};
}

}  // namespace tabiya::theory
