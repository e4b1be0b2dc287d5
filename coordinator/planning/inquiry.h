// How a record that takes many jobs asks for their results. Its planner reads as if every result
// were at hand. One that is not makes the call NotYet; the job is then queued, and when its result
// is in, the planner is called again and goes on from its last checkpoint. So an answer depends on
// results alone, and never on the order in which they came.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "coordinator/planning/eventual.h"
#include "coordinator/planning/jobs.h"
#include "db/inquiries.h"
#include "engine/search/search_query.h"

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

// The games from `first` up to `end` that these settings, start and seed give in a run of any kind.
GameSeries SeriesOf(const v1::GameSettings& settings, const Position& start, uint64_t seed,
                    int64_t first, int64_t end);

// How positions are to be searched.
struct SearchTerms {
  uint64_t nodes = 0;
  uint32_t lines = 1;
  uint32_t depth = 0;
  std::string engine;      // Empty is the run's.
  bool tablebases = true;  // Those of the run, if it has any.
};

// A series needs games that vary by their seed, which an outside engine does not play.
absl::Status CheckOwnEngine(const v1::RunSpec& spec);

// For one transaction. To have jobs run side by side, make all their calls before awaiting any.
// Where results are kept is left to a subclass, so planners can be tested with no database.
class Inquiry {
 public:
  // The jobs of one call.
  struct Jobs {
    v1::Job job_template;
    std::vector<db::PlannedJob> each;

    std::vector<std::string> Keys() const;
  };

  // Takes the engine, the owner and the nonce from `run`.
  explicit Inquiry(const db::Run& run);
  virtual ~Inquiry() = default;

  const std::string& engine() const { return engine_; }
  const std::string& tablebases() const { return common_.tablebases(); }
  // For the scores of games. Those of searches come calibrated.
  Calibration CalibrationFor(const RuleSet& rule_set) const;

  // Mirrored positions share a search, and each result is for the position as it is given.
  Eventual<std::vector<v1::SearchResult>> Search(std::span<const SearchQuery> queries,
                                                 const SearchTerms& terms);
  Eventual<v1::SearchResult> Search(const SearchQuery& query, const SearchTerms& terms);
  Eventual<std::vector<v1::SearchResult>> Search(std::span<const Position> positions,
                                                 uint64_t nodes, uint32_t lines = 1);
  Eventual<v1::SearchResult> Search(const Position& position, uint64_t nodes, uint32_t lines = 1);
  Eventual<std::vector<v1::GameResult>> Play(const GameSeries& series);
  Eventual<std::vector<db::GameOutline>> Outline(const GameSeries& series);
  absl::StatusOr<int64_t> CountStored(const GameSeries& series);
  // Those that are stored, by their places. It asks for no others.
  absl::StatusOr<std::map<size_t, v1::GameResult>> PlayedSoFar(const GameSeries& series);

  // The state of the record's last Checkpoint, or an empty one.
  template <typename State>
  absl::StatusOr<State> Resume() {
    TABIYA_ASSIGN_OR_RETURN(const std::optional<std::string> bytes, FindCheckpoint({ordinal_}));
    State state;
    state.ParseFromString(bytes.value_or(""));
    return state;
  }
  // `state` holds all that the planner needs of the results that it has read so far.
  void Checkpoint(const google::protobuf::Message& state);

  // Work that many records share. The message that `compute` gives is stored, for all the records
  // from the key's ordinal on. It lives as long as this inquiry.
  template <typename Message, typename Compute>
  Eventual<const Message*> Once(const db::CheckpointKey& key, Compute compute) {
    TABIYA_ASSIGN_OR_AWAIT(const auto* shared,
                           Share(key, std::make_unique<Message>(), [&](auto& into) -> Eventual<> {
                             TABIYA_ASSIGN_OR_AWAIT(static_cast<Message&>(into), compute());
                             return Done();
                           }));
    return static_cast<const Message*>(shared);
  }

  // For whoever calls the planner: Begin before it, and afterwards Finish if it has answered, or
  // else Suspend, which gives the jobs that it waits for.
  void Begin(int64_t ordinal);
  absl::Status Finish();
  absl::StatusOr<std::vector<Jobs>> Suspend();

 protected:
  // As in the db namespace.
  virtual absl::StatusOr<std::vector<std::string>> FindEvaluations(
      const std::vector<std::string>& keys) = 0;
  virtual absl::StatusOr<std::vector<db::Game>> FindGames(const std::vector<std::string>& keys) = 0;
  virtual absl::StatusOr<std::vector<db::GameOutline>> FindGameOutlines(
      const std::vector<std::string>& keys) = 0;
  virtual absl::StatusOr<std::optional<std::string>> FindCheckpoint(
      const db::CheckpointKey& key) = 0;
  virtual absl::Status SaveCheckpoint(const db::CheckpointKey& key, const std::string& state) = 0;
  virtual absl::Status NoteUses(int64_t ordinal, const std::vector<std::string>& keys) = 0;

 private:
  using Shared = google::protobuf::Message;

  Eventual<const Shared*> Share(const db::CheckpointKey& key, std::unique_ptr<Shared> message,
                                const std::function<Eventual<>(Shared&)>& compute);
  absl::StatusOr<Jobs> JobsOf(const GameSeries& series) const;
  // Notes `jobs` as read if all are among the `found` places, and otherwise the rest as missing.
  Eventual<> Expect(Jobs jobs, const std::vector<int64_t>& found);

  const std::string engine_;
  v1::Job common_;  // What all the run's jobs have.
  uint64_t nonce_ = 0;
  std::map<db::CheckpointKey, std::unique_ptr<Shared>> shared_;  // Null for not yet.

  // Of the record that is being planned.
  int64_t ordinal_ = 0;
  std::vector<Jobs> missing_;
  std::vector<std::string> read_;  // In order, which is that in which games are listed.
  std::optional<std::string> checkpoint_;
  size_t read_by_checkpoint_ = 0;
};

}  // namespace tabiya
