// Sees the matches between two players through. A proposal depends on nothing of the other
// player's, and a choice on nothing but the proposal, so both are as good as hidden.
#pragma once

#include <array>
#include <optional>

#include "coordinator/campaigns/inquiry.h"

namespace tabiya {

// It lasts no longer than its inquiry.
class Arbiter {
 public:
  // `spec` is complete, and there is a name for each candidate.
  Arbiter(v1::ProposalMatches spec, std::vector<Position> candidates,
          std::vector<std::string> names, Inquiry& inquiry)
      : spec_(std::move(spec)),
        candidates_(std::move(candidates)),
        names_(std::move(names)),
        inquiry_(inquiry) {}

  absl::StatusOr<v1::ProposalMatch> Play(int64_t ordinal);

 private:
  using MatchBoard = v1::ProposalMatch::Board;

  const v1::Proposer& PlayerAt(size_t seat) const {
    return seat == 0 ? spec_.first() : spec_.second();
  }
  absl::Status Prepare();
  absl::Status Choose(const v1::Proposer& chooser, const Position& proposal, MatchBoard& board);
  absl::Status PlayOut(MatchBoard& board);

  const v1::ProposalMatches spec_;
  const std::vector<Position> candidates_;
  const std::vector<std::string> names_;
  Inquiry& inquiry_;
  std::optional<absl::Status> preparation_;
  std::array<std::vector<size_t>, 2> shortlists_;
};

}  // namespace tabiya
