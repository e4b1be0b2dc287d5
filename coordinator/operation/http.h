// The coordinator's HTTP listener: /metrics, which needs a token, and /healthz and /readyz.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "coordinator/services.h"

namespace httplib {
class Server;
}

namespace tabiya {

// Serves until it is destroyed.
class HttpServer {
 public:
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const ServiceContext& context);
  ~HttpServer();

  // A URL, with the port that it got.
  const std::string& address() const { return address_; }

 private:
  HttpServer(std::unique_ptr<httplib::Server> server, std::string address);

  std::unique_ptr<httplib::Server> server_;
  std::string address_;
  std::thread thread_;
};

}  // namespace tabiya
