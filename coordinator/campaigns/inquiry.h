// How a record that takes many jobs asks for their results. Its code reads as if every result were
// at hand. One that is not makes the call fail as pending; the job is then queued, and the record
// is worked through again from its start when the result is in. So an answer depends on results
// alone, and never on the order in which they came.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "coordinator/campaigns/campaign.h"
#include "coordinator/stats/score_interval.h"
#include "db/games.h"
#include "engine/search/question.h"

namespace tabiya {

// Games with the same players.
struct GameSeries {
  v1::GameSettings settings;
  RuleSet rule_set;
  std::string fen;
  std::vector<uint64_t> seeds;
  std::string engine;             // Empty is the run's.
  std::vector<std::string> fens;  // If there are any, one for each seed in place of `fen`.
  bool paired = false;            // The players exchange colours in every second game.
};

// Games have no opening turns and are never adjudicated, so a fortress holds. They vary only among
// moves that the search finds about equal, so a position's one saving move is played.
v1::GameSettings SettingsForGames(uint64_t white_nodes, uint64_t black_nodes);

// The games from `first` up to `end` of the self-play run with these settings, start and seed.
GameSeries SeriesOf(const v1::GameSettings& settings, const Position& start, uint64_t seed,
                    int64_t first, int64_t end);

// A series needs games that vary by their seed, which an outside engine does not play.
absl::Status CheckOwnEngine(const v1::RunSpec& spec);

// For one transaction. To have jobs run side by side, make all their calls before checking any.
class Inquiry {
 public:
  Inquiry(db::Connection& connection, const db::Run& run);

  static bool IsPending(const absl::Status& status) { return absl::IsOutOfRange(status); }

  // Twins share a search, and each result is for the position as it is given.
  absl::StatusOr<std::vector<v1::SearchResult>> Search(std::span<const Question> questions,
                                                       uint64_t nodes, uint32_t lines = 1);
  absl::StatusOr<std::vector<v1::SearchResult>> Search(std::span<const Position> positions,
                                                       uint64_t nodes, uint32_t lines = 1);
  absl::StatusOr<v1::SearchResult> Search(const Position& position, uint64_t nodes,
                                          uint32_t lines = 1);

  absl::StatusOr<std::vector<v1::GameResult>> Play(const GameSeries& series);
  absl::StatusOr<std::vector<db::GameOutline>> Outline(const GameSeries& series);
  // It is never pending.
  absl::StatusOr<int64_t> CountStored(const GameSeries& series) const;

  // Queues what has been found missing, for the record `ordinal`; see db::EnqueueForInquiry.
  absl::StatusOr<int64_t> QueueMissing(int64_t ordinal);
  // Stores which results have been read since the last call. Records are worked through in order,
  // so any that has them from a cache comes after `ordinal`.
  absl::Status NoteUses(int64_t ordinal);

 private:
  struct Jobs {
    v1::Job job_template;
    std::vector<db::PlannedJob> each;

    std::vector<std::string> Keys() const;
  };

  absl::StatusOr<Jobs> JobsOf(const GameSeries& series) const;
  // Notes those of `jobs` that are not among the `found` places, and is pending if there are any.
  absl::Status Expect(Jobs jobs, const std::vector<int64_t>& found);

  db::Connection& connection_;
  const int64_t run_;
  const std::string engine_;
  const std::string scope_;
  uint64_t nonce_ = 0;
  std::vector<Jobs> missing_;
  std::vector<std::string> read_;  // In order, which is that in which games are listed.
};

}  // namespace tabiya
