#include "features/tables/service/vigil.h"

#include "absl/time/clock.h"

namespace tabiya {

bool Vigil::IsKeptAt(int64_t table) {
  const std::lock_guard lock(mutex_);
  return visited_.contains(table);
}

void Vigil::KeepAt(int64_t table) {
  const std::lock_guard lock(mutex_);
  visited_[table] = absl::Now();
  if (!thread_.joinable()) thread_ = std::jthread(std::bind_front(&Vigil::Run, this));
}

void Vigil::EndAt(int64_t table) {
  const std::lock_guard lock(mutex_);
  visited_.erase(table);
}

void Vigil::Run(const std::stop_token& stop) {
  constexpr absl::Duration kLongestAbsence = absl::Hours(24 * 7);
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  while (
      !never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) {
    std::erase_if(visited_,
                  [&](const auto& table) { return table.second < absl::Now() - kLongestAbsence; });
    std::vector<int64_t> ids;
    ids.reserve(visited_.size());
    for (const auto& [id, time] : visited_) ids.push_back(id);
    if (ids.empty()) continue;
    lock.unlock();
    // If it fails, the gap is real.
    database_
        .Transact(
            [&](db::Connection& c) { return db::NoteServed(c, ids, kLongestGapMilliseconds); })
        .IgnoreError();
    lock.lock();
  }
}

}  // namespace tabiya
