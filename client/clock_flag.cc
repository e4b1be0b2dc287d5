#include "client/clock_flag.h"

#include <cmath>
#include <optional>

#include "absl/strings/numbers.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr double kMostSeconds = 1e6;

std::optional<uint32_t> MillisecondsOf(const std::string& seconds) {
  double value = 0;
  if (!absl::SimpleAtod(seconds, &value) || !(value >= 0 && value <= kMostSeconds))
    return std::nullopt;
  return std::lround(value * 1000);
}

}  // namespace

absl::StatusOr<v1::Clock> ParseClock(const std::string& text) {
  const size_t mark = text.find_first_of("+d");
  const std::optional<uint32_t> base = MillisecondsOf(text.substr(0, mark));
  const std::optional<uint32_t> extra =
      mark == std::string::npos ? 0 : MillisecondsOf(text.substr(mark + 1));
  if (base.value_or(0) == 0 || !extra) {
    return Invalid(
        "a clock is in seconds, as 2+0.02 with an increment or 60d1 with a Bronstein delay, not ",
        Quoted(text));
  }
  v1::Clock clock;
  clock.set_milliseconds(*base);
  if (mark != std::string::npos && text[mark] == 'd') {
    clock.set_delay_milliseconds(*extra);
  } else {
    clock.set_increment_milliseconds(*extra);
  }
  return clock;
}

}  // namespace tabiya
