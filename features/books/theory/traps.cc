#include "features/books/theory/traps.h"

#include "base/status.h"
#include "engine/book/choices.h"
#include "features/books/service/page.h"
#include "features/books/service/repertoire.h"
#include "proto/enums.h"

namespace tabiya::theory {
namespace {

constexpr size_t kTraps = 10;
// In centipawns: what the step gives away, and how far behind it leaves its player.
constexpr Score kLeastLoss = 120;
constexpr Score kLeastDeficit = 150;
constexpr Score kMostLossCounted = 500;

struct Candidate {
  double cost = 0;
  Position after;
};

const book::Node& NodeAt(const book::Graph& graph, const Position& position) {
  return *graph.WithKey(book::CanonicalFormOf(position).key);
}

absl::Status AddCandidates(book::Graph& graph, const Position& start, Color side,
                           std::vector<Candidate>& found) {
  v1::RepertoireRequest request;
  request.set_fen(start.Fen());
  request.set_colour(ToMessage(side));
  request.set_positions(kMaxRepertoire);
  TABIYA_ASSIGN_OR_RETURN(const v1::Repertoire repertoire, RepertoireOf(graph, request));
  for (const v1::Repertoire::Entry& entry : repertoire.entries()) {
    if (entry.after().empty()) continue;
    TABIYA_ASSIGN_OR_RETURN(const Position after,
                            Position::FromSteps(start.rule_set(), start.Fen(), entry.after()));
    Position before = after;
    before.Undo();
    const Score lead = SignOf(side) * NodeAt(graph, after).Value();
    const Score loss = lead - SignOf(side) * NodeAt(graph, before).Value();
    if (lead >= kLeastDeficit && loss >= kLeastLoss && lead - loss < kLeastDeficit)
      found.push_back({entry.share() * std::min(loss, kMostLossCounted), after});
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::Line> BestLineAt(book::Graph& graph, const Position& position) {
  const book::Node& node = NodeAt(graph, position);
  const book::Choice best = book::ChoicesAt(node, book::CanonicalFormOf(position)).front();
  TABIYA_ASSIGN_OR_RETURN(const auto lines, book::MainLinesOf(graph, node, {best}));
  TABIYA_ASSIGN_OR_RETURN(v1::Line line, ValueOf(graph, node, position, best.edge));
  line.set_steps(lines[0].steps);
  return line;
}

// The same for either colour, and either way round.
std::string KindOf(const std::string& step) {
  std::string least = step;
  for (const Symmetry symmetry :
       {Symmetry{.flip = true}, Symmetry{.mirror = true}, Symmetry{true, true}})
    least = std::min(least, TransformedText(step, symmetry));
  return least;
}

}  // namespace

absl::StatusOr<std::vector<v1::TheoryBlock::Trap>> TrapsIn(book::Graph& graph,
                                                           const Position& start) {
  std::vector<Candidate> candidates;
  for (const Color side : kColors)
    TABIYA_RETURN_IF_ERROR(AddCandidates(graph, start, side, candidates));
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::cost);
  std::vector<v1::TheoryBlock::Trap> traps;
  std::set<std::string> mistakes;
  std::set<std::string> answers;
  // Each mistake comes once. A refutation comes again only if the traps would be too few.
  for (const bool again : {false, true}) {
    for (const Candidate& candidate : candidates) {
      if (traps.size() == kTraps) break;
      Position position = candidate.after;
      v1::TheoryBlock::Trap trap;
      trap.set_steps(start.Text(position.history()));
      TABIYA_ASSIGN_OR_RETURN(*trap.mutable_refutation(), BestLineAt(graph, position));
      const Step step = position.history().back();
      position.Undo();
      const std::string mistake = KindOf(position.Text(step));
      const std::string answer = KindOf(FirstStepOf(trap.refutation().steps()));
      if (mistakes.contains(mistake) || (!again && answers.contains(answer))) continue;
      mistakes.insert(mistake);
      answers.insert(answer);
      TABIYA_ASSIGN_OR_RETURN(*trap.mutable_better(), BestLineAt(graph, position));
      traps.push_back(std::move(trap));
    }
  }
  return traps;
}

}  // namespace tabiya::theory
