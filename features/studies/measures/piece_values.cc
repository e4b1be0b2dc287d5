#include "features/studies/measures/piece_values.h"

namespace tabiya {
namespace {

// How many games bear on the value of one kind of piece.
struct PieceEvidence {
  int games = 0;   // Those in which a side had more of the kind.
  int upsets = 0;  // Those of them that such a side did not win.

  // With fewer, the sandwich estimate of variance runs too low.
  bool IsEnough() const { return games >= 100 && upsets >= 20; }
};

std::vector<PieceEvidence> EvidenceByColumn(std::span<const ObservationCluster> games,
                                            size_t columns) {
  std::vector<PieceEvidence> evidence(columns);
  for (const ObservationCluster& game : games) {
    for (size_t i = 0; i < game.columns.size(); ++i) {
      bool differed = false;
      bool upset = false;
      for (size_t at = i; at < game.rows.size(); at += game.columns.size()) {
        if (game.rows[at] == 0) continue;
        differed = true;
        upset = upset || game.rows[at] * (game.outcome - 0.5) <= 0;
      }
      evidence[game.columns[i]].games += differed ? 1 : 0;
      evidence[game.columns[i]].upsets += upset ? 1 : 0;
    }
  }
  return evidence;
}

}  // namespace

void PieceFit::AddGame(const std::vector<std::string>& kinds, std::span<const int32_t> leads,
                       double white_score) {
  ObservationCluster& game = games_.emplace_back(ObservationCluster{{0}, {}, white_score});
  for (const std::string& kind : kinds)
    game.columns.push_back(columns_.emplace(kind, columns_.size()).first->second);
  for (size_t i = 0; i < leads.size(); ++i) {
    if (i % kinds.size() == 0) game.rows.push_back(1);
    game.rows.push_back(static_cast<int8_t>(leads[i]));
  }
}

std::map<std::string, ScoreEstimate> PieceFit::Values() const {
  const std::vector<PieceEvidence> evidence = EvidenceByColumn(games_, columns_.size());
  const size_t pawn = columns_.at(kPawnName);
  if (!evidence[pawn].IsEnough()) return {};
  const std::optional<LogisticFit> fit = FitLogistic(games_, columns_.size());
  if (!fit || fit->coefficients[pawn] <= 0) return {};
  std::map<std::string, ScoreEstimate> values;
  for (const auto& [kind, column] : columns_) {
    if (column <= pawn || !evidence[column].IsEnough()) continue;
    if (const auto value = fit->FiellerRatio(column, pawn, evidence[column].upsets))
      values[kind] = *value;
  }
  return values;
}

}  // namespace tabiya
