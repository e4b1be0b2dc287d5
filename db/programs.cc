#include "db/programs.h"

#include <unistd.h>

#include <vector>

#include "absl/strings/str_cat.h"

namespace tabiya::db {

absl::StatusOr<std::filesystem::path> FindProgram(const std::string& name,
                                                  const std::string& version) {
  constexpr int kNewest = 30;
  constexpr int kOldest = 13;
  std::vector<std::filesystem::path> places;
  if (const char* chosen = std::getenv("TABIYA_POSTGRES_BIN")) places.emplace_back(chosen);
  for (int major = kNewest; major >= kOldest; --major) {
    if (!version.empty() && version != absl::StrCat(major)) continue;
    places.emplace_back(absl::StrCat("/usr/lib/postgresql/", major, "/bin"));
  }
  for (const std::filesystem::path& place : places) {
    if (access((place / name).c_str(), X_OK) == 0) return std::filesystem::absolute(place / name);
  }
  return absl::UnavailableError(absl::StrCat(
      "PostgreSQL's program ", name, " is not installed; install the package postgresql",
      version.empty() ? "" : "-", version, ", or set TABIYA_POSTGRES_BIN"));
}

}  // namespace tabiya::db
