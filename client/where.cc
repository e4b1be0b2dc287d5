#include "client/where.h"

#include <array>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "base/whole_file.h"

namespace tabiya {
namespace {

constexpr size_t kLargestTokenFile = 4096;

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void FillIn(std::string& value, const char* variable) {
  if (value.empty()) value = Environment(variable);
}

}  // namespace

void Where::Declare(Flags& flags) {
  flags.BeginGroup("Where the work is kept");
  flags.Text("--data", data, "DIR",
             "Directory of the embedded database (TABIYA_DATA; ~/.local/share/tabiya)");
  flags.Text("--database", database, "URL", "A PostgreSQL server to use instead (TABIYA_DATABASE)");
  flags.Text("--coordinator", coordinator, "HOST:PORT",
             "A coordinator to use instead, or several with commas (TABIYA_COORDINATOR)");
  flags.Text("--token-file", token_file, "FILE",
             "Holds the token (TABIYA_TOKEN is the token itself)");
  flags.Text("--tls-ca", tls.authority, "FILE",
             "Who signed the other end's certificate (TABIYA_TLS_CA)");
  flags.Text("--tls-cert", tls.certificate, "FILE", "This end's certificate (TABIYA_TLS_CERT)");
  flags.Text("--tls-key", tls.key, "FILE", "Its key (TABIYA_TLS_KEY)");
  flags.Switch("--insecure", insecure, "Do without TLS, even between machines");
  flags.EndGroup();
}

absl::StatusOr<Where> Where::WithEnvironment() const {
  const std::array empty = {data.empty(), database.empty(), coordinator.empty()};
  const auto given = std::ranges::count(empty, false);
  if (given > 1) return Invalid("give only one of --data, --database and --coordinator");
  Where place = *this;
  if (given == 0) {
    FillIn(place.data, "TABIYA_DATA");
    FillIn(place.database, "TABIYA_DATABASE");
    FillIn(place.coordinator, "TABIYA_COORDINATOR");
  }
  FillIn(place.tls.authority, "TABIYA_TLS_CA");
  FillIn(place.tls.certificate, "TABIYA_TLS_CERT");
  FillIn(place.tls.key, "TABIYA_TLS_KEY");
  return place;
}

absl::StatusOr<Link> Where::Dial() const {
  std::string token = Environment("TABIYA_TOKEN");
  if (!token_file.empty()) {
    TABIYA_ASSIGN_OR_RETURN(token, ReadTextFile(token_file, kLargestTokenFile));
    if (absl::StripAsciiWhitespace(token).empty()) return Invalid(token_file, " holds no token");
  }
  absl::StripAsciiWhitespace(&token);
  return Link::Dial({coordinator, token, tls, insecure});
}

absl::StatusOr<std::filesystem::path> XdgDirectory(const char* variable, const char* under_home,
                                                   const char* flag) {
  if (const std::filesystem::path home = Environment(variable); home.is_absolute())
    return home / "tabiya";
  if (const std::filesystem::path home = Environment("HOME"); !home.empty())
    return home / under_home / "tabiya";
  return Invalid("there is no home directory; say where to keep the files with ", flag);
}

}  // namespace tabiya
