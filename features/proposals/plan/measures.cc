#include "features/proposals/plan/measures.h"

#include "absl/strings/str_split.h"
#include "base/random.h"
#include "base/status.h"
#include "features/proposals/plan/preference.h"
#include "proto/estimates.h"

namespace tabiya {
namespace {

// Sharpness is sampled from a few early turns of each of the verdict's first games.
constexpr int64_t kMaxGamesSampled = 128;
constexpr size_t kTurnsOfEach = 3;
constexpr size_t kEarlyTurns = 40;
constexpr uint64_t kSampleNodesFactor = 8;
// In the mover's expected score: what the best move must keep, and what the next best must lose.
constexpr double kHolds = 0.35;
constexpr double kFails = 0.15;

// All proposals share the games from the standard start position, so there are more of them.
constexpr int64_t kStandardGamesFactor = 2;

std::string FirstStep(const v1::Line& line) { return FirstStepOf(line.steps()); }

// A recapture is no test of a player, and nor is the only legal move.
bool OnlyOneMoveHolds(Position position, const v1::SearchResult& result) {
  if (result.lines_size() < 2) return false;
  const int sign = SignOf(position.board().side);
  const double best = 0.5 + sign * (result.lines(0).white_score() - 0.5);
  const double second = 0.5 + sign * (result.lines(1).white_score() - 0.5);
  if (best < kHolds || best - second < kFails) return false;
  if (position.history().empty()) return true;
  const Step answer = position.Find(FirstStep(result.lines(0))).value();
  const Step last = position.history().back();
  position.Undo();
  return position.board().Victim(last) == kNoType || answer.to() != last.to();
}

// The proposer has the colour that the chooser's quick search turns down.
Eventual<ScoreEstimate> ScoreOfProposer(Inquiry& inquiry, const Position& proposal,
                                        const v1::JudgeSettings& settings, uint64_t seed,
                                        int64_t games) {
  TABIYA_ASSIGN_OR_AWAIT(const v1::SearchResult quick, inquiry.Search(proposal, settings.nodes()));
  const Color proposer = ~PreferredBy(quick.lines(0), proposal);
  std::array nodes = {settings.nodes(), settings.nodes()};
  nodes[proposer] = settings.proposer_nodes();
  TABIYA_ASSIGN_OR_AWAIT(const auto played,
                         inquiry.Outline(SeriesOf(SettingsForGames(nodes[kWhite], nodes[kBlack]),
                                                  proposal, seed, 0, games)));
  ResultCounts counts{};
  for (const db::GameOutline& game : played)
    ++counts.at(proposer == kWhite ? game.white_points : kFullPoints - game.white_points);
  return EstimateScore(counts);
}

}  // namespace

Eventual<> FindReplies(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement) {
  const std::string first = FirstStep(judgement.lines(0));
  TABIYA_ASSIGN_OR_RETURN(const Position next,
                          Position::FromSteps(RuleSet(), proposal.Fen(), first));
  if (next.Ending()) return Done();
  TABIYA_ASSIGN_OR_AWAIT(
      const v1::SearchResult result,
      inquiry.Search(next, judgement.settings().search_nodes(), kLinesToPrepare));
  for (v1::Line line : result.lines()) {
    line.set_steps(first + " " + line.steps());
    // The line is a turn longer for the side that began it.
    if (line.has_mate() && line.mate() * SignOf(proposal.board().side) > 0)
      line.set_mate(line.mate() + SignOf(proposal.board().side));
    *judgement.add_replies() = std::move(line);
  }
  return Done();
}

Eventual<> MeasureSharpness(Inquiry& inquiry, const Position& proposal, v1::Judgement& judgement) {
  const v1::JudgeSettings& settings = judgement.settings();
  const int64_t count = std::min(judgement.games_score().samples(), kMaxGamesSampled);
  if (count == 0) return Done();
  const GameSeries series = SeriesOf(SettingsForGames(settings.nodes(), settings.nodes()), proposal,
                                     settings.seed(), 0, count);
  TABIYA_ASSIGN_OR_AWAIT(const auto games, inquiry.Play(series));
  std::vector<Position> samples;
  for (size_t game = 0; game < games.size(); ++game) {
    const std::vector<std::string> steps = absl::StrSplit(games[game].steps(), ' ');
    Random random(series.seeds[game]);
    for (size_t i = 0; i < kTurnsOfEach; ++i) {
      Position& sample = samples.emplace_back(proposal);
      for (size_t turn = 0, end = random.Below(std::min(steps.size(), kEarlyTurns)); turn < end;
           ++turn) {
        TABIYA_ASSIGN_OR_RETURN(const Step step, sample.Find(steps[turn]));
        sample.Play(step);
      }
    }
  }
  TABIYA_ASSIGN_OR_AWAIT(const auto results,
                         inquiry.Search(samples, kSampleNodesFactor * settings.nodes(), 2));
  // The turns of one game are correlated, so each game is one sample.
  std::array<int64_t, kTurnsOfEach + 1> by_sharp_turns{};
  for (size_t first = 0; first < samples.size(); first += kTurnsOfEach) {
    size_t sharp = 0;
    for (size_t i = first; i < first + kTurnsOfEach; ++i)
      sharp += OnlyOneMoveHolds(samples[i], results[i]) ? 1 : 0;
    ++by_sharp_turns.at(sharp);
  }
  *judgement.mutable_sharpness() = ToMessage(EstimateScore(by_sharp_turns), count);
  return Done();
}

Eventual<> MeasurePreparation(Inquiry& inquiry, const Position& proposal,
                              v1::Judgement& judgement) {
  const v1::JudgeSettings& settings = judgement.settings();
  const auto games = static_cast<int64_t>(settings.preparation_games());
  const Position start = Position::FromFen(RuleSet(), "").value();
  const int64_t standard_games = kStandardGamesFactor * games;
  const auto standard =
      ScoreOfProposer(inquiry, start, settings, Combine(settings.seed(), 2), standard_games);
  const bool is_start = proposal.Key() == start.Key();
  const auto here =
      is_start ? standard
               : ScoreOfProposer(inquiry, proposal, settings, Combine(settings.seed(), 1), games);
  TABIYA_AWAIT(here);
  TABIYA_AWAIT(standard);
  v1::Judgement::Preparation& preparation = *judgement.mutable_preparation();
  *preparation.mutable_here() = ToMessage(*here, is_start ? standard_games : games);
  *preparation.mutable_standard() = ToMessage(*standard, standard_games);
  *preparation.mutable_value() =
      ToMessage(is_start ? ScoreEstimate{0, 0, 0} : Difference(*here, *standard),
                preparation.here().samples());
  return Done();
}

}  // namespace tabiya
