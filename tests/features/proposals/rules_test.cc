#include <gtest/gtest.h>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/board/distance.h"
#include "features/proposals/plan/candidates.h"
#include "features/proposals/rules/proposal.h"
#include "features/proposals/rules/reachability.h"
#include "tests/engine/positions.h"

namespace tabiya {
namespace {

Policy Shipped(const char* name) { return Policy::Parse(Policy::Read(name).value()).value(); }

std::string Broken(const Policy& policy, const std::string& fen) {
  return absl::StrJoin(policy.Screen(At("chess", fen)), " ",
                       [](std::string* out, const Policy::Breach& breach) { *out += breach.rule; });
}

TEST(Proposal, HasItsCountersResetAndNoHistory) {
  const Position proposal = ProposalOf(At("chess", "", "g1f3 g8f6 f3g1 f6g8 g1f3")).value();
  EXPECT_EQ(proposal.Fen(), "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq - 0 1");
  EXPECT_TRUE(proposal.history().empty());
  EXPECT_FALSE(ProposalOf(At("chess", "7k/8/8/8/8/8/8/R5K1 w - - 120 90"))->Ending());
}

TEST(Proposal, MayBeStalemateButNotCheckmateOrAnotherGame) {
  EXPECT_TRUE(ProposalOf(At("chess", "7k/5Q2/8/8/8/8/8/K7 b - -")).ok());
  EXPECT_EQ(ProposalOf(At("chess", "", "f2f3 e7e5 g2g4 d8h4")).status().message(),
            "White is checkmated, so this cannot be proposed");
  EXPECT_FALSE(ProposalOf(At("chessplus")).ok());
}

TEST(Proposal, PhasesAndDistances) {
  EXPECT_EQ(PhaseOf(At("chess").board()), Phase::kOpening);
  EXPECT_EQ(PhaseOf(At("chess", "r4rk1/ppqbbppp/2n2n2/8/8/2N2N2/PPQBBPPP/R4RK1 w - -").board()),
            Phase::kMiddlegame);
  EXPECT_EQ(PhaseOf(At("chess", "r1b1k1n1/8/8/8/8/8/8/R1B1K1N1 w - -").board()), Phase::kEndgame);
  const Board board = At("chess", "", "e2e4").board();
  EXPECT_EQ(DistanceBetween(board, At("chess").board()), 2);
  EXPECT_EQ(DistanceBetween(board, board.Transformed({.flip = true, .mirror = true})), 0);
}

TEST(MaterialPattern, HoldsForEitherColourAndIgnoresWhatItDoesNotName) {
  const Board board = At("chess", "3qkb2/ppp5/8/8/8/8/PP6/R3KB1R w - -").board();
  for (const char* text : {"QvRR", "RRvQ", "rrvq", "QPvRR", "KQBPPPvKRRBPP"})
    EXPECT_TRUE(MaterialPattern::Parse(text)->Matches(board)) << text;
  for (const char* text : {"v", "QvR", "QvRRP", "KQvKRR"})
    EXPECT_FALSE(MaterialPattern::Parse(text)->Matches(board)) << text;
  EXPECT_EQ(MaterialPattern::Parse("NBBvRR")->Text(), "RRvBBN");
  for (const char* text : {"", "Q", "QvRvR", "XvR", "KQvR", "QRvRR"})
    EXPECT_FALSE(MaterialPattern::Parse(text).ok()) << text;
}

TEST(Reachability, NoPositionOfARealGameIsAccused) {
  ForRandomStates("chess", 40, 300, [](const Position& position) {
    for (const auto disprove : {DisproveByPromotions, DisproveByPawnCaptures, DisproveByLastMove})
      EXPECT_EQ(disprove(position.board()).value_or(""), "");
  });
}

TEST(Reachability, RareChecksHaveTheirLastMove) {
  for (const auto& [fen, step] : std::vector<std::pair<std::string, std::string>>{
           {"4k3/8/8/8/4N3/8/8/K3R3 w - -", "e4f6"},     // Discovered and direct.
           {"8/4k3/8/3pP3/8/8/8/K3R3 w - d6", "e5d6"},   // The same, en passant.
           {"8/8/4k3/3pP3/8/8/B7/K3R3 w - d6", "e5d6"},  // Two sliders, en passant.
           {"3n4/R3P2k/8/8/8/8/8/K7 w - -", "e7e8q"},    // Discovered by a promotion.
           {"3nk3/4P3/8/8/8/8/8/K3R3 w - -", "e7d8r"},   // Two rooks, by a promotion.
           {"8/8/8/8/8/8/8/R3K2k w Q -", "e1c1"},
           {"8/8/8/3k4/5p2/8/4P3/K7 w - -", "e2e4"}}) {
    const Board board = At("chess", fen, step).board();
    EXPECT_NE(board.checkers, 0) << fen;
    EXPECT_EQ(DisproveByLastMove(board).value_or(""), "") << fen;
  }
}

TEST(Reachability, NamesWhatCannotArise) {
  const Policy policy =
      Policy::Parse("[impossible]\npromotions = 'bar'\npawn_captures = 'bar'\nlast_move = 'bar'")
          .value();
  for (const char* fen : {"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -",    // Nine pawns' worth.
                          "4k3/8/8/8/8/8/PPPPPPPP/2B1K1B1 w - -",  // Two dark bishops.
                          "4k3/8/8/8/5B2/8/PPPPPPPP/4K3 w - -",    // It never left c1.
                          "rnbqkbnr/pppppppp/8/8/8/Q7/1PPPPPPP/RNBQKBNR w - -"})
    EXPECT_EQ(Broken(policy, fen), "impossible.promotions") << fen;
  for (const char* fen :
       {"4k3/8/8/8/8/P7/PP6/4K3 w - -", "rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR w - -"})
    EXPECT_EQ(Broken(policy, fen), "impossible.pawn_captures") << fen;
  for (const char* fen : {"4k3/8/3N1N2/8/8/8/8/K7 b - -",    // Two knights.
                          "4k3/8/5N2/1B6/8/8/8/K3R3 b - -",  // Three pieces.
                          "8/8/8/8/8/3k4/4P3/K7 b - -",      // A pawn that has not moved.
                          "R3k3/8/8/8/8/8/8/K3R3 b - -"})  // Two rooks, neither promoted just now.
    EXPECT_EQ(Broken(policy, fen), "impossible.last_move") << fen;
}

TEST(Policy, TheShippedOnesDiffer) {
  const std::string knights = "nnnnknnn/pppppppp/8/8/8/8/PPPPPPPP/1Q1QK1Q1 w - -";
  EXPECT_EQ(Broken(Shipped("permissive"), knights), "");
  EXPECT_EQ(Broken(Shipped("tournament"), knights),
            "material.max_queens material.max_knights material.max_lead impossible.promotions");
  EXPECT_EQ(Broken(Shipped("tournament"), ""), "");
  EXPECT_EQ(Broken(Shipped("permissive"), "7k/5Q2/8/8/8/8/8/K7 b - -"), "position.game_over");
}

TEST(Policy, EachLimitBarsJustBeyondItself) {
  const std::string fen = "4k3/7p/P6P/8/P7/P3P3/8/QRRBNKBB w - -";
  for (const auto& [rule, value] :
       std::vector<std::pair<std::string, int>>{{"material.max_men", 13},
                                                {"material.max_queens", 1},
                                                {"material.max_rooks", 2},
                                                {"material.max_bishops", 3},
                                                {"material.max_bishops_on_a_colour", 2},
                                                {"material.max_knights", 1},
                                                {"material.max_pawns", 5},
                                                {"material.max_lead", 35},
                                                {"pawns.max_on_a_file", 3},
                                                {"pawns.max_doubled", 2},
                                                {"pawns.max_isolated", 5},
                                                {"pawns.max_passed", 4},
                                                {"pawns.max_blocked", 1},
                                                {"pawns.max_advance", 4}}) {
    EXPECT_EQ(Broken(Policy::Parse(absl::StrCat(rule, "=", value)).value(), fen), "");
    EXPECT_EQ(Broken(Policy::Parse(absl::StrCat(rule, "=", value - 1)).value(), fen), rule);
  }
  EXPECT_EQ(Broken(Policy::Parse("material.min_men = 2").value(), fen), "");
  EXPECT_EQ(Broken(Policy::Parse("material.min_men = 3").value(), fen), "material.min_men");
}

TEST(Policy, AMistakeIsNamedWithItsLine) {
  for (const auto& [toml, message] : std::vector<std::pair<std::string, std::string>>{
           {"[material]\n\nmax_qeens = 1", "line 3: there is no rule 'material.max_qeens'"},
           {"[material]\nmax_queens = 1.5", "line 2: material.max_queens needs a whole number"},
           {"[position]\ncheck = true", "line 2: position.check is either \"allow\" or \"bar\""},
           {"max_queens = 1", "line 1: 'max_queens' belongs under a heading"},
           {"\n[material", "line 2: "}}) {
    const std::string error = MessageOf(Policy::Parse(toml).status());
    EXPECT_TRUE(error.starts_with(message)) << error;
  }
}

TEST(Candidates, MeetThePatternAndThePolicyAndRepeatWithTheSeed) {
  for (const char* text : {"QvRR", "NvPPP", "KRPPPvKBNPP"}) {
    const MaterialPattern pattern = MaterialPattern::Parse(text).value();
    std::array<std::set<std::string>, 2> fens;
    for (std::set<std::string>& found : fens) {
      Candidates candidates(6, Shipped("tournament"), pattern, 1);
      candidates.PlayAtRandom([] { return false; });
      for (const Position& position : candidates.positions()) {
        EXPECT_TRUE(pattern.Matches(position.board())) << position.Fen();
        EXPECT_EQ(Broken(Shipped("tournament"), position.Fen()), "");
        found.insert(position.Fen());
      }
    }
    EXPECT_EQ(fens[0].size(), 6) << text;
    EXPECT_EQ(fens[0], fens[1]);
  }
}

TEST(Candidates, ChangesStayNearTheOriginal) {
  const Position original = At("chess", "", "e2e4 e7e5 g1f3 b8c6");
  Candidates candidates(40, Shipped("tournament"), std::nullopt, 1);
  candidates.Change(original, [] { return false; });
  EXPECT_EQ(candidates.positions().size(), 40);
  for (const Position& position : candidates.positions())
    EXPECT_LE(DistanceBetween(position.board(), original.board()), 6);
}

TEST(Candidates, AGameGivesOneCalmPositionPastItsFirstMoves) {
  const std::string opening = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1";
  for (uint64_t seed = 0; seed < 5; ++seed) {
    Candidates candidates(3, Policy(), std::nullopt, seed);
    for (int twice = 0; twice < 2; ++twice)
      ASSERT_TRUE(candidates.DrawFrom(At("chess", "", opening)).ok());
    ASSERT_EQ(candidates.positions().size(), 1);
    EXPECT_EQ(candidates.positions()[0].Key(), At("chess", "", opening).Key());
  }
}

}  // namespace
}  // namespace tabiya
