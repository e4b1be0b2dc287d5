// The positions that have been judged. Every function here belongs in a transaction.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/connection.h"

namespace tabiya::db {

// The columns of the table.
struct Proposal {
  int64_t run = 0;
  int64_t ordinal = 0;
  double effort = 0;
  double merit = 0;
  double white_score = 0;
  std::optional<double> low, high, decisiveness, sharpness, preparation, difficulty;
  bool strong = false;
  int64_t games = 0;
  int verdict = 0;
  int phase = 0;
  std::string canonical_fen;
  std::string fen;
  std::string label;
  std::vector<std::string> tags;
  std::vector<std::string> material;
};

// Each owner has a list, and this one holds what is published.
inline constexpr const char* kPublicList = "";

// Its figures replace those of a mirrored position unless they took less effort, and those of
// strong play replace those of self-play. Tags add up, and a name stays until another is given.
absl::Status KeepProposal(Connection& connection, const std::string& list,
                          const Proposal& proposal);

// Notes that a record is a judgement for the lists; or that none from `first` on is any longer.
absl::Status MarkListed(Connection& connection, int64_t run, int64_t ordinal,
                        const std::string& canonical_fen);
absl::Status UnmarkListed(Connection& connection, int64_t run, int64_t first);

// The canonical FENs that a run's records from `first` on have put in the lists.
absl::StatusOr<std::vector<std::string>> PositionsListedBy(Connection& connection, int64_t run,
                                                           int64_t first);

struct JudgedRecord {
  int64_t run = 0;
  int64_t ordinal = 0;
  std::string spec;
  std::string answer;
};

// Takes canonical positions off a list, and returns the judgements of them that belong in it,
// oldest first.
absl::StatusOr<std::vector<JudgedRecord>> UnlistPositions(
    Connection& connection, const std::string& list,
    const std::vector<std::string>& canonical_fens);

enum class ProposalOrder : uint8_t {
  kMerit,
  kFairness,
  kDecisiveness,
  kSharpness,
  kPreparation,
  kJudged,
  kDifficulty
};

struct ProposalQuery {
  // Where a page ended: the last row's sort key.
  struct Place {
    double figure = 0;
    int64_t id = 0;
  };

  std::string reader;
  std::vector<int> verdicts;
  std::vector<int> phases;
  std::string material;
  std::vector<std::string> tags;
  std::vector<std::string> canonical_fens;
  std::optional<double> min_decisiveness, max_decisiveness, min_preparation;
  ProposalOrder order = ProposalOrder::kMerit;
  bool ascending = false;
  bool unmeasured = false;  // Just those that lack the figure of the order, by merit.
  std::optional<Place> after;
  int64_t limit = 0;
};

struct ListedProposal {
  ProposalQuery::Place place;
  int64_t run = 0;
  std::string label;
  std::string tags;  // One a line.
  std::string answer;
};

absl::StatusOr<std::vector<ListedProposal>> ListProposals(Connection& connection,
                                                          const ProposalQuery& query);

}  // namespace tabiya::db
