// The Work service, as plain calls. All but those for files share one stream, which is opened anew
// whenever it has ended.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "absl/base/thread_annotations.h"
#include "absl/synchronization/mutex.h"
#include "proto/link.h"
#include "tabiya/v1/work.pb.h"

namespace tabiya {

class WorkStream;

// Any thread may use it.
class WorkCalls {
 public:
  // No call takes longer than `limit`, beyond the wait that a lease asks for.
  WorkCalls(Link link, absl::Duration limit) : link_(std::move(link)), limit_(limit) {}

  absl::StatusOr<v1::JoinResponse> Join(const v1::JoinRequest& request);
  absl::StatusOr<v1::LeaseResponse> Lease(const v1::LeaseRequest& request);
  absl::StatusOr<v1::RenewResponse> Renew(const v1::RenewRequest& request, absl::Duration limit);
  absl::Status Release(const v1::ReleaseRequest& request, absl::Duration limit);
  absl::Status Report(const v1::ReportRequest& request);
  absl::StatusOr<std::string> GetNet(const std::string& hash);
  absl::StatusOr<std::string> GetBook(const std::string& hash);

  // Cancels the calls under way, and all later ones.
  void Close();

 private:
  template <typename Body>
  absl::Status Call(Body body);
  absl::StatusOr<v1::CoordinatorMessage> Ask(v1::WorkerMessage request, absl::Duration limit);

  const Link link_;
  const absl::Duration limit_;
  absl::Mutex mutex_;
  std::shared_ptr<WorkStream> stream_ ABSL_GUARDED_BY(mutex_);
  std::set<grpc::ClientContext*> under_way_ ABSL_GUARDED_BY(mutex_);
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace tabiya
