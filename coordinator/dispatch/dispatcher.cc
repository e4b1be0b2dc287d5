#include "coordinator/dispatch/dispatcher.h"

#include "base/uuid.h"
#include "coordinator/dispatch/rounds.h"
#include "proto/link.h"

namespace tabiya {
namespace {

// With many workers a lane lets requests gather for a moment, which saves far more than it delays.
constexpr absl::Duration kSpacingForAStream = absl::Microseconds(20);
constexpr absl::Duration kWidestSpacing = absl::Milliseconds(25);
constexpr absl::Duration kSweepInterval = absl::Seconds(1);
constexpr int64_t kMostReportedBytes = 128 << 20;

absl::Status CheckUuid(const std::string& text) {
  if (IsUuid(text)) return absl::OkStatus();
  return Invalid(Quoted(text), " is not a lease's token or a job's key");
}

absl::Status CheckUuids(const v1::WorkerMessage& message) {
  for (const auto* texts :
       {&message.renew().leases(), &message.release().leases(), &message.release().keys()}) {
    for (const std::string& text : *texts) TABIYA_RETURN_IF_ERROR(CheckUuid(text));
  }
  for (const v1::ReportedResult& result : message.report().results()) {
    TABIYA_RETURN_IF_ERROR(CheckUuid(result.lease()));
    TABIYA_RETURN_IF_ERROR(CheckUuid(result.key()));
  }
  return absl::OkStatus();
}

void EndIfDropped(std::shared_ptr<Stream>* stream) {
  if (*stream != nullptr) (*stream)->End(Stopping());
  delete stream;
}

}  // namespace

Dispatcher::Dispatcher(const ServiceContext& context)
    : context_(context),
      attendance_(context.database, [this] { door_.Wake(); }),
      lessor_(context, attendance_),
      door_(std::bind_front(&Dispatcher::Admit, this), [this] { return Spacing(); }),
      joins_(LaneFor(JoinRound)),
      leases_(std::bind_front(&Lessor::Round, &lessor_), [this] { return Spacing(); }),
      renewals_(LaneFor(RenewRound)),
      reports_(LaneFor(ReportRound)),
      relay_([this] {
        while (!context_.changes.closed()) {
          const uint64_t seen = context_.changes.count();
          leases_.Wake();
          context_.changes.Await(seen, absl::InfiniteDuration());
        }
      }) {}

void Dispatcher::Stop() {
  if (!relay_.joinable()) return;
  context_.changes.Close();
  relay_.join();
  door_.Stop();
  for (Lane<Request>* lane : {&joins_, &leases_, &renewals_, &reports_}) lane->Stop();
  lessor_.Stop();
  attendance_.EndAll(Stopping());
  attendance_.Record().IgnoreError();  // Or its workers seem in touch for a little longer.
}

absl::Duration Dispatcher::Spacing() const {
  return std::min(kSpacingForAStream * attendance_.streams(), kWidestSpacing);
}

Lane<Request> Dispatcher::LaneFor(Round round) {
  return {[this, round](Requests requests) {
            int64_t bytes = 0;
            for (const Request& request : requests) bytes += request.reported_bytes();
            if (!requests.empty()) Settle(requests, round(context_, attendance_, requests));
            reported_bytes_ -= bytes;
            return absl::InfiniteDuration();
          },
          [this] { return Spacing(); }};
}

void Dispatcher::Opened(std::shared_ptr<Stream> stream) {
  door_.Add(Arrival(new std::shared_ptr<Stream>(std::move(stream)), EndIfDropped));
}

// What fails here for want of the database is tried again in the next round.
absl::Duration Dispatcher::Admit(std::vector<Arrival> arrivals) {
  absl::Status away;
  for (const Arrival& arrival : arrivals) {
    const std::shared_ptr<Stream> stream = std::move(*arrival);
    const auto caller = away.ok() ? context_.gate.Admit(stream->credentials(),
                                                        {.role = v1::ROLE_WORKER, .urgent = true})
                                  : away;
    if (absl::IsUnavailable(caller.status())) away = caller.status();
    context_.metrics.CountCall("Attend", caller.status().code(), absl::ZeroDuration());
    caller.ok() ? attendance_.Open(stream, **caller) : stream->End(caller.status());
  }
  attendance_.Record().IgnoreError();
  if (attendance_.streams() > 0 && absl::Now() >= swept_ + kSweepInterval) {
    attendance_.EndRevoked().IgnoreError();
    swept_ = absl::Now();
  }
  return kSweepInterval;
}

absl::Status Dispatcher::CheckRoom(const Request& request) {
  const int64_t bytes = request.reported_bytes();
  if ((reported_bytes_ += bytes) <= kMostReportedBytes || bytes == 0) return absl::OkStatus();
  reported_bytes_ -= bytes;
  return WithRetryDelay(
      absl::ResourceExhaustedError("the coordinator is overloaded; try again shortly"),
      absl::Seconds(1));
}

void Dispatcher::Received(std::shared_ptr<Stream> stream, v1::WorkerMessage message) {
  absl::Status status = stream->credentials().authorization
                            ? context_.gate.Pace(stream->credentials().peer)
                            : absl::OkStatus();
  status.Update(CheckUuids(message));
  Request request(std::move(stream), std::move(message), context_.metrics);
  if (status.ok()) status = CheckRoom(request);
  if (!status.ok()) return request.Fail(status);
  const v1::WorkerMessage& asked = request.message();
  Lane<Request>& lane = asked.has_join()     ? joins_
                        : asked.has_lease()  ? leases_
                        : asked.has_report() ? reports_
                                             : renewals_;
  lane.Add(std::move(request));
}

void Dispatcher::Closed(const std::shared_ptr<Stream>& stream) { attendance_.Close(*stream); }

}  // namespace tabiya
