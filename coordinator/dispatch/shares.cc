#include "coordinator/dispatch/shares.h"

#include <algorithm>

namespace tabiya {

void Shares::Begin(std::vector<db::Contender> contenders) {
  constexpr size_t kMostRemembered = 4096;
  if (served_.size() > kMostRemembered) served_.clear();
  contenders_ = std::move(contenders);
  by_owner_.clear();
  for (const db::Contender& run : contenders_) LeasesOfOwner(run) += run.leases;
}

int64_t Shares::Next() {
  db::Contender& next = *std::ranges::min_element(contenders_, {}, [&](const db::Contender& run) {
    return std::tuple(-run.priority, LeasesOfOwner(run), run.leases, served_[run.run], run.run);
  });
  ++next.leases;
  ++LeasesOfOwner(next);
  served_[next.run] = ++turns_;
  return next.run;
}

void Shares::Uncount(int64_t run) {
  db::Contender& contender = *std::ranges::find(contenders_, run, &db::Contender::run);
  --contender.leases;
  --LeasesOfOwner(contender);
}

void Shares::Drop(int64_t run) {
  contenders_.erase(std::ranges::find(contenders_, run, &db::Contender::run));
}

}  // namespace tabiya
