#include "features/books/theory/traps.h"

#include "base/status.h"
#include "engine/book/choices.h"
#include "features/books/service/page.h"
#include "features/books/service/repertoire.h"
#include "features/books/theory/entering.h"
#include "features/books/theory/gain.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya::theory {
namespace {

constexpr size_t kTraps = 10;
constexpr size_t kShortlist = 80;
constexpr size_t kMostStepsToATrap = 10;
// In centipawns: how far behind its player may be before the step, what the step gives away, and
// how far behind it leaves them.
constexpr Score kMostDeficitBefore = 90;
constexpr Score kLeastLoss = 120;
constexpr Score kLeastDeficit = 150;
constexpr Score kMostLossCounted = 500;
// By which a short search of the book may miss each of those.
constexpr Score kShortlistSlack = 35;

struct Candidate {
  double cost = 0;
  Position after;
};

// By the punisher's leads.
bool IsATrap(Score before, Score after, Score slack = 0) {
  return before <= kMostDeficitBefore + slack && after - before >= kLeastLoss - slack &&
         after >= kLeastDeficit - slack;
}

Position Before(Position position) {
  position.Undo();
  return position;
}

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
    const Score lead = SignOf(side) * NodeAt(graph, after).Value();
    const Score before = SignOf(side) * NodeAt(graph, Before(after)).Value();
    if (IsATrap(before, lead, kShortlistSlack))
      found.push_back({entry.share() * std::min(lead - before, kMostLossCounted), after});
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
  Trap trap;
  Color punisher = kWhite;
  std::string mistake;
  std::string answer;
  std::optional<Motif> motif;
  std::array<uint64_t, 2> keys{};  // Of the positions before and after the mistake.
};

absl::StatusOr<Described> Describe(const Position& after, const v1::Line& refutation,
                                   const v1::Line& better) {
  Trap trap;
  trap.set_steps(after.Start().Text(after.history()));
  *trap.mutable_refutation() = refutation;
  *trap.mutable_better() = better;
  TABIYA_ASSIGN_OR_RETURN(const auto line, ParseLine(after, refutation.steps()));
  return Described{trap,
                   after.board().side,
                   KindOf(Before(after).Text(after.history().back())),
                   KindOf(FirstStepOf(refutation.steps())),
                   MotifOf(after, line, refutation.has_mate()),
                   {book::CanonicalFormOf(Before(after)).key, book::CanonicalFormOf(after).key}};
}

// A position comes once, and so does a mistake with the same answer. The other demands are dropped
// in turn, if the traps would be too few.
std::vector<Trap> Chosen(std::vector<Described> all, size_t count) {
  enum Demand : uint8_t { kNewMotif, kNewAnswer, kNewMistake, kBothColours, kNone };
  std::ranges::stable_partition(all, [](const Described& each) { return each.motif.has_value(); });
  std::vector<Trap> traps;
  std::set<std::pair<std::string, std::string>> pairs;
  std::set<uint64_t> positions;
  std::set<std::string> mistakes;
  std::set<std::string> answers;
  std::set<Motif> motifs;
  std::array<size_t, 2> punished_by{};
  for (const Demand demand : {kNewMotif, kNewAnswer, kNewMistake, kBothColours, kNone}) {
    for (const auto& [trap, punisher, mistake, answer, motif, keys] : all) {
      if (traps.size() == count || pairs.contains({mistake, answer}) ||
          positions.contains(keys[0]) || positions.contains(keys[1]) ||
          (demand <= kNewMistake && !motif) ||
          (demand <= kBothColours && punished_by.at(punisher) >= count * 3 / 5) ||
          (demand <= kNewMistake && mistakes.contains(mistake)) ||
          (demand <= kNewAnswer && answers.contains(answer)) ||
          (demand == kNewMotif && motifs.contains(*motif)))
        continue;
      positions.insert(keys.begin(), keys.end());
      pairs.emplace(mistake, answer);
      mistakes.insert(mistake);
      answers.insert(answer);
      if (motif) motifs.insert(*motif);
      ++punished_by.at(punisher);
      traps.push_back(trap);
    }
  }
  return traps;
}

}  // namespace

absl::StatusOr<std::vector<Trap>> TrapsIn(book::Graph& graph, const Position& start) {
  std::vector<Candidate> candidates;
  for (const Color side : kColors)
    TABIYA_RETURN_IF_ERROR(AddCandidates(graph, start, side, candidates));
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::cost);
  std::vector<Described> all;
  for (const auto& [cost, after] : candidates) {
    TABIYA_ASSIGN_OR_RETURN(const v1::Line refutation, BestLineAt(graph, after));
    TABIYA_ASSIGN_OR_RETURN(const v1::Line better, BestLineAt(graph, Before(after)));
    TABIYA_ASSIGN_OR_RETURN(all.emplace_back(), Describe(after, refutation, better));
  }
  return Chosen(std::move(all), kShortlist);
}

Eventual<std::vector<Trap>> Confirmed(std::span<const Trap> traps, Inquiry& inquiry,
                                      uint64_t nodes) {
  std::vector<Position> positions;
  for (const Trap& trap : traps) {
    TABIYA_ASSIGN_OR_RETURN(const Position after,
                            Position::FromSteps(ChessPlus(), "", trap.steps()));
    positions.insert(positions.end(), {Before(after), after});
  }
  TABIYA_ASSIGN_OR_AWAIT(const auto searches, inquiry.Search(positions, nodes));
  std::vector<Described> sound;
  for (size_t i = 0; i < positions.size(); i += 2) {
    const Position& after = positions[i + 1];
    const v1::Line& better = searches[i].lines(0);
    const v1::Line& refutation = searches[i + 1].lines(0);
    const int sign = SignOf(after.board().side);
    if (!IsATrap(sign * WhiteScoreOf(better, positions[i]), sign * WhiteScoreOf(refutation, after)))
      continue;
    TABIYA_ASSIGN_OR_RETURN(sound.emplace_back(), Describe(after, refutation, better));
  }
  return Chosen(std::move(sound), kTraps);
}

}  // namespace tabiya::theory
