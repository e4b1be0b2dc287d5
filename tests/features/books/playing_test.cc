#include "engine/book/choices.h"
#include "engine/book/player.h"
#include "engine/play/game.h"
#include "engine/play/habit.h"
#include "tests/engine/positions.h"
#include "tests/support/books.h"

namespace tabiya::book {
namespace {

TEST(BookPlayer, PlaysTheBestStepOrWithDiversityOneNearItOnEitherWing) {
  const Position root = At("chessplus");
  const Graph graph = GrownBook(root, 400);
  const Score best = graph[0].Value();
  std::set<std::string> steps;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    EXPECT_EQ(Probe(graph, root, {.seed = seed})->WhiteScore(), best);
    const SearchResult varied = *Probe(graph, root, {.diversity = 30, .seed = seed});
    EXPECT_GE(varied.WhiteScore(), best - 30);
    steps.insert(root.Text(varied.lines[0].steps[0]));
  }
  EXPECT_GT(steps.size(), 4);
  const Choice first = ChoicesAt(graph[0], CanonicalFormOf(root))[0];
  EXPECT_TRUE(steps.contains(first.step) && steps.contains(first.image));
}

TEST(BookPlayer, LeavesToTheSearchRepetitionsOtherRulesAndABestStepThatIsRuledOut) {
  const Position root = At("chess");
  const Graph graph = GrownBook(root, 20);
  const Step best = Probe(graph, root, {}).value().lines[0].steps[0];
  EXPECT_FALSE(Probe(graph, At("chess", "", "g1f3 g8f6 f3g1 f6g8"), {}));
  EXPECT_FALSE(Probe(graph, At("chess960"), {}));
  EXPECT_FALSE(Probe(graph, root, {.excluded = {best}}));
}

// White's entries of `type`, each with its turn, in games in which White is held to `habit`.
std::vector<std::vector<std::pair<int, Step>>> EntriesUnder(const std::string& habit,
                                                            PieceType type) {
  std::vector<std::vector<std::pair<int, Step>>> games;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    HabitPlayer held(*Must(HabitNamed(habit)), std::make_unique<OwnEngine>(64));
    OwnEngine free(64);
    const Player player{.nodes = 300, .diversity = 60};
    const PlayedGame game =
        Must(PlayGame(At("chessplus"), {.players = {player, player}, .seed = seed, .max_turns = 40},
                      {&held, &free}));
    games.emplace_back();
    for (int i = 0; i < std::ssize(game.steps); i += 2) {
      if (game.steps[i].IsFromHand() && game.steps[i].piece() == type)
        games.back().emplace_back(i / 2 + 1, game.steps[i]);
    }
  }
  return games;
}

// A player that may not enter its king at once sometimes loses with it in hand.
std::vector<std::pair<int, Step>> KingsUnder(const std::string& habit) {
  std::vector<std::pair<int, Step>> kings;
  for (const auto& game : EntriesUnder(habit, kKing))
    kings.insert(kings.end(), game.begin(), game.end());
  EXPECT_GE(kings.size(), 15) << habit;
  return kings;
}

TEST(Habit, HoldsAPlayerToTheTurnAndTheFileOfAnEntry) {
  for (const auto& king : EntriesUnder("king-early", kKing)) EXPECT_LE(king.at(0).first, 2);
  for (const auto& [turn, step] : KingsUnder("king-late")) EXPECT_GE(turn, 6);
  for (const auto& queen : EntriesUnder("queen-early", kQueen)) EXPECT_LE(queen.at(0).first, 2);
  const auto is_central = [](Step step) { return FileOf(step.from()) / 2 % 3 != 0; };
  for (const auto& [turn, step] : KingsUnder("king-wing")) EXPECT_FALSE(is_central(step));
  for (const auto& [turn, step] : KingsUnder("king-centre")) EXPECT_TRUE(is_central(step));
  for (const bool by_two : {false, true}) {
    for (const auto& rooks : EntriesUnder(by_two ? "push-two" : "push-less", kRook)) {
      for (const auto& [turn, step] : rooks) {
        if (is_central(step) && FileOf(step.to()) == FileOf(step.from()))
          EXPECT_EQ(RankOf(step.to()) == 3, by_two);
      }
    }
  }
}

TEST(Habit, IsKeptInThePlayersOwnLookAhead) {
  const Position start = At("chessplus");
  for (const auto& [name, enters] :
       {std::pair("king-late", false), std::pair("queen-early", true)}) {
    HabitPlayer held(*Must(HabitNamed(name)), std::make_unique<OwnEngine>(1024));
    const std::vector<Step> line = Must(held.Search(start, {.depth = 7})).lines[0].steps;
    ASSERT_GE(line.size(), 5);
    const PieceType type = enters ? kQueen : kKing;
    const auto is_it = [&](size_t at) { return line[at].IsFromHand() && line[at].piece() == type; };
    EXPECT_EQ(is_it(0) || is_it(2) || (!enters && is_it(4)), enters) << name;
  }
}

TEST(Habit, LetsTheKingEnterOnceItsFilesAreGone) {
  const Position position = At("chessplus", "1k6/pppppppp/8/8/8/8/PPPPPPP1/RNBQRB2[KN] w - - 0 7");
  HabitPlayer held(*Must(HabitNamed("king-centre")), std::make_unique<OwnEngine>(64));
  EXPECT_EQ(Must(held.Search(position, {.depth = 4})).lines[0].steps[0].piece(), kKing);
}

TEST(Habit, KeepsTheLastSquareThatTheSecondBishopNeeds) {
  const Position position = At("chessplus", "4k3/pppppppp/8/8/8/8/PPPPPPPP/BKR1Q3[RBNN] w - - 0 6");
  const auto allows = [&](const std::string& habit, const std::string& step) {
    return Must(HabitNamed(habit))->allows(position.board(), Must(position.Find(step)));
  };
  EXPECT_TRUE(allows("bishops-same", "B@g1"));
  EXPECT_FALSE(allows("bishops-same", "B@f1"));
  EXPECT_FALSE(allows("bishops-same", "N@g1"));
  EXPECT_FALSE(allows("bishops-same", "g2g3"));
  EXPECT_TRUE(allows("bishops-same", "N@f1"));
  EXPECT_TRUE(allows("bishops-opposite", "B@f1"));
  EXPECT_FALSE(allows("bishops-opposite", "B@g1"));
}

}  // namespace
}  // namespace tabiya::book
