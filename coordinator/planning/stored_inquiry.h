// An inquiry over the results in the database.
#pragma once

#include "coordinator/planning/inquiry.h"
#include "db/evaluations.h"

namespace tabiya {

class StoredInquiry final : public Inquiry {
 public:
  StoredInquiry(db::Connection& connection, const db::Run& run)
      : Inquiry(run), connection_(connection), run_(run.id) {}

  // Suspends the record, and queues the jobs that it waits for.
  absl::StatusOr<db::Queued> QueueMissing();

 private:
  using Keys = std::vector<std::string>;

  absl::StatusOr<std::vector<std::string>> FindEvaluations(const Keys& keys) override {
    return db::FindEvaluations(connection_, keys);
  }
  absl::StatusOr<std::vector<db::Game>> FindGames(const Keys& keys) override {
    return db::FindGames(connection_, keys);
  }
  absl::StatusOr<std::vector<db::GameOutline>> FindGameOutlines(const Keys& keys) override {
    return db::FindGameOutlines(connection_, keys);
  }
  absl::StatusOr<std::optional<std::string>> FindCheckpoint(const db::CheckpointKey& key) override {
    return db::FindCheckpoint(connection_, run_, key);
  }
  absl::Status SaveCheckpoint(const db::CheckpointKey& key, const std::string& state) override {
    return db::SaveCheckpoint(connection_, run_, key, state);
  }
  absl::Status NoteUses(int64_t ordinal, const Keys& keys) override {
    return db::NoteUses(connection_, run_, ordinal, keys);
  }

  db::Connection& connection_;
  const int64_t run_;
};

}  // namespace tabiya
