#include "client/progress.h"

#include <unistd.h>

#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/runs.h"

namespace tabiya {
namespace {

constexpr size_t kSamples = 64;
constexpr int kBarWidth = 20;
constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

Progress::Progress(const v1::Run& run)
    : on_terminal_(isatty(STDERR_FILENO) != 0),
      samples_{{absl::Now(), run.done(), run.progress()}} {}

Progress::~Progress() {
  if (on_terminal_) std::cerr << kClearLine;
}

void Progress::Show(const v1::Run& run) {
  if (!on_terminal_) return;
  const absl::Time now = absl::Now();
  if (run.done() > samples_.back().done && now - samples_.back().time > absl::Seconds(1)) {
    samples_.push_back({now, run.done(), run.progress()});
    if (samples_.size() > kSamples) samples_.pop_front();
  }
  const int64_t filled = kBarWidth * run.done() / std::max<int64_t>(run.total(), 1);
  std::string line =
      absl::StrFormat("[%-*s] %s", kBarWidth, std::string(filled, '#'), DoneOfTotal(run));
  const Sample& first = samples_.front();
  if (run.progress() > first.progress) {
    const double rate =
        static_cast<double>(run.done() - first.done) / absl::ToDoubleSeconds(now - first.time);
    const absl::Duration left =
        (now - first.time) * ((1 - run.progress()) / (run.progress() - first.progress));
    absl::StrAppendFormat(&line, "  %.*f/s  %s left", rate < 1 ? 3 : 1, rate,
                          absl::FormatDuration(absl::Ceil(left, absl::Seconds(1))));
  }
  std::cerr << kClearLine + line;
}

}  // namespace tabiya
