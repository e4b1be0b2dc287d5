#include "features/proposals/plan/arbiter.h"

#include "features/proposals/plan/match_rules.h"
#include "features/proposals/plan/preference.h"
#include "proto/enums.h"
#include "proto/estimates.h"
#include "proto/games.h"

namespace tabiya {

constexpr uint32_t kWholeBudget = 100;

Eventual<v1::ProposalMatch> Arbiter::Play(int64_t ordinal) {
  TABIYA_ASSIGN_OR_AWAIT(
      const v1::Shortlists* shortlists,
      inquiry_.Once<v1::Shortlists>({first_record_, "shortlists"}, [&] { return Prepare(); }));
  Random random(Combine(spec_.seed(), ordinal));
  v1::ProposalMatch match;
  match.set_number(ordinal + 1);
  std::array bids = {kWholeBudget, kWholeBudget};
  if (spec_.armageddon()) {
    bids = SettleBids({spec_.first().bid(), spec_.second().bid()}, random);
    match.set_first_bid(bids[0]);
    match.set_second_bid(bids[1]);
  }
  Eventual<> all = Done();
  for (size_t seat = 0; seat < 2; ++seat) {
    const auto& shortlist = seat == 0 ? shortlists->first() : shortlists->second();
    const size_t place = shortlist[static_cast<int>(random.Below(shortlist.size()))];
    MatchBoard& board = *match.add_boards();
    board.set_fen(candidates_[place].Fen());
    board.set_id(names_[place]);
    board.set_seed(SeedOfGame(random.Next(), 0));
    *board.mutable_proposer() = BudgetOf(PlayerAt(seat), spec_.proposer_time(), bids[seat]);
    *board.mutable_chooser() = BudgetOf(PlayerAt(1 - seat), spec_.chooser_time(), bids[1 - seat]);
    all.Join(Choose(PlayerAt(1 - seat), candidates_[place], board));
  }
  TABIYA_AWAIT(all);
  for (MatchBoard& board : *match.mutable_boards()) {
    all.Join(PlayOut(board));
    if (spec_.in_sequence()) TABIYA_AWAIT(all);
  }
  TABIYA_AWAIT(all);
  ScoreMatch(spec_.chooser_weight(), match);
  return match;
}

Eventual<v1::Shortlists> Arbiter::Prepare() {
  v1::Shortlists shortlists;
  Eventual<> all = Done();
  for (size_t seat = 0; seat < 2; ++seat) {
    const auto deep = inquiry_.Search(candidates_, PlayerAt(seat).preparation_nodes());
    const auto quick = inquiry_.Search(candidates_, PlayerAt(seat).look_nodes());
    all.Join(deep);
    all.Join(quick);
    if (!all.ready()) continue;
    std::vector<Prepared> prepared(candidates_.size());
    for (size_t i = 0; i < prepared.size(); ++i)
      prepared[i] = {(*deep)[i].lines(0), (*quick)[i].lines(0)};
    const std::vector<size_t> places =
        Shortlist(PlayerAt(seat).strategy(), prepared, spec_.variety());
    (seat == 0 ? shortlists.mutable_first() : shortlists.mutable_second())
        ->Assign(places.begin(), places.end());
  }
  TABIYA_AWAIT(all);
  return shortlists;
}

// A quick search ends early if it solves the position, and may then be in time after all.
Eventual<> Arbiter::Choose(const v1::Proposer& chooser, const Position& proposal,
                           MatchBoard& board) {
  TABIYA_ASSIGN_OR_AWAIT(const v1::SearchResult quick,
                         inquiry_.Search(proposal, chooser.look_nodes()));
  if (spec_.choosing_nodes() == 0 || quick.nodes() <= spec_.choosing_nodes())
    board.set_chooser_takes(ToMessage(PreferredBy(quick.lines(0), proposal)));
  return Done();
}

Eventual<> Arbiter::PlayOut(MatchBoard& board) {
  board.set_proposer_points(kFullPoints);
  if (board.chooser_takes() == v1::COLOUR_UNSPECIFIED) return Done();
  const bool proposer_is_white = board.chooser_takes() == v1::COLOUR_BLACK;
  GameSeries series{.fen = board.fen(), .seeds = {board.seed()}};
  *series.settings.mutable_white() = proposer_is_white ? board.proposer() : board.chooser();
  *series.settings.mutable_black() = proposer_is_white ? board.chooser() : board.proposer();
  TABIYA_ASSIGN_OR_AWAIT(const auto games, inquiry_.Play(series));
  *board.mutable_game() = games[0];
  board.set_proposer_points(proposer_is_white ? games[0].white_points()
                                              : kFullPoints - games[0].white_points());
  return Done();
}

}  // namespace tabiya
