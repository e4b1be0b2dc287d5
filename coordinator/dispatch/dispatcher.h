// Serves the workers. Their requests are sorted by kind into lanes, each of which deals with all
// that wait in a few statements.
#pragma once

#include "coordinator/dispatch/lane.h"
#include "coordinator/dispatch/lessor.h"

namespace tabiya {

class Dispatcher final : public StreamHandler {
 public:
  explicit Dispatcher(const ServiceContext& context);
  ~Dispatcher() override { Stop(); }

  // Answers every request and ends every stream, now and from now on. It closes the context's
  // changes.
  void Stop();

  void Opened(std::shared_ptr<Stream> stream) override;
  void Received(std::shared_ptr<Stream> stream, v1::WorkerMessage message) override;
  void Closed(const std::shared_ptr<Stream>& stream) override;

 private:
  // A stream that has not been to the gate yet. One that is dropped is ended.
  using Arrival = std::unique_ptr<std::shared_ptr<Stream>, void (*)(std::shared_ptr<Stream>*)>;
  using Round = absl::Status (*)(const ServiceContext&, Attendance&, Requests&);

  absl::Duration Spacing() const;
  absl::Duration Admit(std::vector<Arrival> arrivals);
  Lane<Request> LaneFor(Round round);
  absl::Status CheckRoom(const Request& request);

  const ServiceContext& context_;
  Attendance attendance_;
  Lessor lessor_;
  std::atomic<int64_t> reported_bytes_ = 0;  // Of the reports that wait.
  absl::Time swept_;
  Lane<Arrival> door_;
  Lane<Request> joins_;
  Lane<Request> leases_;
  Lane<Request> renewals_;
  Lane<Request> reports_;
  std::thread relay_;  // Of the database's changes, to the leases.
};

}  // namespace tabiya
