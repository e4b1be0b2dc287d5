// Who is on the streams: which tokens are still good, and which workers are in touch.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "coordinator/dispatch/request.h"
#include "db/workers.h"

namespace tabiya {

// Any thread may use it, but only one may call Record.
class Attendance {
 public:
  // `changed` asks for a call of Record.
  Attendance(db::Database& database, std::function<void()> changed);

  size_t streams() const { return count_; }

  // Starts it.
  void Open(const std::shared_ptr<Stream>& stream, const Caller& caller);
  void Close(Stream& stream);
  void EndAll(const absl::Status& status);

  // Ends the streams of tokens that have been revoked.
  absl::Status EndRevoked();
  // The same, and fails their requests.
  absl::Status CheckTokens(Requests& requests);
  // The same, and fails the requests of workers that their callers have not joined as. Returns the
  // worker of each request that is left.
  absl::StatusOr<std::vector<db::Worker>> Identify(Requests& requests);
  // The worker is on this stream. `has_changed` if its `only_run` is not the one that is stored.
  void Note(Stream& stream, int64_t worker, int64_t only_run, bool has_changed);

  // Tells the database of the changes, or just that this coordinator is still there.
  absl::Status Record();

 private:
  struct Seat {
    std::shared_ptr<Stream> stream;
    std::string caller_token;
    std::set<int64_t> workers;
  };
  struct Present {
    int streams = 0;
    int64_t only_run = 0;
  };

  void EndStreamsOf(const std::set<std::string>& revoked);
  void Forget(Stream& stream);

  db::Database& database_;
  const std::function<void()> changed_;
  const int64_t coordinator_;
  std::atomic<size_t> count_ = 0;
  absl::Time recorded_;

  std::mutex mutex_;
  std::unordered_map<const Stream*, Seat> seats_;
  std::unordered_map<int64_t, Present> present_;
  std::set<int64_t> unrecorded_;
  std::set<std::string> revoked_;  // Whose streams have been ended.
};

}  // namespace tabiya
