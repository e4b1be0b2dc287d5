// The candidates of a run that finds proposals, each with where it came from.
#pragma once

#include "features/proposals/plan/candidates.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

class CandidatePool {
 public:
  // `find` is complete.
  static absl::StatusOr<CandidatePool> For(const v1::Find& find);

  // May take one position of `game` as a candidate.
  absl::Status DrawFrom(const v1::InputPosition& origin, const Position& game);
  // If there was no game to draw from, the candidates are made here. Fails if there is none.
  absl::StatusOr<std::vector<v1::InputPosition>> Finish(const std::function<bool()>& gone);

 private:
  CandidatePool(v1::Find find, Candidates candidates)
      : find_(std::move(find)), candidates_(std::move(candidates)) {}

  v1::Find find_;
  Candidates candidates_;
  bool has_games_ = false;
  std::vector<v1::InputPosition> origins_;
};

}  // namespace tabiya
