// Who makes a call.
#pragma once

#include <string>

#include "tabiya/v1/cluster.pb.h"

namespace tabiya {

// Admins are one owner, with whoever needs no token.
inline constexpr const char* kLocalOwner = "local";

struct Caller {
  v1::Role role = v1::ROLE_ADMIN;
  std::string owner = kLocalOwner;  // The name of a user's or a worker's token.
  std::string token_hash;           // Empty if it came with none.
  bool in_process = false;

  bool IsAdmin() const { return role == v1::ROLE_ADMIN; }
};

}  // namespace tabiya
