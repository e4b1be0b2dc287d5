#include "features/studies/plan/losses.h"

#include <algorithm>

#include "base/random.h"
#include "engine/search/search.h"
#include "features/studies/measures/facts.h"

namespace tabiya::study {
namespace {

// Losses of expected score on the search's fixed curve: from a level position, about 100 and 30
// centipawns.
constexpr double kBlunder = 0.15;
constexpr double kConcession = 0.04;
// No step of a position that is won or lost by more can change much.
constexpr Score kUndecided = 400;
constexpr size_t kStepsChecked = 4;
constexpr uint64_t kLeastNodesForAnOpening = 100'000;

struct Choice {
  Position position;
  Step step;
};

bool HasChoice(const Position& position) {
  return position.ToAct() != Actor::kChance && position.Steps().size() > 1;
}

Eventual<double> LossOf(const Choice& choice, const SearchTerms& terms, Inquiry& inquiry) {
  const Position before = choice.position.WithoutIdleHistory();
  TABIYA_ASSIGN_OR_AWAIT(const v1::SearchResult best, inquiry.Search(SearchQuery{before}, terms));
  const std::string& line = best.lines(0).steps();
  if (line.substr(0, line.find(' ')) == before.Text(choice.step)) return 0.0;
  Position after = choice.position;
  after.Play(choice.step);
  TABIYA_ASSIGN_OR_AWAIT(const v1::SearchResult played,
                         inquiry.Search(SearchQuery{after.WithoutIdleHistory()}, terms));
  const auto expected = [](const v1::SearchResult& result, const Position& position) {
    if (const std::optional<Outcome> ending = position.Ending())
      return ending->white_points / double{kFullPoints};
    return static_cast<double>(ExpectationOf(WhiteScoreOf(result.lines(0), position))) / kCertain;
  };
  return (expected(best, before) - expected(played, after)) *
         (before.ToAct() == Actor::kWhite ? 1 : -1);
}

Eventual<uint32_t> CountLosses(const std::vector<Choice>& choices, double least,
                               const SearchTerms& terms, Inquiry& inquiry) {
  uint32_t count = 0;
  Eventual<> all = Done();
  for (const Choice& choice : choices) {
    const Eventual<double> loss = LossOf(choice, terms, inquiry);
    all.Join(loss);
    count += loss.ready() && *loss >= least ? 1 : 0;
  }
  TABIYA_AWAIT(all);
  return count;
}

}  // namespace

Eventual<> NoteBlunders(const v1::StudyBlock& block, uint64_t nodes, Inquiry& inquiry,
                        v1::StudyGame& game) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(block.rule_set()));
  TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(rule_set, game.fen()));
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> steps, ParseLine(start, game.result().steps()));
  TABIYA_ASSIGN_OR_RETURN(const int end_of_opening, EndOfOpening(block, game));
  std::vector<Choice> choices;
  Random random(game.seed());
  Position position = start;
  size_t seen = 0;
  for (int i = 0; i < std::ssize(steps); position.Play(steps[i++])) {
    if (position.board().TurnIndex() < end_of_opening ||
        std::abs(game.result().scores(i)) >= kUndecided || !HasChoice(position))
      continue;
    // A reservoir sample.
    if (++seen <= kStepsChecked) {
      choices.push_back({position, steps[i]});
    } else if (const uint64_t place = random.Below(seen); place < kStepsChecked) {
      choices[place] = {position, steps[i]};
    }
  }
  TABIYA_ASSIGN_OR_AWAIT(const uint32_t blunders, CountLosses(choices, kBlunder, {nodes}, inquiry));
  game.set_checked_steps(choices.size());
  game.set_blunders(blunders);
  return Done();
}

Eventual<bool> IsStrong(const Position& start, const std::string& steps, uint64_t opening_nodes,
                        Inquiry& inquiry) {
  TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> line, ParseLine(start, steps));
  std::vector<Choice> choices;
  Position position = start;
  for (Step step : line) {
    if (HasChoice(position)) choices.push_back({position, step});
    position.Play(step);
  }
  const SearchTerms terms = {.nodes = std::max(opening_nodes, kLeastNodesForAnOpening),
                             .engine = EngineIdentity()};
  TABIYA_ASSIGN_OR_AWAIT(const uint32_t concessions,
                         CountLosses(choices, kConcession, terms, inquiry));
  return concessions == 0;
}

}  // namespace tabiya::study
