// Where the coordinator or its database is, and how to get in.
#pragma once

#include <filesystem>
#include <string>

#include "client/flags.h"
#include "proto/link.h"

namespace tabiya {

struct Feature;
using Features = std::vector<Feature>;

// The texts are empty unless given as flags.
struct Where {
  const Features& features;  // That a coordinator of the command's own serves.
  std::string data;
  std::string database;
  std::string coordinator;
  std::string token_file;
  Tls tls;
  bool insecure = false;

  void Declare(Flags& flags);

  // With what the environment adds. Flags come first, and among variables a coordinator comes
  // before a database.
  absl::StatusOr<Where> WithEnvironment() const;
  absl::StatusOr<Link> Dial() const;
};

// Tabiya's folder in an XDG base directory. `flag` is the way out if there is none.
absl::StatusOr<std::filesystem::path> XdgDirectory(const char* variable, const char* under_home,
                                                   const char* flag);

inline absl::StatusOr<std::filesystem::path> DefaultSpool() {
  return XdgDirectory("XDG_STATE_HOME", ".local/state", "--spool");
}

}  // namespace tabiya
