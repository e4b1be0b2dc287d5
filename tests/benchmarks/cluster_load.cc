// The load for tests/benchmarks/load.
//   cluster_load ADDRESS WORKERS JOBS
// Workers join with TABIYA_TOKEN, and take batches of JOBS. For each line "BATCH_MS SECONDS" of its
// input, a batch lasts about that long for that many seconds. It then prints the median and the
// 99th percentile of the seconds that getting a lease took in that time, retries included.
#include <iostream>
#include <latch>
#include <mutex>
#include <thread>

#include "base/random.h"
#include "proto/jobs.h"
#include "tests/benchmarks/simulated.h"

namespace tabiya {
namespace {

constexpr Seconds kRenewal{5};
constexpr int kLineLength = 8;

v1::JobResult ResultOf(const v1::SearchJob& job) {
  Position position = Must(PositionOf(job));
  const Position start = position;
  for (int i = 0; i < kLineLength && !position.Ending(); ++i) position.Play(position.Steps()[0]);
  v1::JobResult result;
  v1::Line& line = *result.mutable_search()->add_lines();
  SetScore(0, line);
  line.set_steps(start.Text(position.history()));
  return result;
}

class Load {
 public:
  Load(std::string address, int workers, int jobs)
      : address_(std::move(address)), jobs_(jobs), joined_(workers) {
    for (int i = 0; i < workers; ++i) std::thread([this, i] { Work(i); }).detach();
    joined_.wait();
  }

  // The waits, in order.
  std::vector<double> Run(Seconds batch, Seconds span) {
    batch_ = batch;
    std::unique_lock lock(mutex_);
    waits_.clear();
    lock.unlock();
    std::this_thread::sleep_for(span);
    lock.lock();
    std::ranges::sort(waits_);
    return waits_;
  }

 private:
  [[noreturn]] void Work(int number) {
    Random random(number);
    const auto share = [&] { return static_cast<double>(random.Below(10'000)) / 10'000; };
    std::this_thread::sleep_for(share() * kRenewal);
    SimulatedWorker worker(address_, std::getenv("TABIYA_TOKEN"));
    joined_.arrive_and_wait();
    while (true) {
      const auto asked = Clock::now();
      const v1::LeaseResponse lease = worker.Lease(jobs_);
      {
        const std::lock_guard lock(mutex_);
        waits_.push_back(Seconds(Clock::now() - asked).count());
      }
      Seconds left = batch_.load() * 2 * share() * lease.jobs_size() / jobs_;
      for (int progress = 1; left > kRenewal; left -= kRenewal, ++progress) {
        std::this_thread::sleep_for(kRenewal);
        worker.Renew(lease, progress);
      }
      std::this_thread::sleep_for(left);
      worker.Report(lease, ResultOf);
    }
  }

  const std::string address_;
  const int jobs_;
  std::atomic<Seconds> batch_{};
  std::latch joined_;
  std::mutex mutex_;
  std::vector<double> waits_;
};

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  tabiya::Load load(words.at(0), std::stoi(words.at(1)), std::stoi(words.at(2)));
  for (double batch = 0, span = 0; std::cin >> batch >> span;) {
    const std::vector<double> waits =
        load.Run(tabiya::Seconds(batch / 1000), tabiya::Seconds(span));
    std::cout << waits.at(waits.size() / 2) << ' ' << waits.at(waits.size() * 99 / 100) << '\n'
              << std::flush;
  }
  std::_Exit(0);
}
