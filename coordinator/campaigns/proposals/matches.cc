#include "coordinator/campaigns/proposals/matches.h"

#include <memory>

#include "coordinator/campaigns/games.h"
#include "coordinator/campaigns/inquiries.h"
#include "coordinator/campaigns/proposals/match_rules.h"
#include "coordinator/campaigns/proposals/play.h"
#include "coordinator/input_positions.h"
#include "engine/proposals/policy.h"
#include "engine/proposals/proposal.h"
#include "engine/status.h"
#include "proto/jobs.h"
#include "proto/proposals.h"

namespace tabiya {
namespace {

using MatchBoard = v1::ProposalMatch::Board;

constexpr uint32_t kWholeBudget = 100;
constexpr int64_t kSummedAtOnce = 2048;

// Sees the matches of one run through. A proposal depends on nothing of the other player's, and a
// choice on nothing but the proposal, so both are as good as hidden.
class Arbiter {
 public:
  Arbiter(db::Connection& connection, const db::Run& run, Inquiry& inquiry)
      : connection_(connection),
        run_(run.id),
        spec_(SpecOf(run).proposal_matches()),
        inquiry_(inquiry) {}

  absl::StatusOr<v1::ProposalMatch> Play(int64_t ordinal) {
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

 private:
  const v1::Proposer& PlayerAt(size_t seat) const {
    return seat == 0 ? spec_.first() : spec_.second();
  }

  absl::Status ReadCandidates() {
    TABIYA_ASSIGN_OR_RETURN(const auto rows,
                            db::ReadPositions(connection_, run_, 0, kMostMatchCandidates));
    for (const db::RunPosition& row : rows) {
      TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(ToMessage(row)));
      TABIYA_ASSIGN_OR_RETURN(Position proposal, ProposalOf(given));
      candidates_.push_back(std::move(proposal));
      names_.push_back(row.label);
    }
    return absl::OkStatus();
  }

  absl::Status Prepare() {
    TABIYA_RETURN_IF_ERROR(ReadCandidates());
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
  absl::Status Choose(const v1::Proposer& chooser, const Position& proposal, MatchBoard& board) {
    TABIYA_ASSIGN_OR_RETURN(const v1::SearchResult look,
                            inquiry_.Search(proposal, chooser.look_nodes()));
    if (spec_.choosing_nodes() == 0 || look.nodes() <= spec_.choosing_nodes())
      board.set_chooser_takes(ToMessage(PreferredBy(look.lines(0), proposal)));
    return absl::OkStatus();
  }

  absl::Status PlayOut(MatchBoard& board) {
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

  db::Connection& connection_;
  const int64_t run_;
  const v1::ProposalMatches spec_;
  Inquiry& inquiry_;
  std::optional<absl::Status> preparation_;
  std::vector<Position> candidates_;
  std::vector<std::string> names_;
  std::array<std::vector<size_t>, 2> shortlists_;
};

class ProposalMatches : public InquiriesCampaign {
 public:
  const char* kind() const override { return "proposal_matches"; }

  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override {
    TABIYA_RETURN_IF_ERROR(CheckOwnEngine(spec));
    TABIYA_ASSIGN_OR_RETURN(*spec.mutable_proposal_matches(), Completed(spec.proposal_matches()));
    const v1::ProposalMatches& matches = spec.proposal_matches();
    v1::Job job = GameTemplate(spec.engine(),
                               SettingsForGames(matches.first().nodes(), matches.second().nodes()),
                               RuleSet());
    if (matches.first().has_clock() || matches.second().has_clock()) job.set_nonce(FreshNonce());
    return job;
  }

  bool KeepsRefusedRecords() const override { return false; }
  absl::Status Admit(const v1::RunSpec& spec, const Position& position) const override {
    TABIYA_ASSIGN_OR_RETURN(const Policy policy, Policy::Parse(spec.proposal_matches().policy()));
    return policy.Admit(position).status();
  }

  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions == run.refused)
      return Invalid("the players have no position that they may propose");
    run.ordinals = run.total = static_cast<int64_t>(spec.proposal_matches().matches());
    return CheckLimit("the candidates", positions - run.refused, kMostMatchCandidates);
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    std::array<int64_t, 3> results{};  // The first player's losses, ties and wins.
    std::array<ResultCounts, 2> proposed{};
    std::array<int64_t, 2> unanswered{};
    for (int64_t first = 0; first < run.planned; first += kSummedAtOnce) {
      TABIYA_ASSIGN_OR_RETURN(const auto records,
                              Export(connection, run, first, first + kSummedAtOnce));
      for (const v1::ExportResponse& record : records) {
        if (record.proposal_matches().empty()) continue;
        const v1::ProposalMatch& match = record.proposal_matches(0);
        ++results.at(static_cast<size_t>(2 * match.first_score()));
        for (int seat = 0; seat < 2; ++seat) {
          ++proposed[seat].at(match.boards(seat).proposer_points());
          unanswered[seat] += match.boards(seat).has_game() ? 0 : 1;
        }
      }
    }
    const int64_t matches = results[0] + results[1] + results[2];
    v1::Summary summary;
    v1::ProposalMatchSummary& standing = *summary.mutable_proposal_matches();
    *standing.mutable_score() = ToMessage(EstimateScore(results), matches);
    standing.set_losses(results[0]);
    standing.set_ties(results[1]);
    standing.set_wins(results[2]);
    *standing.mutable_first_board() = ToMessage(EstimateScore(proposed[0]), matches);
    *standing.mutable_second_board() = ToMessage(EstimateScore(proposed[1]), matches);
    standing.set_first_forfeits(unanswered[1]);
    standing.set_second_forfeits(unanswered[0]);
    return summary;
  }

 private:
  Answerer MakeAnswerer(db::Connection& connection, const db::Run& run,
                        Inquiry& inquiry) const override {
    return [arbiter = std::make_shared<Arbiter>(connection, run, inquiry)](
               int64_t ordinal) -> absl::StatusOr<db::Answer> {
      v1::ExportResponse answer;
      TABIYA_ASSIGN_OR_RETURN(*answer.add_proposal_matches(), arbiter->Play(ordinal));
      return db::Answer{.message = {answer.SerializeAsString()}};
    };
  }
};

}  // namespace

const Campaign& ProposalMatchesCampaign() {
  static const ProposalMatches kCampaign;
  return kCampaign;
}

}  // namespace tabiya
