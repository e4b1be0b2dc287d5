// The actions of `tabiya runs` that move a run between databases, and check it.
#pragma once

#include "client/session.h"

namespace tabiya {

struct RunTransfer {
  std::string out;
  bool reuse = false;
  std::optional<uint64_t> sample = 20;
  std::optional<uint64_t> seed;

  void Declare(Flags& flags);

  absl::StatusOr<Exit> Export(const Session& session, int64_t run) const;
  absl::StatusOr<Exit> Import(const Where& where, const std::string& path,
                              const std::string& format) const;
  absl::StatusOr<Exit> Verify(const Session& session, int64_t run, const WorkFlags& work,
                              const std::string& format) const;
};

}  // namespace tabiya
