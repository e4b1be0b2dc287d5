// Where coordinators listen: HOST:PORT or unix:PATH.
#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace tabiya {

struct Address {
  static absl::StatusOr<Address> Parse(const std::string& text);

  bool is_socket() const { return host.empty(); }
  // Whether what is sent there stays on this machine. Of all names, only localhost is taken to.
  bool IsLocal() const;

  std::string host;  // With no brackets.
  int port = 0;
};

}  // namespace tabiya
