// The load for tests/benchmarks/load.
//   cluster_load ADDRESS WORKERS JOBS
// Workers join with TABIYA_TOKEN, each on a connection of its own, and take batches of JOBS. For
// each line "BATCH_MS SECONDS" of its input, a batch lasts about that long for that many seconds.
// It then prints the median and the 99th percentile of the seconds that getting a lease took in
// that time, retries included. For the line "-1 0" it prints the seconds until every worker has
// lost its stream and been served on a new one.
#include <grpcpp/channel.h>

#include <deque>
#include <iostream>
#include <mutex>
#include <queue>
#include <thread>

#include "base/random.h"
#include "proto/jobs.h"
#include "tabiya/v1/work.grpc.pb.h"
#include "tests/benchmarks/simulated.h"

namespace tabiya {
namespace {

constexpr absl::Duration kRenewal = absl::Seconds(5);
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

class Imitation;

// What the imitations share. They all run on one thread, so that they take little from the service.
struct Load {
  using Alarm = std::pair<absl::Time, Imitation*>;

  double Share() { return static_cast<double>(random.Below(10'000)) / 10'000; }

  int jobs = 0;
  grpc::CompletionQueue queue;
  std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>> alarms;
  Random random{1};
  std::atomic<double> batch_seconds = 0;
  std::atomic<int> joined = 0;
  std::atomic<int> back = 0;
  std::mutex mutex;
  std::vector<double> waits;
};

// Like a real worker, it asks for more while its last report is under way, and backs off.
class Imitation {
 public:
  Imitation(Load& load, Link link) : load_(load), link_(std::move(link)) {
    WakeAt(held_until_ = absl::Now() + load.Share() * kRenewal);
  }

  void Act() {
    const absl::Time now = absl::Now();
    if (now < held_until_) return WakeAt(held_until_);
    if (call_ == nullptr) return Open();
    if (id_ == 0) return Ask(v1::WorkerMessage::kJoin);
    if (lease_ && now >= done_ && !report_) Finish();
    if (report_) Ask(v1::WorkerMessage::kReport);
    if (!lease_) return Ask(v1::WorkerMessage::kLease);
    if (now >= renewal_) {
      renewal_ = now + kRenewal;
      Ask(v1::WorkerMessage::kRenew);
    }
    WakeAt(now < done_ ? std::min(done_, renewal_) : renewal_);
  }

  void OnAlarm(absl::Time time) {
    if (time != alarm_) return;
    alarm_ = absl::InfiniteFuture();
    Act();
  }

 private:
  using Event = std::function<void(bool)>;

  void WakeAt(absl::Time time) {
    if (time < alarm_) load_.alarms.emplace(alarm_ = time, this);
  }

  void Open() {
    context_ = std::make_unique<grpc::ClientContext>();
    writing_ = true;
    call_ =
        v1::Work::Stub(link_.Begin(*context_)).AsyncAttend(context_.get(), &load_.queue, &opened_);
    Act();
  }

  void Ask(v1::WorkerMessage::RequestCase kind) {
    if (std::exchange(under_way_.at(kind), true)) return;
    v1::WorkerMessage& message = outgoing_.emplace_back();
    message.set_id(kind);
    if (kind == v1::WorkerMessage::kJoin) {
      message.mutable_join()->add_engines(EngineIdentity());
      message.mutable_join()->set_signature(BenchSignature());
    } else if (kind == v1::WorkerMessage::kLease) {
      asked_ = asked_.value_or(absl::Now());
      message.mutable_lease()->set_worker(id_);
      message.mutable_lease()->set_max_jobs(load_.jobs);
      message.mutable_lease()->set_wait_milliseconds(600'000);
    } else if (kind == v1::WorkerMessage::kRenew) {
      message.mutable_renew()->set_worker(id_);
      message.mutable_renew()->add_leases(lease_->lease());
      message.mutable_renew()->add_progress(++progress_);
    } else {
      *message.mutable_report() = *report_;
    }
    Pump();
  }

  void Pump() {
    if (writing_ || (outgoing_.empty() && !broken_)) return;
    writing_ = true;
    if (broken_) return call_->Finish(&status_, &finished_);
    call_->Write(outgoing_.front(), &written_);
    outgoing_.pop_front();
  }

  void Finish() {
    report_.emplace().set_worker(id_);
    for (const v1::LeasedJob& job : lease_->jobs()) {
      v1::ReportedResult& result = *report_->add_results();
      result.set_lease(lease_->lease());
      result.set_key(job.key());
      *result.mutable_result() = ResultOf(job.job().search());
    }
    lease_.reset();
  }

  void Take(v1::CoordinatorMessage& reply) {
    under_way_.at(reply.id()) = false;
    const absl::Time now = absl::Now();
    if (reply.has_failure()) {
      std::cerr << reply.failure().message() << '\n';
      held_until_ = now + absl::Milliseconds(reply.failure().retry_milliseconds()) +
                    backoff_.After(absl::OkStatus());
      return;
    }
    backoff_.Reset();
    if (std::exchange(was_cut_off_, false)) ++load_.back;
    if (reply.has_join()) id_ = (++load_.joined, reply.join().worker());
    if (reply.has_report()) report_.reset();
    if (reply.lease().jobs().empty()) return;
    lease_ = std::move(*reply.mutable_lease());
    done_ = now + absl::Seconds(load_.batch_seconds * 2 * load_.Share() * lease_->jobs_size() /
                                load_.jobs);
    renewal_ = now + kRenewal;
    const std::lock_guard lock(load_.mutex);
    load_.waits.push_back(absl::ToDoubleSeconds(now - *std::exchange(asked_, std::nullopt)));
  }

  Load& load_;
  const Link link_;
  std::unique_ptr<grpc::ClientContext> context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::WorkerMessage, v1::CoordinatorMessage>> call_;
  std::deque<v1::WorkerMessage> outgoing_;
  v1::CoordinatorMessage incoming_;
  grpc::Status status_;
  std::array<bool, v1::WorkerMessage::kRelease> under_way_{};
  bool writing_ = false;
  bool broken_ = false;
  bool was_cut_off_ = false;
  Backoff backoff_;
  absl::Time held_until_;
  absl::Time alarm_ = absl::InfiniteFuture();

  int64_t id_ = 0;
  int64_t progress_ = 0;
  std::optional<absl::Time> asked_;
  std::optional<v1::LeaseResponse> lease_;
  absl::Time done_;
  absl::Time renewal_;
  std::optional<v1::ReportRequest> report_;

  Event opened_ = [this](bool ok) {
    broken_ = !ok;
    if (ok) call_->Read(&incoming_, &read_);
    written_(ok);
  };
  Event written_ = [this](bool /*ok*/) {
    writing_ = false;
    Pump();
  };
  Event read_ = [this](bool ok) {
    broken_ = !ok;
    if (!ok) return Pump();
    Take(incoming_);
    call_->Read(&incoming_, &read_);
    Act();
  };
  Event finished_ = [this](bool /*ok*/) {
    held_until_ = absl::Now() + backoff_.After(link_.End(*context_, status_));
    call_.reset();
    outgoing_.clear();
    under_way_ = {};
    broken_ = false;
    was_cut_off_ = id_ != 0;
    Act();
  };
};

[[noreturn]] void Drive(Load& load) {
  while (true) {
    for (const absl::Time now = absl::Now();
         !load.alarms.empty() && load.alarms.top().first <= now;) {
      const auto [time, imitation] = load.alarms.top();
      load.alarms.pop();
      imitation->OnAlarm(time);
    }
    void* event = nullptr;
    bool ok = false;
    const absl::Time next = load.alarms.empty() ? absl::Now() + kRenewal : load.alarms.top().first;
    if (load.queue.AsyncNext(&event, &ok, absl::ToChronoTime(next)) ==
        grpc::CompletionQueue::GOT_EVENT)
      (*static_cast<std::function<void(bool)>*>(event))(ok);
  }
}

void AwaitAll(const std::atomic<int>& count, int workers) {
  while (count < workers) absl::SleepFor(absl::Milliseconds(50));
}

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  using namespace tabiya;
  const std::vector<std::string> words(argv + 1, argv + argc);
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const int workers = std::stoi(words.at(1));
  Load load{.jobs = std::stoi(words.at(2))};
  BenchSignature();
  std::deque<Imitation> imitations;
  for (int i = 0; i < workers; ++i)
    imitations.emplace_back(load, Must(Link::Dial({words.at(0), std::getenv("TABIYA_TOKEN")})));
  std::thread(Drive, std::ref(load)).detach();
  for (double batch = 0, span = 0; std::cin >> batch >> span; std::cout.flush()) {
    if (batch < 0) {
      const absl::Time start = absl::Now();
      AwaitAll(load.back, workers);
      std::cout << absl::ToDoubleSeconds(absl::Now() - start) << '\n';
      continue;
    }
    load.batch_seconds = batch / 1000;
    AwaitAll(load.joined, workers);
    std::unique_lock lock(load.mutex);
    load.waits.clear();
    lock.unlock();
    absl::SleepFor(absl::Seconds(span));
    lock.lock();
    std::ranges::sort(load.waits);
    std::cout << load.waits.at(load.waits.size() / 2) << ' '
              << load.waits.at(load.waits.size() * 99 / 100) << '\n';
  }
  std::_Exit(0);
}
