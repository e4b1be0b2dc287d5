// Keeps the players' clocks from running while they cannot reach a server. A coordinator that has
// served a table says every second that it is still there. A gap in that is an outage, whereas a
// player who has merely closed the page leaves none.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "db/database.h"
#include "features/tables/store.h"

namespace tabiya {

// Any thread may use it.
class Vigil {
 public:
  static constexpr int64_t kLongestGapMilliseconds = 3000;

  explicit Vigil(db::Database& database) : database_(database) {}

  bool IsKeptAt(int64_t table);
  // Until it is ended, or nobody has come for as long as a link lasts.
  void KeepAt(int64_t table);
  void EndAt(int64_t table);

 private:
  void Run(const std::stop_token& stop);

  db::Database& database_;
  std::mutex mutex_;
  std::map<int64_t, absl::Time> visited_;
  std::jthread thread_;  // From the first table on.
};

inline bool HasGap(const db::TableRow& row) {
  return row.now - row.served >= Vigil::kLongestGapMilliseconds;
}

}  // namespace tabiya
