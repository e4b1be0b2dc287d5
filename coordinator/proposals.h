// The database of judged proposals: what goes into it, and the call that reads it.
#pragma once

#include "coordinator/access/caller.h"
#include "db/proposals.h"
#include "db/runs.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// The lists that a run's judgements go into.
std::vector<std::string> ListsOf(const db::Run& run);

struct JudgedRecord {
  int64_t run = 0;
  int64_t ordinal = 0;
  const v1::Judge& spec;
  const v1::JudgedRecord& record;
};

absl::Status ListProposal(db::Connection& connection, const std::string& list,
                          const JudgedRecord& judged);
// Lists twins afresh, from the judgements that now belong there.
absl::Status Relist(db::Connection& connection, const std::vector<std::string>& lists,
                    const std::vector<std::string>& twins);

absl::StatusOr<v1::ListProposalsResponse> ListProposals(db::Connection& connection,
                                                        const Caller& caller,
                                                        const v1::ListProposalsRequest& request);

}  // namespace tabiya
