// A study's statistics, on made-up games whose truth is known.
#include <gtest/gtest.h>

#include <map>

#include "base/random.h"
#include "features/studies/measures/facts.h"
#include "features/studies/measures/figures.h"
#include "features/studies/measures/findings.h"
#include "features/studies/measures/names.h"
#include "features/studies/measures/piece_values.h"
#include "features/studies/plan/blocks.h"
#include "features/studies/plan/settings.h"
#include "proto/estimates.h"
#include "stats/intervals.h"
#include "stats/power.h"
#include "tests/support/status.h"

namespace tabiya::study {
namespace {

using Block = v1::StudyBlock;

double Uniform(Random& random) { return static_cast<double>(random.Below(1 << 30)) / (1 << 30); }

int PointsOf(Random& random, double score, double draws = 0.2) {
  const double drawn = Uniform(random);
  return drawn < draws ? kDrawPoints : drawn < score + draws / 2 ? kFullPoints : 0;
}

// Luck adds or takes 0.2. Lengths are skewed, with a mean of 70 turns, and long games branch more.
Block MadeUp(Random& random, Block::Series series, int games, double score,
             const std::string& subject = "chess", uint64_t nodes = 1000) {
  Block block;
  block.set_series(series);
  block.set_subject(subject);
  block.set_nodes(nodes);
  for (int i = 0; i < games; ++i) {
    v1::StudyGame& game = *block.add_games();
    game.set_luck(random.Below(2) == 0 ? 0.2 : -0.2);
    game.set_swapped(IsPaired(block) && i % 2 != 0);
    const int points = PointsOf(random, (game.swapped() ? 1 - score : score) + game.luck());
    const auto turns = static_cast<uint32_t>(20.5 - 50 * std::log(1 - Uniform(random)));
    game.mutable_result()->set_white_points(points);
    game.mutable_result()->set_reason(points == kDrawPoints ? "repetition" : "checkmate");
    game.mutable_result()->set_turns(turns);
    game.set_decisions(turns);
    game.set_choices(20 * turns + turns * turns / 10);
    game.set_lead_changes(random.Below(4) == 0 ? 1 + random.Below(3) : 0);
    game.set_comeback(random.Below(20) == 0);
    game.set_first_check(random.Below(5) < 2 ? v1::COLOUR_WHITE : v1::COLOUR_BLACK);
    game.set_digest(random.Next());
    for (uint64_t kinds : {8, 64, 512, 4096, 1 << 16, 1 << 30})
      game.add_openings(random.Below(kinds));
  }
  return block;
}

bool Covers(const v1::Estimate& estimate, double truth) {
  return estimate.low() <= truth && truth <= estimate.high();
}

// A cell with nothing but White's score, draws and turns, which is far quicker to make.
v1::StudyCell Scored(Random& random, const std::string& subject, uint64_t nodes, int games,
                     double score) {
  ResultCounts counts{};
  for (int i = 0; i < games; ++i) ++counts.at(PointsOf(random, score));
  v1::StudyCell cell;
  cell.set_series(Block::SERIES_SELFPLAY);
  cell.set_subject(subject);
  cell.set_nodes(nodes);
  cell.set_games(games);
  const auto add = [&](const char* measure, const ScoreEstimate& estimate) {
    v1::StudyCell::Figure& figure = *cell.add_figures();
    figure.set_measure(measure);
    *figure.mutable_estimate() = ToMessage(estimate, games);
  };
  add("white_score", EstimateScore(counts));
  add("imbalance", Imbalance(EstimateScore(counts)));
  add("draw_rate", EstimateScore(std::array{games - counts[kDrawPoints], counts[kDrawPoints]}));
  return cell;
}

v1::Study StudyOf(const std::vector<std::string>& rule_sets) {
  v1::Study study;
  for (uint64_t nodes : {500, 1000}) study.mutable_main()->add_nodes(nodes);
  study.set_name("made-up");
  for (const std::string& rule_set : rule_sets) study.mutable_main()->add_rule_sets(rule_set);
  return Must(Completed(study));
}

// With a lower budget that gives the very same figures.
v1::StudyResults ConcludeAgreed(const v1::Study& study, const std::vector<v1::StudyCell>& cells) {
  std::vector<v1::StudyCell> all = cells;
  for (const v1::StudyCell& cell : cells) all.emplace_back(cell).set_nodes(500);
  return Conclude(study, all);
}

// With 600 trials, a true 95% falls below this less than one time in a hundred.
constexpr int kTrials = 600;
constexpr int kMinCovered = 555;

TEST(StudyCoverage, EachMeasureOfSelfPlay) {
  constexpr int kGames = 300;
  const std::map<std::string, double> truths = {
      {"white_score", 0.55},
      {"white_elo", EloOf(0.55)},
      {"imbalance", 0.05},
      {"draw_rate", 0.2},
      {"ending.checkmate", 0.8},
      {"turns", 70},
      {"branching", 20 + ((70 * 70 + 50 * 50) / 10.0 - 0.45) / 70},
      {"entropy.4", 6},
      {"entropy.12", 12},
      {"entropy.24", 30},
      {"distinct.8", 512 * (1 - std::pow(1 - 1.0 / 512, kGames))},
      {"lead_changes", 0.5},
      {"comebacks", 0.05},
      {"first_check_white", 0.4},
      {"first_check_gap", 0.1},
      {"luck", 0.04 / (0.45 + 0.05 - 0.55 * 0.55)},
      {"elo_per_doubling", EloOf(0.65)},
      {"halved_white_score", -0.05},
      {"halved_draw_rate", 0}};
  Random random(1);
  std::map<std::string, int> covered;
  std::map<std::string, int> covered_wrongly;
  for (int trial = 0; trial < kTrials; ++trial) {
    const v1::StudyCell cell =
        MeasureCell(std::array{MadeUp(random, Block::SERIES_SELFPLAY, kGames, 0.55),
                               MadeUp(random, Block::SERIES_SKILL, 100, 0.65),
                               MadeUp(random, Block::SERIES_HALVED, 100, 0.5)});
    for (const auto& [measure, truth] : truths) {
      const v1::Estimate* figure = FigureOf(cell.figures(), measure);
      ASSERT_NE(figure, nullptr) << measure;
      covered[measure] += Covers(*figure, truth);
      covered_wrongly[measure] += Covers(*figure, -std::abs(truth) - 0.3);
    }
  }
  for (const auto& [measure, count] : covered) {
    std::printf("%-20s %.1f%%\n", measure.c_str(), 100.0 * count / kTrials);
    EXPECT_GE(count, kMinCovered) << measure;
    if (!measure.starts_with("entropy.24"))
      EXPECT_LT(covered_wrongly[measure], kTrials / 2) << measure;
  }
}

TEST(StudyCoverage, PieceValuesThoughAGamesPositionsShareItsResult) {
  Random random(2);
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    PieceFit fit;
    for (int game = 0; game < 500; ++game) {
      const int pawns = static_cast<int>(random.Below(7)) - 3;
      const int knights = static_cast<int>(random.Below(3)) - 1;
      std::vector<int32_t> leads;
      for (uint64_t repeats = 1 + random.Below(4); repeats > 0; --repeats)
        leads.insert(leads.end(), {pawns, knights});
      fit.AddGame(
          {"P", "N"}, leads,
          Uniform(random) < 1 / (1 + std::exp(-0.1 - 0.35 * (pawns + 3 * knights))) ? 1 : 0);
    }
    const ScoreEstimate knight = fit.Values().at("N");
    covered += knight.low <= 3 && 3 <= knight.high;
  }
  std::printf("%.1f%%\n", 100.0 * covered / kTrials);
  EXPECT_GE(covered, kMinCovered);
  EXPECT_LE(covered, 590);
}

TEST(StudyCoverage, AChoosersEdgeAndAScoreAfterItsPilot) {
  Random random(3);
  int edges = 0;
  int scores = 0;
  int narrow = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::array<ResultCounts, 2> choices{};
    for (int game = 0; game < 600; ++game)
      ++choices[game % 2].at(PointsOf(random, game % 2 == 0 ? 0.46 : 0.54));
    const ScoreEstimate edge =
        LargestImbalance(std::array{EstimateScore(choices[0]), EstimateScore(choices[1])});
    edges += edge.low <= 0.04 && 0.04 <= edge.high;

    ResultCounts counts{};
    for (int64_t game = 0, games = kPilotGames + 1; game < games; ++game) {
      if (game == kPilotGames) games = GamesAfterPilot(counts, 0.04);
      ++counts.at(PointsOf(random, 0.55, 0.5));
    }
    const ScoreEstimate score = EstimateScore(counts);
    scores += score.low <= 0.55 && 0.55 <= score.high;
    narrow += score.high - score.low <= 0.04;
  }
  std::printf("edges %d, scores %d, narrow enough %d, of %d\n", edges, scores, narrow, kTrials);
  EXPECT_GE(edges, kMinCovered);
  EXPECT_GE(scores, kMinCovered);
  EXPECT_GE(narrow, kTrials * 9 / 10);
}

TEST(StudyCoverage, IdenticalRuleSetsAreCalledDifferentOneTimeInTwentyAtMost) {
  Random random(4);
  const std::vector<std::string> rule_sets = {"chess", "chess960", "balanced", "chessplus"};
  const v1::Study study = StudyOf(rule_sets);
  int different = 0;
  int trending = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::vector<v1::StudyCell> cells;
    for (const std::string& rule_set : rule_sets) {
      for (int rung = 0; rung < 3; ++rung)
        cells.push_back(
            Scored(random, rule_set, 1000 << (2 * rung), 400 >> rung, 0.53 + 0.02 * rung));
    }
    bool any_difference = false;
    bool any_trend = false;
    const v1::StudyResults results = Conclude(study, cells);
    for (const v1::StudyCell& cell : results.cells()) {
      for (const auto& figure : cell.against_baseline())
        any_difference |= !Covers(figure.estimate(), 0);
      for (const auto& figure : cell.trends())
        any_trend |= !Covers(figure.estimate(), figure.measure() == "white_score" ? 0.01 : 0);
    }
    different += any_difference;
    trending += any_trend;
  }
  std::printf("of 2000 studies, %d have a false difference and %d a missed trend\n", different,
              trending);
  EXPECT_TRUE(different >= 20 && different <= 100) << different;
  EXPECT_TRUE(trending >= 20 && trending <= 120) << trending;
}

TEST(StudyFindings, FairnessIsFoundInsideTheMarginAndSeldomOnIt) {
  Random random(5);
  const v1::Study study = StudyOf({"chess"});
  const auto share_found = [&](double score, v1::Finding finding) {
    int found = 0;
    for (int trial = 0; trial < 1000; ++trial)
      found += Conclude(study, {Scored(random, "chess", 1000, 6000, score)})
                   .cells(0)
                   .fairness()
                   .finding() == finding;
    return found / 1000.0;
  };
  EXPECT_GT(share_found(0.5, v1::FINDING_SUPPORTED), 0.9);
  EXPECT_NEAR(share_found(0.52, v1::FINDING_SUPPORTED), 0.05, 0.02);
  EXPECT_NEAR(share_found(0.52, v1::FINDING_REFUTED), 0.025, 0.015);
  EXPECT_GT(share_found(0.55, v1::FINDING_REFUTED), 0.99);
}

TEST(StudyFindings, ClaimsOnTheirThresholdsAreSupportedOneTimeInTwentyAtMost) {
  Random random(6);
  v1::Study study = StudyOf({"chess", "balanced"});
  for (const char* measure : {"white_score", "draw_rate", "imbalance"}) {
    v1::Study::Claim& claim = *study.add_claim();
    claim.set_text("It is lower.");
    claim.set_of("balanced");
    claim.set_minus("chess");
    claim.set_measure(measure);
    claim.set_below(0);
  }
  study = Must(Completed(study));
  for (const double score : {0.5, 0.55}) {
    int wrong = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const v1::StudyResults results =
          ConcludeAgreed(study, {Scored(random, "chess", 1000, 500, score),
                                 Scored(random, "balanced", 1000, 500, score)});
      wrong +=
          std::ranges::count(results.claims(), v1::FINDING_SUPPORTED, &v1::Decision::finding) > 0;
    }
    EXPECT_TRUE(wrong >= 20 && wrong <= 100) << wrong;
  }
}

TEST(StudyFindings, AFairGameIsCalledUnevenOneTimeInTwentyAtMost) {
  Random random(7);
  v1::Study study = StudyOf({"chess"});
  v1::Study::Claim& claim = *study.add_claim();
  claim.set_text("It is uneven.");
  claim.set_of("chess");
  claim.set_measure("imbalance");
  claim.set_above(0);
  study = Must(Completed(study));
  int wrong = 0;
  for (int trial = 0; trial < 2000; ++trial)
    wrong += ConcludeAgreed(study, {Scored(random, "chess", 1000, 500, 0.5)}).claims(0).finding() ==
             v1::FINDING_SUPPORTED;
  EXPECT_TRUE(wrong >= 50 && wrong <= 120) << wrong;
}

TEST(StudyFindings, AnOpenTestSaysHowMuchMoreItNeeds) {
  // The arm of 0.0392 is 0.0329 for one side, and has to shrink to 0.01.
  const auto decides = [](std::span<const ScoreEstimate> parts) {
    return RangeTest{.above = 0.5}(parts[0], 1).finding != RangeTest::Finding::kOpen;
  };
  const std::array parts = {SampledEstimate{{0.51, 0.4708, 0.5492}, 1000}};
  EXPECT_FALSE(decides(std::array{parts[0].estimate}));
  EXPECT_NEAR(SampleSizeForHalfPower(parts, decides).value() / 1000, 3.29 * 3.29, 0.01);
}

v1::StudyCell Exactly(const std::string& subject, int games, double score) {
  Random random(0);
  v1::StudyCell cell = Scored(random, subject, 1000, 100'000, 0.5);
  const v1::Estimate& wide = cell.figures(0).estimate();
  const double arm = (wide.high() - wide.value()) * std::sqrt(100'000.0 / games);
  const ScoreEstimate estimate{score, score - arm, score + arm};
  *cell.mutable_figures(0)->mutable_estimate() = ToMessage(estimate, games);
  *cell.mutable_figures(1)->mutable_estimate() = ToMessage(Imbalance(estimate), games);
  return cell;
}

TEST(StudyFindings, TheGamesThatMayDecideGiveAnEvenChance) {
  Random random(8);
  v1::Study study = StudyOf({"chess", "balanced"});
  v1::Study::Claim& claim = *study.add_claim();
  claim.set_text("It is fairer.");
  claim.set_of("balanced");
  claim.set_minus("chess");
  claim.set_measure("imbalance");
  claim.set_below(0);
  study = Must(Completed(study));
  // Near the middle of the margin, and outside it; and the claim, on samples of unequal size.
  const std::vector<std::function<v1::Decision(const v1::StudyResults&)>> decisions = {
      [](const auto& results) { return results.cells(1).fairness(); },
      [](const auto& results) { return results.cells(0).fairness(); },
      [](const auto& results) { return results.claims(0); }};
  for (const auto& decision : decisions) {
    const int games = decision(ConcludeAgreed(study, {Exactly("chess", 800, 0.46),
                                                      Exactly("balanced", 200, 0.501)}))
                          .games_to_decide();
    ASSERT_GT(games, 0);
    int decided = 0;
    for (int trial = 0; trial < 400; ++trial) {
      decided += decision(ConcludeAgreed(study, {Scored(random, "chess", 1000, games, 0.46),
                                                 Scored(random, "balanced", 1000, games, 0.501)}))
                     .finding() != v1::FINDING_OPEN;
    }
    EXPECT_NEAR(decided / 400.0, 0.5, 0.08) << games;
  }
}

TEST(StudyFindings, AClaimIsOpenUnlessTheTwoHighestBudgetsAgree) {
  const auto decide = [](const std::vector<double>& scores) {
    v1::Study study;
    study.set_name("made-up");
    study.mutable_main()->add_rule_sets("chess");
    std::vector<v1::StudyCell> cells;
    for (double score : scores) {
      cells.push_back(Exactly("chess", 4000, score));
      cells.back().set_nodes(1000 * cells.size());
      study.mutable_main()->add_nodes(cells.back().nodes());
    }
    v1::Study::Claim& claim = *study.add_claim();
    claim.set_text("White is better.");
    claim.set_of("chess");
    claim.set_measure("white_score");
    claim.set_above(0.5);
    return Conclude(Must(Completed(study)), cells).claims(0);
  };
  EXPECT_EQ(decide({0.46, 0.55, 0.56}).finding(), v1::FINDING_SUPPORTED);
  EXPECT_EQ(decide({0.55, 0.46, 0.45}).finding(), v1::FINDING_REFUTED);
  EXPECT_EQ(decide({0.55, 0.46, 0.55}).finding(), v1::FINDING_OPEN);
  EXPECT_EQ(decide({0.55, 0.46, 0.55}).dissent_nodes(), 2000);
  // Both are above a half, but the first may be so by chance, and is far from the second.
  EXPECT_EQ(decide({0.504, 0.6}).dissent_nodes(), 1000);
  EXPECT_EQ(decide({0.51, 0.52}).finding(), v1::FINDING_SUPPORTED);
  EXPECT_EQ(decide({0.55, 0.7}).finding(), v1::FINDING_SUPPORTED);
  EXPECT_EQ(decide({0.6}).finding(), v1::FINDING_OPEN);
  EXPECT_TRUE(decide({0.6}).lacks_second_budget());
}

TEST(StudyCoverage, GamesFromListedOpeningsAreClusters) {
  Random random(9);
  std::map<std::string, int> covered;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<Block> blocks;
    for (int opening = 0; opening < 12; ++opening) {
      Block& block = blocks.emplace_back(
          MadeUp(random, Block::SERIES_SELFPLAY, 20, 0.3 + 0.4 * Uniform(random)));
      block.set_has_listed_openings(true);
      const uint64_t longer = random.Below(81);
      for (v1::StudyGame& game : *block.mutable_games()) {
        game.set_opening(absl::StrCat(opening));
        game.mutable_result()->set_turns(game.result().turns() + longer);
      }
    }
    const v1::StudyCell cell = MeasureCell(blocks);
    for (const auto& [measure, truth] : {std::pair("white_score", 0.5), {"turns", 110}})
      covered[measure] += Covers(*FigureOf(cell.figures(), measure), truth);
  }
  for (const auto& [measure, count] : covered) EXPECT_GE(count, kMinCovered) << measure;
}

v1::StudyGame Noted(const std::string& rule_set, const std::string& steps,
                    const std::vector<int>& scores, int points, std::vector<Roll>* rolls = nullptr,
                    int opening_turns = 0) {
  v1::StudyGame game;
  game.mutable_result()->set_steps(steps);
  game.mutable_result()->mutable_scores()->Assign(scores.begin(), scores.end());
  game.mutable_result()->set_white_points(points);
  v1::StudyBlock block;
  block.set_rule_set(rule_set);
  block.mutable_settings()->mutable_opening()->set_turns(opening_turns);
  Must(NoteFacts(block, Calibration::Shipped(Must(RuleSet::Parse(rule_set))), game, rolls));
  return game;
}

TEST(StudyFacts, ALeadMustLastTwoTurns) {
  const std::string steps = "e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7";
  const v1::StudyGame turned =
      Noted("chess", steps, {0, -900, -900, 0, 900, 900, 900}, kFullPoints);
  EXPECT_EQ(turned.lead_changes(), 1);
  EXPECT_TRUE(turned.comeback());
  EXPECT_EQ(turned.first_check(), v1::COLOUR_WHITE);
  const v1::StudyGame steady = Noted("chess", steps, {0, -900, 0, 0, 900, 900, 900}, kFullPoints);
  EXPECT_EQ(steady.lead_changes(), 0);
  EXPECT_FALSE(steady.comeback());
}

TEST(StudyFacts, OpeningsThatTransposeLeadToOneGame) {
  const auto digest = [](const std::string& steps) {
    return Noted("marseillais", steps, std::vector<int>(5), 0, nullptr, 2).digest();
  };
  const uint64_t one = digest("d2d4 g8f6 e7e6 c2c4 b1c3");
  EXPECT_EQ(digest("d2d4 e7e6 g8f6 c2c4 b1c3"), one);
  EXPECT_NE(digest("d2d4 d7d5 g8f6 c2c4 b1c3"), one);
  EXPECT_NE(digest("d2d4 g8f6 e7e6 c2c4 g1f3"), one);
}

TEST(StudyFacts, ASetUpIsTheSameInAnyOrder) {
  const std::vector<int> scores(4);
  const v1::StudyGame one = Noted("chessplus", "K@g1 K@g8 N@b1 N@b8", scores, 0);
  EXPECT_EQ(Noted("chessplus", "N@b1 K@g8 K@g1 N@b8", scores, 0).setup(), one.setup());
  EXPECT_NE(Noted("chessplus", "K@b1 K@g8 N@g1 N@b8", scores, 0).setup(), one.setup());
}

TEST(StudyFacts, ChanceIsNoChoiceAndItsLuckIsAgainstTheOdds) {
  std::vector<Roll> rolls;
  const v1::StudyGame game = Noted("delay:delays=die", "e2e4 +1", {0, 0}, 0, &rolls);
  EXPECT_EQ(game.choices(), 20);
  ASSERT_EQ(rolls.size(), 1);
  EXPECT_NEAR(rolls[0].Luck(std::array{0.6, 0.3, 0.3, 0.3}), -0.15, 1e-9);
}

}  // namespace
}  // namespace tabiya::study
