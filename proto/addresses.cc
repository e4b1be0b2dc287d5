#include "proto/addresses.h"

#include <arpa/inet.h>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace tabiya {

absl::StatusOr<Address> Address::Parse(const std::string& text) {
  if (text.starts_with("unix:") && text != "unix:") return Address();
  const size_t colon = text.rfind(':');
  Address address{
      std::string(absl::StripSuffix(absl::StripPrefix(text.substr(0, colon), "["), "]"))};
  if (colon == std::string::npos || address.host.empty() ||
      address.host.find_first_of("/@ ") != std::string::npos ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) || address.port < 0 ||
      address.port > UINT16_MAX) {
    return Invalid("an address is HOST:PORT or unix:PATH");
  }
  return address;
}

bool Address::IsLocal() const {
  in_addr four{};
  in6_addr six{};
  return is_socket() || host == "localhost" ||
         (inet_pton(AF_INET, host.c_str(), &four) == 1 &&
          ntohl(four.s_addr) >> 24 == IN_LOOPBACKNET) ||
         (inet_pton(AF_INET6, host.c_str(), &six) == 1 && IN6_IS_ADDR_LOOPBACK(&six));
}

}  // namespace tabiya
