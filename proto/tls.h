// The PEM files of one end of a TLS connection.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace tabiya {

struct Tls {
  // Any may be empty.
  std::string certificate;
  std::string key;
  std::string authority;  // Whose certificates the other end must have.
};

struct LoadedTls {
  Tls contents;
  absl::Time expires = absl::InfiniteFuture();  // The certificate.
};

// Fails with the file's name unless each is what it should be, and the key is the certificate's.
absl::StatusOr<LoadedTls> LoadTls(const Tls& paths);

}  // namespace tabiya
