#include "features/proposals/plan/candidate_pool.h"

#include "base/status.h"
#include "proto/jobs.h"

namespace tabiya {

absl::StatusOr<CandidatePool> CandidatePool::For(const v1::Find& find) {
  TABIYA_ASSIGN_OR_RETURN(Policy policy, Policy::Parse(find.judge().policy()));
  std::optional<MaterialPattern> pattern;
  if (!find.material().empty()) {
    TABIYA_ASSIGN_OR_RETURN(pattern, MaterialPattern::Parse(find.material()));
  }
  return CandidatePool(find, Candidates(find.candidates(), std::move(policy), pattern,
                                        find.judge().settings().seed()));
}

absl::Status CandidatePool::DrawFrom(const v1::InputPosition& origin, const Position& game) {
  has_games_ = true;
  TABIYA_ASSIGN_OR_RETURN(const auto draw, candidates_.DrawFrom(game));
  if (!draw) return absl::OkStatus();
  origins_.resize(candidates_.positions().size());
  v1::InputPosition& kept = origins_[draw->place];
  kept.set_file(origin.file());
  kept.set_line(origin.line());
  kept.set_id(game.history().empty() ? origin.id()
                                     : absl::StrCat(origin.id(), origin.id().empty() ? "" : ", ",
                                                    "move ", draw->move_number));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::InputPosition>> CandidatePool::Finish(
    const std::function<bool()>& gone) {
  if (!has_games_) {
    TABIYA_ASSIGN_OR_RETURN(const Position original, Position::FromFen(RuleSet(), find_.fen()));
    find_.fen().empty() ? candidates_.PlayAtRandom(gone) : candidates_.Change(original, gone);
  }
  if (candidates_.positions().empty()) {
    return Invalid("no candidate meets the policy",
                   find_.material().empty() ? "" : " and the material ", find_.material(),
                   "; try --policy permissive");
  }
  origins_.resize(candidates_.positions().size());
  for (size_t i = 0; i < origins_.size(); ++i) SetPosition(candidates_.positions()[i], origins_[i]);
  return std::move(origins_);
}

}  // namespace tabiya
