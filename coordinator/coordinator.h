// A coordinator: the gRPC services over a database. All that must last is in the database.
#pragma once

#include <memory>
#include <string>

#include "coordinator/access/caller.h"
#include "coordinator/extension.h"
#include "coordinator/operation/http.h"
#include "coordinator/options.h"
#include "db/database.h"

namespace grpc {
class Channel;
}

namespace tabiya {

// Serves, with gRPC health and reflection, until it is destroyed.
class Coordinator {
 public:
  // `database` must outlive it.
  static absl::StatusOr<std::unique_ptr<Coordinator>> Start(db::Database& database,
                                                            Extensions extensions,
                                                            const CoordinatorOptions& options);
  ~Coordinator();

  // Where it listens, with the port that it got.
  const std::string& address() const { return address_; }

  // Listens at the options' HTTP address too, and returns its URL. Call it at most once.
  absl::StatusOr<std::string> ServeHttp(const HttpRoutes& more = nullptr);

  // See Gate::IssuePass.
  absl::StatusOr<std::string> IssuePass(const Caller& caller);

  // Whether a method, named as "Runs/Get", changes nothing and is fit for the public.
  bool OnlyReads(const std::string& method) const;

  // A channel over a socket pair, which has no name that another process could connect to.
  absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect();

 private:
  struct Parts;
  Coordinator(std::unique_ptr<Parts> parts, std::string address);

  std::unique_ptr<Parts> parts_;
  std::string address_;
};

}  // namespace tabiya
