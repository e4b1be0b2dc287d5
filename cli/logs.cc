#include "cli/logs.h"

#include <grpc/support/log.h>
#include <spdlog/formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "absl/time/time.h"
#include "report/objects.h"
#include "report/text.h"

namespace tabiya {
namespace {

bool as_json = false;

class LogLines final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const std::string time =
        absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromChrono(entry.time), absl::UTCTimeZone());
    const std::string level = spdlog::level::to_string_view(entry.level).data();
    const std::string message(entry.payload.begin(), entry.payload.end());
    const std::string line =
        as_json ? Object{{"time", time}, {"level", level}, {"message", message}}.dump(
                      -1, ' ', false, Object::error_handler_t::replace)
                : time + " " + level + ": " + Printable(message);
    out.append(line);
    out.push_back('\n');
  }
  std::unique_ptr<formatter> clone() const override { return std::make_unique<LogLines>(); }
};

}  // namespace

void StartLog() {
  static const auto& kLogger =
      *new std::shared_ptr(spdlog::stderr_logger_mt("tabiya"));  // gRPC outlives main.
  spdlog::set_default_logger(kLogger);
  spdlog::set_formatter(std::make_unique<LogLines>());
  spdlog::set_level(spdlog::level::warn);
  gpr_set_log_function([](gpr_log_func_args* entry) { kLogger->warn("gRPC: {}", entry->message); });
}

void LogFlags::Declare(Flags& flags) {
  flags.Choice("--log-format", format, {"text", "json"}, "How to write the log");
}

void LogFlags::Apply() const {
  as_json = format == "json";
  spdlog::set_level(spdlog::level::info);
}

void LogLastWords(const std::string& message) {
  if (as_json) {
    spdlog::error("{}", message);
  } else {
    std::cerr << "tabiya: " << Printable(message, /*keep_lines=*/true) << '\n';
  }
}

}  // namespace tabiya
