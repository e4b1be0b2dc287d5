// Plans the matches between two players. A proposal depends on nothing of the other player's, and
// a choice on nothing but the proposal, so neither needs to be kept secret.
#pragma once

#include "coordinator/planning/inquiry.h"
#include "tabiya/v1/checkpoints.pb.h"

namespace tabiya {

// It must not outlive `inquiry`.
class Arbiter {
 public:
  // `spec` is complete, and there is a name for each candidate. `first_record` is the first
  // of the run's records that has one of these matches.
  Arbiter(v1::ProposalMatches spec, std::vector<Position> candidates,
          std::vector<std::string> names, Inquiry& inquiry, int64_t first_record)
      : spec_(std::move(spec)),
        candidates_(std::move(candidates)),
        names_(std::move(names)),
        inquiry_(inquiry),
        first_record_(first_record) {}

  Eventual<v1::ProposalMatch> Play(int64_t ordinal);

 private:
  using MatchBoard = v1::ProposalMatch::Board;

  const v1::Proposer& PlayerAt(size_t seat) const {
    return seat == 0 ? spec_.first() : spec_.second();
  }
  Eventual<v1::Shortlists> Prepare();
  Eventual<> Choose(const v1::Proposer& chooser, const Position& proposal, MatchBoard& board);
  Eventual<> PlayOut(MatchBoard& board);

  const v1::ProposalMatches spec_;
  const std::vector<Position> candidates_;
  const std::vector<std::string> names_;
  Inquiry& inquiry_;
  const int64_t first_record_;
};

}  // namespace tabiya
