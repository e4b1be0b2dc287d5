#include "features/books/theory/traps.h"

#include "base/status.h"
#include "engine/book/choices.h"
#include "features/books/service/page.h"
#include "features/books/service/repertoire.h"
#include "features/books/theory/gain.h"
#include "proto/enums.h"

namespace tabiya::theory {
namespace {

constexpr size_t kTraps = 10;
constexpr size_t kMostStepsToATrap = 10;
// In centipawns: how far behind its player may be before the step, what the step gives away, and
// how far behind it leaves them.
constexpr Score kMostDeficitBefore = 90;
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
    if (after.history().size() > kMostStepsToATrap) continue;
    Position before = after;
    before.Undo();
    const Score lead = SignOf(side) * NodeAt(graph, after).Value();
    const Score loss = lead - SignOf(side) * NodeAt(graph, before).Value();
    if (lead >= kLeastDeficit && loss >= kLeastLoss && lead - loss <= kMostDeficitBefore)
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

// Who wins, by mate or with how many pawns, whether at once, whether a pawn does the taking, and
// why there is no taking back.
using Motif = std::tuple<Color, int, bool, bool, Gain::Why>;

// Only of a line that shows a reader in a few steps what is won, and why.
std::optional<Motif> MotifOf(const Position& start, std::span<const Step> line, bool mates) {
  constexpr int kMate = -1;
  constexpr int kPiece = 3;
  constexpr size_t kStepsForAPawn = 3;
  constexpr size_t kStepsForMore = 5;
  const Color side = start.board().side;
  if (mates) return Motif{side, kMate, line.size() == 1, false, Gain::kPlain};
  const Gain gain = GainOf(start, line);
  if (gain.pawns == 0 || gain.why == Gain::kUnexplained ||
      gain.steps > (gain.pawns == 1 ? kStepsForAPawn : kStepsForMore))
    return std::nullopt;
  Position end = start;
  for (const Step step : line.first(gain.steps)) end.Play(step);
  return Motif{side, std::min(gain.pawns, kPiece), gain.steps == 1,
               TypeOf(end.board().At(end.history().back().to())) == kPawn, gain.why};
}

struct Described {
  v1::TheoryBlock::Trap trap;
  std::string mistake;
  std::string answer;
  std::optional<Motif> motif;
};

absl::StatusOr<Described> Describe(book::Graph& graph, const Position& after) {
  Position before = after;
  before.Undo();
  v1::TheoryBlock::Trap trap;
  trap.set_steps(after.Start().Text(after.history()));
  TABIYA_ASSIGN_OR_RETURN(*trap.mutable_refutation(), BestLineAt(graph, after));
  TABIYA_ASSIGN_OR_RETURN(*trap.mutable_better(), BestLineAt(graph, before));
  TABIYA_ASSIGN_OR_RETURN(const auto line, ParseLine(after, trap.refutation().steps()));
  return Described{trap, KindOf(before.Text(after.history().back())),
                   KindOf(FirstStepOf(trap.refutation().steps())),
                   MotifOf(after, line, trap.refutation().has_mate())};
}

}  // namespace

absl::StatusOr<std::vector<v1::TheoryBlock::Trap>> TrapsIn(book::Graph& graph,
                                                           const Position& start) {
  std::vector<Candidate> candidates;
  for (const Color side : kColors)
    TABIYA_RETURN_IF_ERROR(AddCandidates(graph, start, side, candidates));
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::cost);
  std::vector<Described> all;
  for (const Candidate& candidate : candidates) {
    TABIYA_ASSIGN_OR_RETURN(all.emplace_back(), Describe(graph, candidate.after));
  }
  std::vector<v1::TheoryBlock::Trap> traps;
  std::set<std::string> mistakes;
  std::set<std::string> answers;
  std::set<Motif> motifs;
  // Each mistake comes once. The other demands are dropped in turn, if the traps would be too few.
  enum Demand : uint8_t { kNewMotif, kNewAnswer, kPlainGain, kNone };
  for (const Demand demand : {kNewMotif, kNewAnswer, kPlainGain, kNone}) {
    for (const auto& [trap, mistake, answer, motif] : all) {
      if (traps.size() == kTraps || mistakes.contains(mistake) ||
          (demand <= kPlainGain && !motif) || (demand <= kNewAnswer && answers.contains(answer)) ||
          (demand == kNewMotif && motifs.contains(*motif)))
        continue;
      mistakes.insert(mistake);
      answers.insert(answer);
      if (motif) motifs.insert(*motif);
      traps.push_back(trap);
    }
  }
  return traps;
}

}  // namespace tabiya::theory
