// How often a small search plays a step that one a hundred times as long rejects.
//
//   blunders RULE_SET POSITIONS [NAME=PATH]
//
// The rate goes to standard error, beside that of the UCI engine if one is named. The positions in
// which either blundered go to standard output, as a suite in EPD.

#include <iostream>
#include <map>

#include "absl/strings/str_format.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"
#include "engine/play/game.h"
#include "worker/uci/program.h"

namespace tabiya {
namespace {

constexpr uint64_t kNodes = 2000;
constexpr uint64_t kDeepNodes = 100 * kNodes;

// No step of a position that is won or lost by more can change much.
constexpr Score kOpen = 400;
constexpr int kPositionsOfAGame = 3;
constexpr int kTurns = 80;

// About a pawn, from a level position on the search's own curve. In Delay Chess the evaluation
// counts the board at a quarter.
Expectation LeastBlunder(const Position& position) {
  return kCertain * 15 / 100 / (position.rule_set().variant().name == "delay" ? 4 : 1);
}

std::vector<Position> PositionsOfGames(const RuleSet& rule_set, size_t count) {
  std::vector<Position> positions;
  for (uint64_t seed = 0; positions.size() < count; ++seed) {
    OwnEngine engine(TableKibibytesFor(kNodes));
    const Player player{.nodes = kNodes / 2, .diversity = 10};
    Position position = Position::FromFen(rule_set, "").value();
    const PlayedGame game =
        PlayGame(
            position,
            {.players = {player, player}, .seed = seed, .max_turns = kTurns, .opening = {4, 60}},
            {&engine, &engine})
            .value();
    std::vector<std::string> open;
    for (size_t i = 0; i < game.steps.size(); position.Play(game.steps[i++])) {
      if (position.ToAct() != Actor::kChance && position.Steps().size() > 1 &&
          std::abs(game.scores[i]) < kOpen)
        open.push_back(position.Fen());
    }
    Random random(seed);
    for (int i = 0; i < kPositionsOfAGame && !open.empty() && positions.size() < count; ++i) {
      const auto drawn = open.begin() + static_cast<ptrdiff_t>(random.Below(open.size()));
      positions.push_back(Position::FromFen(rule_set, *drawn).value());
      open.erase(drawn);
    }
  }
  return positions;
}

Line DeepLine(const Position& position, std::vector<Step> excluded = {}) {
  return Searcher(TableKibibytesFor(kDeepNodes))
      .Search(position, {.nodes = kDeepNodes, .excluded = std::move(excluded)})
      .lines[0];
}

bool IsBlunder(const Position& position, const Line& best, Step step) {
  if (step == best.steps[0]) return false;
  std::vector<Step> others = position.Steps();
  std::erase(others, step);
  return ExpectationOf(best.score) - ExpectationOf(DeepLine(position, others).score) >=
         LeastBlunder(position);
}

// With the best step if every other is a blunder, and otherwise with the steps to avoid.
void PrintProblem(Position position, const Line& best, const std::map<uint32_t, bool>& judged) {
  Operation answer{"bm", FormatSan(position, best.steps[0])};
  if (ExpectationOf(best.score) - ExpectationOf(DeepLine(position, {best.steps[0]}).score) <
      LeastBlunder(position)) {
    answer = {"am"};
    for (const auto& [bits, blunder] : judged) {
      if (blunder)
        answer.operands +=
            (answer.operands.empty() ? "" : " ") + FormatSan(position, Step::FromBits(bits));
    }
  }
  std::cout << FormatEpd(
                   {position.Fen(), {answer, {"variant", QuoteText(position.rule_set().name())}}})
            << '\n';
}

void Measure(const RuleSet& rule_set, size_t count, uci::Program* peer) {
  std::map<std::string, int> blunders;
  for (const Position& position : PositionsOfGames(rule_set, count)) {
    std::map<std::string, std::unique_ptr<Engine>> engines;
    engines["tabiya"] = std::make_unique<OwnEngine>(TableKibibytesFor(kNodes));
    if (peer != nullptr) engines[peer->name()] = peer->Open({.rule_set = rule_set}).value();
    const Line best = DeepLine(position);
    std::map<uint32_t, bool> judged;
    bool any = false;
    for (const auto& [name, engine] : engines) {
      const Step step = engine->Search(position, {.nodes = kNodes}).value().lines[0].steps[0];
      if (!judged.contains(step.bits())) judged[step.bits()] = IsBlunder(position, best, step);
      blunders[name] += judged[step.bits()] ? 1 : 0;
      any = any || judged[step.bits()];
    }
    if (any) PrintProblem(position, best, judged);
  }
  for (const auto& [name, found] : blunders)
    std::cerr << absl::StrFormat("  %s, %s: %d of %d, %.1f%%\n", rule_set.name(), name, found,
                                 count, 100.0 * found / static_cast<double>(count));
}

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::cerr << "usage: blunders RULE_SET POSITIONS [NAME=PATH]\n";
    return 2;
  }
  const auto peer =
      argc == 4 ? tabiya::uci::Program::Find(argv[3], {}, absl::Minutes(1)).value() : nullptr;
  tabiya::Measure(tabiya::RuleSet::Parse(argv[1]).value(), std::stoul(argv[2]), peer.get());
}
