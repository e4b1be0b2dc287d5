#include "features/studies/measures/names.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/board/betza.h"
#include "engine/play/game.h"

namespace tabiya {
namespace {

using enum Measure::Unit;

constexpr auto kPie = v1::StudyBlock::SERIES_PIE_BEST;
constexpr auto kDuel = v1::StudyBlock::SERIES_DUEL;
constexpr auto kProposals = v1::StudyBlock::SERIES_PROPOSALS;

constexpr auto kMeasures = std::to_array<Measure>({
    {"white_score", "White's score", kShare},
    {"white_elo", "White's Elo", kElo},
    {"imbalance", "distance from an even score", kDistance},
    {"strong_white_score", "in strong openings", kShare},
    {"strong_imbalance", "distance from an even score in strong openings", kDistance},
    {"blunder_rate", "blunders", kShare},
    {"draw_rate", "draws", kShare},
    {"ending.", "games that end by ", kShare},
    {"wins.", "wins that are by ", kShare},
    {"turns", "turns", kAmount},
    {"steps", "steps", kAmount},
    {"branching", "branching", kAmount},
    {"entropy.", "bits after turn ", kAmount},
    {"distinct.", "positions after turn ", kCount},
    {"setup_entropy", "bits in the set-up", kAmount},
    {"lead_changes", "lead changes", kAmount},
    {"comebacks", "comebacks", kShare},
    {"first_check_white", "first checks that are White's", kShare},
    {"first_check_gap", "White's score with the first check, less Black's", kPoints},
    {"unplaced_king", "games with a king never placed", kShare},
    {"elo_per_doubling", "Elo per doubling", kElo},
    {"luck", "luck", kShare},
    {"value.", "pawns for ", kAmount},
    {"halved_white_score", "change in White's score", kPoints},
    {"halved_draw_rate", "change in draws", kPoints},
    {"chooser_edge", "the chooser's edge", kDistance, kPie},
    {"king_placement", "White's score if its king is placed first", kShare, kPie},
    {"other_placement", "White's score if another man is", kShare, kPie},
    {"king_gain", "Black's gain from placing the king", kPoints, kPie},
    {"pawn_placement", "White's score if a pawn is placed first", kShare, kPie},
    {"pawn_placement_losses", "White's losses if a pawn is placed first", kShare, kPie},
    {"piece_placement", "White's score if a piece other than the king is", kShare, kPie},
    {"king_gain_over_piece", "Black's gain from placing the king and not another piece", kPoints,
     kPie},
    {"score", "the first player's score", kShare, kDuel},
    {"loss_rate", "the first player's losses", kShare, kDuel},
    {"score", "the first player's score", kShare, kProposals},
    {"first_board", "the first player's score on its own board", kShare, kProposals},
    {"second_board", "the second player's score on its own board", kShare, kProposals},
});

absl::Status CheckMember(const std::string& family, const std::string& member) {
  if (family == "value.") return Movement::Parse(member).status();
  std::vector<std::string> members = EndingReasons();
  if (family == "entropy." || family == "distinct.") {
    members.clear();
    for (int turn : kOpeningTurns) members.push_back(absl::StrCat(turn));
  }
  if (std::ranges::count(members, member) > 0) return absl::OkStatus();
  return Invalid("after ", Quoted(family), " comes one of ", absl::StrJoin(members, ", "));
}

}  // namespace

std::vector<std::string> EndingReasons() {
  std::vector<std::string> reasons;
  for (int reason = 0; reason <= static_cast<int>(Reason::kKingCaptured); ++reason)
    reasons.emplace_back(NameOf(static_cast<Reason>(reason)));
  reasons.emplace_back(kLengthLimit);
  return reasons;
}

absl::StatusOr<const Measure*> MeasureNamed(v1::StudyBlock::Series cell, const std::string& name) {
  std::vector<std::string> names;
  for (const Measure& measure : kMeasures) {
    if (measure.cell != cell) continue;
    const std::string known = measure.name;
    if (known.ends_with('.') && name.starts_with(known)) {
      TABIYA_RETURN_IF_ERROR(CheckMember(known, name.substr(known.size())));
      return &measure;
    }
    if (known == name) return &measure;
    names.push_back(known.ends_with('.') ? known + "X" : known);
  }
  return Invalid("it has no measure ", Quoted(name), "; it has ", absl::StrJoin(names, ", "));
}

const v1::Estimate* FigureOf(const Figures& figures, const std::string& measure) {
  for (const v1::StudyCell::Figure& figure : figures) {
    if (figure.measure() == measure) return &figure.estimate();
  }
  return nullptr;
}

const v1::StudyCell* CellOf(const v1::StudyResults& results, const std::string& subject,
                            uint64_t nodes) {
  for (const v1::StudyCell& cell : results.cells()) {
    if (cell.subject() == subject && cell.nodes() == nodes) return &cell;
  }
  return nullptr;
}

const v1::Estimate* FigureOf(const v1::StudyResults& results, const std::string& subject,
                             uint64_t nodes, const std::string& measure) {
  const v1::StudyCell* cell = CellOf(results, subject, nodes);
  return cell == nullptr ? nullptr : FigureOf(cell->figures(), measure);
}

}  // namespace tabiya
