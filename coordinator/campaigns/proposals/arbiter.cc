#include "coordinator/campaigns/proposals/arbiter.h"

#include "coordinator/campaigns/games.h"
#include "coordinator/campaigns/proposals/match_rules.h"
#include "coordinator/campaigns/proposals/play.h"
#include "coordinator/stats/messages.h"
#include "engine/status.h"
#include "proto/enums.h"

namespace tabiya {

constexpr uint32_t kWholeBudget = 100;

absl::StatusOr<v1::ProposalMatch> Arbiter::Play(int64_t ordinal) {
  if (!preparation_) preparation_ = Prepare();
  TABIYA_RETURN_IF_ERROR(*preparation_);
  Random random(Combine(spec_.seed(), ordinal));
  v1::ProposalMatch match;
  match.set_number(ordinal + 1);
  std::array bids = {kWholeBudget, kWholeBudget};
  if (spec_.armageddon()) {
    bids = SettleBids({spec_.first().bid(), spec_.second().bid()}, random);
    match.set_first_bid(bids[0]);
    match.set_second_bid(bids[1]);
  }
  absl::Status status;
  for (size_t seat = 0; seat < 2; ++seat) {
    const size_t place = shortlists_[seat][random.Below(shortlists_[seat].size())];
    MatchBoard& board = *match.add_boards();
    board.set_fen(candidates_[place].Fen());
    board.set_id(names_[place]);
    board.set_seed(SeedOfGame(random.Next(), 0));
    *board.mutable_proposer() = BudgetOf(PlayerAt(seat), spec_.proposer_time(), bids[seat]);
    *board.mutable_chooser() = BudgetOf(PlayerAt(1 - seat), spec_.chooser_time(), bids[1 - seat]);
    status.Update(Choose(PlayerAt(1 - seat), candidates_[place], board));
  }
  TABIYA_RETURN_IF_ERROR(status);
  for (MatchBoard& board : *match.mutable_boards()) {
    status.Update(PlayOut(board));
    if (spec_.in_sequence()) TABIYA_RETURN_IF_ERROR(status);
  }
  TABIYA_RETURN_IF_ERROR(status);
  ScoreMatch(spec_.chooser_weight(), match);
  return match;
}

absl::Status Arbiter::Prepare() {
  absl::Status status;
  for (size_t seat = 0; seat < 2; ++seat) {
    const auto deep = inquiry_.Search(candidates_, PlayerAt(seat).preparation_nodes());
    const auto looks = inquiry_.Search(candidates_, PlayerAt(seat).look_nodes());
    status.Update(deep.ok() ? looks.status() : deep.status());
    if (!status.ok()) continue;
    std::vector<Prepared> prepared(candidates_.size());
    for (size_t i = 0; i < prepared.size(); ++i)
      prepared[i] = {(*deep)[i].lines(0), (*looks)[i].lines(0)};
    shortlists_[seat] = Shortlist(PlayerAt(seat).strategy(), prepared, spec_.variety());
  }
  return status;
}

// A look ends early if it solves the position, and may then be in time after all.
absl::Status Arbiter::Choose(const v1::Proposer& chooser, const Position& proposal,
                             MatchBoard& board) {
  TABIYA_ASSIGN_OR_RETURN(const v1::SearchResult look,
                          inquiry_.Search(proposal, chooser.look_nodes()));
  if (spec_.choosing_nodes() == 0 || look.nodes() <= spec_.choosing_nodes())
    board.set_chooser_takes(ToMessage(PreferredBy(look.lines(0), proposal)));
  return absl::OkStatus();
}

absl::Status Arbiter::PlayOut(MatchBoard& board) {
  board.set_proposer_points(kFullPoints);
  if (board.chooser_takes() == v1::COLOUR_UNSPECIFIED) return absl::OkStatus();
  const bool proposer_is_white = board.chooser_takes() == v1::COLOUR_BLACK;
  GameSeries series{.fen = board.fen(), .seeds = {board.seed()}};
  *series.settings.mutable_white() = proposer_is_white ? board.proposer() : board.chooser();
  *series.settings.mutable_black() = proposer_is_white ? board.chooser() : board.proposer();
  TABIYA_ASSIGN_OR_RETURN(const auto games, inquiry_.Play(series));
  *board.mutable_game() = games[0];
  board.set_proposer_points(proposer_is_white ? games[0].white_points()
                                              : kFullPoints - games[0].white_points());
  return absl::OkStatus();
}

}  // namespace tabiya
