// A command's flags, declared to CLI11. Its header is slow to compile, so only flags.cc has it.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tabiya/v1/jobs.pb.h"

namespace CLI {
class App;
}

namespace tabiya {

// Takes 100000, 100,000, 100k and 2M.
std::optional<uint64_t> ParseCount(std::string text);
// SECONDS, SECONDS+INCREMENT or SECONDSdDELAY, as in 2+0.02 and 60d1.
absl::StatusOr<v1::Clock> ParseClock(const std::string& text);

// A name with no dashes is a positional argument. A value that is set beforehand is the default.
class Flags {
 public:
  Flags(const std::string& program, const std::string& summary, const std::string& footer);

  Flags Subcommand(const std::string& name, const std::string& summary, const std::string& example);

  void Text(const std::string& name, std::string& value, const std::string& type,
            const std::string& help);
  void Choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);
  void List(const std::string& name, std::vector<std::string>& values, const std::string& help);
  // A flag that takes one value each time it is given.
  void Repeated(const std::string& name, std::vector<std::string>& values, const std::string& type,
                const std::string& help);
  void Number(const std::string& name, std::optional<double>& value, double least, double most,
              const std::string& help);
  void Integer(const std::string& name, std::optional<int>& value, int least, int most,
               const std::string& help);
  void Switch(const std::string& name, bool& value, const std::string& help);
  void Count(const std::string& name, std::optional<uint64_t>& value, uint64_t least, uint64_t most,
             const std::string& help);
  // Takes 500ms, 30s and 1h30m.
  void Duration(const std::string& name, std::optional<std::chrono::milliseconds>& value,
                const std::string& help);
  void Require(const std::string& name);
  // Takes common flags that make no difference to this command, so that scripts may always pass
  // them.
  void Tolerate(const std::vector<std::string>& names);

  // The flags between these have a heading of their own in the help.
  void BeginGroup(const std::string& heading);
  void EndGroup();

  // Whether this subcommand was given.
  bool chosen() const;

  // What was parsed, as a shell would take it, without the flags `left_out` and their values.
  // A database's URL, which may hold a password, is never shown.
  std::string CommandLine(const std::vector<std::string>& left_out) const;

  // What the last of `words`, the arguments typed so far, could become.
  std::vector<std::string> Completions(const std::vector<std::string>& words) const;

  // False if help or the version was asked for, and has been printed.
  absl::StatusOr<bool> Parse(int argc, const char* const* argv);

 private:
  struct Program;
  Flags(std::shared_ptr<Program> program, CLI::App* app)
      : program_(std::move(program)), app_(app) {}

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

}  // namespace tabiya
