// A client's way to a cluster: any of several coordinators, with a token.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "proto/tls.h"

namespace grpc {
class Channel;
class ClientContext;
class Status;
}  // namespace grpc

namespace tabiya {

// The names of the metadata that carry a token, and how long to wait before calling again.
inline constexpr const char* kTokenKey = "authorization";
inline constexpr const char* kTokenPrefix = "Bearer ";
inline constexpr const char* kRetryKey = "grpc-retry-pushback-ms";
// Sent at once for a submission that is admitted, so that a client need not use up its input first.
inline constexpr const char* kAdmittedKey = "tabiya-admitted";
// A client pings a silent coordinator this often, and leaves it if as long goes by with no answer.
inline constexpr int kPingMilliseconds = 10'000;

// Otherwise gRPC shuts down with its last channel or server, and after a large message that waits
// up to ten seconds for its backup poller.
void KeepGrpcUntilExit();

absl::Status WithRetryDelay(absl::Status status, absl::Duration delay);
std::optional<absl::Duration> RetryDelayOf(const absl::Status& status);

// Pauses that grow, each drawn at random so that clients do not all come back at once.
class Backoff {
 public:
  // No shorter than the failure asks for.
  absl::Duration After(const absl::Status& failure);
  void Reset() { longest_ = absl::ZeroDuration(); }

 private:
  absl::Duration longest_;
};

// Any thread may use it. Copies share their connections.
class Link {
 public:
  struct Options {
    std::string addresses;  // With commas between.
    std::string token;
    // TLS is used if any of these is given. Off this machine it is used anyway, unless `insecure`.
    Tls tls;
    bool insecure = false;
  };

  // It does not wait for a connection.
  static absl::StatusOr<Link> Dial(const Options& options);
  explicit Link(std::shared_ptr<grpc::Channel> channel, std::string token = "");

  // Puts the token on a call, and gives the channel for it: of several, one that is connected.
  std::shared_ptr<grpc::Channel> Begin(grpc::ClientContext& call) const;
  // The call's status, with any retry delay. If its coordinator failed, the next call tries
  // another.
  absl::Status End(const grpc::ClientContext& call, const grpc::Status& status) const;

 private:
  struct Shared;
  explicit Link(std::shared_ptr<Shared> shared) : shared_(std::move(shared)) {}

  std::shared_ptr<Shared> shared_;
};

}  // namespace tabiya
