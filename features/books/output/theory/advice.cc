// The free games as rules of thumb and as set-ups. Squares are White's, with the king on the right.
#include <numeric>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "features/books/output/theory/values.h"
#include "features/books/theory/set_ups.h"
#include "features/books/theory/traits.h"
#include "report/render.h"

namespace tabiya::theory {
namespace {

constexpr double kNearlyAll = 0.9;
constexpr size_t kSetUpsShown = 4;
constexpr double kRarestSetUp = 0.03;
constexpr size_t kMovesOfAPlan = 5;
constexpr double kRarestMove = 0.12;

std::string Whole(double share) { return absl::StrFormat("%.0f%%", 100 * share); }
std::string SquareText(int file, int rank) {
  return {FileLetter(file), static_cast<char>('1' + rank)};
}

std::string EntryText(const Entry& entry) {
  return absl::StrCat(std::string{LetterOf(entry.type)}, "@", SquareText(entry.file, 0),
                      entry.push > 0 ? "," + SquareText(entry.file, 1 + entry.push) : "");
}

std::string MoveText(const EarlyMove& move) {
  const std::string mover = move.type != kPawn ? std::string{LetterOf(move.type)}
                            : move.takes       ? std::string{FileLetter(move.from_file)}
                                               : "";
  return absl::StrCat(mover, move.takes ? "x" : "", SquareText(move.file, move.rank));
}

// The set-up, against a side that has entered nothing.
Position PositionOfEntries(const std::vector<UsualEntry>& entries) {
  std::array<std::string, 4> ranks = {"11111111", "PPPPPPPP", "11111111", "11111111"};
  std::string hand = "KQRRBBNN";
  for (const auto& [entry, share] : entries) {
    ranks[0][entry.file] = LetterOf(entry.type);
    std::swap(ranks[1][entry.file], ranks.at(1 + entry.push)[entry.file]);
    hand.erase(hand.find(LetterOf(entry.type)), 1);
  }
  std::string fen = "8/pppppppp/8/8";
  for (auto rank = ranks.rbegin(); rank != ranks.rend(); ++rank) {
    fen += '/';
    for (const char square : *rank) {
      const bool extends = square == '1' && absl::ascii_isdigit(fen.back());
      extends ? static_cast<void>(++fen.back()) : fen.push_back(square);
    }
  }
  return Position::FromFen(ChessPlus(), absl::StrCat(fen, "[", hand, "kqrrbbnn] w - - 0 1"))
      .value();
}

Object SetUpObject(const SetUp& set_up, size_t all_sides) {
  std::vector<std::string> moves;
  for (const auto& [move, share] : set_up.moves) {
    if (moves.size() < kMovesOfAPlan && share >= kRarestMove)
      moves.push_back(absl::StrCat(MoveText(move), " (", Whole(share), ")"));
  }
  const std::string steps = absl::StrJoin(
      set_up.entries, " ",
      [](std::string* out, const UsualEntry& each) { *out += EntryText(each.entry); });
  const int lever = set_up.lever.value_or(-1);
  const bool far_wing = lever >= 0 && lever < kFileD;
  const bool apart = set_up.kings_apart > 0.5;
  const ScoreEstimate score = EstimateScore(set_up.points);
  return {{"name", NameOfSetUp(set_up.lever)},
          {"pawn", set_up.lever ? SquareText(lever, 3) : ""},
          {"share", Whole(static_cast<double>(set_up.sides) / static_cast<double>(all_sides))},
          {"order", steps},
          {"board", BoardValues(PositionOfEntries(set_up.entries), steps)},
          {"places", absl::StrJoin(set_up.entries, ", ",
                                   [](std::string* out, const UsualEntry& each) {
                                     absl::StrAppend(out, WordFor(each.entry.type), " ",
                                                     SquareText(each.entry.file, 0), " ",
                                                     Whole(each.share));
                                   })},
          {"apart", apart},
          {"kings", Whole(apart ? set_up.kings_apart : 1 - set_up.kings_apart)},
          {"storm", (far_wing && apart) || (lever > kFileE && !apart)},
          {"wing", (far_wing && !apart) || (lever > kFileE && apart)},
          {"centre", lever == kFileD || lever == kFileE},
          {"moves", absl::StrJoin(moves, ", ")},
          {"score", Whole(score.mean)},
          {"low", Whole(score.low)},
          {"high", Whole(score.high)},
          {"games", std::reduce(set_up.points.begin(), set_up.points.end())}};
}

// For each key, the share of sides with an entry of a type that `key_of` gives that key.
template <size_t kKeys, typename Function>
std::array<double, kKeys> SharesBy(const Sides& sides, PieceType type, Function key_of) {
  std::array<double, kKeys> shares{};
  for (const auto& [game, color] : sides) {
    std::set<int> keys;
    for (const Entry& entry : game->sides[color].entries) {
      if (entry.type == type) keys.insert(key_of(entry));
    }
    for (const int key : keys) shares.at(key) += 1 / static_cast<double>(sides.size());
  }
  return shares;
}

Object KingAdvice(const Sides& sides) {
  constexpr int kLastTurn = 8;
  auto by_turn = SharesBy<kLastTurn>(sides, kKing, [](const Entry& king) { return king.turn - 1; });
  std::partial_sum(by_turn.begin(), by_turn.end(), by_turn.begin());
  const auto* turn = std::ranges::lower_bound(by_turn, kNearlyAll);
  const auto files = SharesBy<kFilePairs.size()>(
      sides, kKing, [](const Entry& king) { return PairOf(king.file); });
  const auto* pair = std::ranges::max_element(files);
  const auto pushes = SharesBy<kPawnTakes + 1>(sides, kKing, std::mem_fn(&Entry::push));
  return {{"turn", turn - by_turn.data() + 1},
          {"by_then", Whole(*turn)},
          {"files", kFilePairs.at(pair - files.data())},
          {"there", Whole(*pair)},
          {"central", Whole(files[2] + files[3])},
          {"stays", Whole(pushes[0])},
          {"by_one", Whole(pushes[1])},
          {"by_two", Whole(pushes[2])}};
}

Object PieceAdvice(const Sides& sides, PieceType type) {
  constexpr size_t kFilesNamed = 3;
  const auto shares = SharesBy<8>(sides, type, std::mem_fn(&Entry::file));
  std::vector<int> files(shares.size());
  std::iota(files.begin(), files.end(), 0);
  std::ranges::stable_sort(files, std::greater(), [&](int file) { return shares.at(file); });
  files.resize(kFilesNamed);
  std::vector<int> turns;
  for (const auto& [game, color] : sides) {
    const Entry* first = game->sides[color].First(type);
    turns.push_back(first != nullptr ? first->turn : game->sides[color].turns);
  }
  std::ranges::sort(turns);
  return {{"piece", WordFor(type)},
          {"turn", turns[turns.size() / 2]},
          {"files", absl::StrJoin(files, ", ", [&](std::string* out, int file) {
             absl::StrAppend(out, SquareText(file, 0), " (", Whole(shares.at(file)), ")");
           })}};
}

}  // namespace

Object AdviceValues(const std::vector<Game>& games) {
  const Sides sides = SidesOf(games);
  if (sides.empty()) return nullptr;
  std::vector<Object> pieces;
  pieces.reserve(kMinorsAndMajors.size());
  for (const PieceType type : kMinorsAndMajors) pieces.push_back(PieceAdvice(sides, type));
  std::ranges::stable_sort(pieces, {},
                           [](const Object& piece) { return piece["turn"].get<int>(); });
  Object by_kings = Object::array();
  for (const bool apart : {false, true}) {
    const Sides some = WithKings(sides, apart);
    if (some.empty()) continue;
    by_kings.push_back(SetUpObject(SetUpsOf(some).front(), some.size()));
    by_kings.back()["sides"] = some.size();
  }
  return {{"kings_entry", KingAdvice(sides)},
          {"pieces", pieces},
          {"any_by_kings", !by_kings.empty()},
          {"by_kings", by_kings}};
}

Object NamedSetUps(const std::vector<Game>& games) {
  const Sides sides = SidesOf(games);
  Object named = Object::array();
  for (const SetUp& set_up : SetUpsOf(sides)) {
    if (named.size() < kSetUpsShown &&
        static_cast<double>(set_up.sides) >= kRarestSetUp * static_cast<double>(sides.size()))
      named.push_back(SetUpObject(set_up, sides.size()));
  }
  return named;
}

}  // namespace tabiya::theory
