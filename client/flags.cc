#include "client/flags.h"

#include <CLI/CLI.hpp>
#include <cmath>
#include <regex>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "base/status.h"
#include "base/version.h"
#include "engine/search/search.h"

namespace tabiya {
namespace {

constexpr double kMaxSeconds = 1e6;

std::optional<uint32_t> MillisecondsOf(const std::string& seconds) {
  double value = 0;
  if (!absl::SimpleAtod(seconds, &value) || !(value >= 0 && value <= kMaxSeconds))
    return std::nullopt;
  return std::lround(value * 1000);
}

// Refuses `text` unless it was read as a number within the limits.
template <typename T>
void CheckRange(const std::string& name, const std::string& text, std::optional<T> value, T least,
                T most) {
  if (value && *value >= least && *value <= most) return;
  throw CLI::ValidationError(
      name, absl::StrCat("needs a ", std::is_integral_v<T> ? "whole " : "", "number from ", least,
                         " to ", most, ", not ", Quoted(text)));
}

}  // namespace

std::optional<uint64_t> ParseCount(std::string text) {
  static const std::regex kForm(R"((\d+|\d{1,3}([,_]\d{3})+)[kKmMgG]?)");
  if (text.size() > 32 || !std::regex_match(text, kForm)) return std::nullopt;
  const size_t unit = std::string("kKmMgG").find(text.back());
  std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  if (unit != std::string::npos) text.append(3 * (unit / 2 + 1), '0');
  uint64_t value = 0;
  return absl::SimpleAtoi(text, &value) ? std::optional(value) : std::nullopt;
}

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

struct Flags::Program {
  CLI::App app;
  std::vector<std::string> arguments;
};

Flags::Flags(const std::string& program, const std::string& summary, const std::string& footer)
    : program_(new Program{CLI::App(summary, program)}), app_(&program_->app) {
  app_->footer(footer);
  app_->set_version_flag("--version",
                         absl::StrCat("tabiya ", Version(), ", engine ", EngineIdentity()));
  app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  app_->require_subcommand(0, 1);
}

Flags Flags::Subcommand(const std::string& name, const std::string& summary,
                        const std::string& example) {
  return {program_, app_->add_subcommand(name, summary)->footer("Example:\n  " + example)};
}

void Flags::Text(const std::string& name, std::string& value, const std::string& type,
                 const std::string& help) {
  app_->add_option(name, value, help)->type_name(type)->default_str(value);
}

void Flags::Choice(const std::string& name, std::string& value,
                   const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(name, value, help)
      ->check(CLI::IsMember(choices).description(""))
      ->type_name(absl::StrJoin(choices, "|"))
      ->default_str(value);
}

void Flags::List(const std::string& name, std::vector<std::string>& values,
                 const std::string& help) {
  app_->add_option(name, values, help)
      ->type_name("")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Flags::Repeated(const std::string& name, std::vector<std::string>& values,
                     const std::string& type, const std::string& help) {
  app_->add_option(name, values, help)
      ->type_name(type)
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void Flags::Number(const std::string& name, std::optional<double>& value, double least, double most,
                   const std::string& help) {
  const auto read = [name, least, most, &value](const std::string& text) {
    if (!absl::SimpleAtod(text, &value.emplace())) value.reset();
    CheckRange(name, text, value, least, most);
  };
  app_->add_option_function<std::string>(name, read, help)
      ->type_name("X")
      ->default_str(value ? absl::StrCat(*value) : "");
}

void Flags::Integer(const std::string& name, std::optional<int>& value, int least, int most,
                    const std::string& help) {
  const auto read = [name, least, most, &value](const std::string& text) {
    if (!absl::SimpleAtoi(text, &value.emplace())) value.reset();
    CheckRange(name, text, value, least, most);
  };
  app_->add_option_function<std::string>(name, read, help)->type_name("N");
}

void Flags::Switch(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
}

void Flags::Count(const std::string& name, std::optional<uint64_t>& value, uint64_t least,
                  uint64_t most, const std::string& help) {
  const auto read = [name, least, most, &value](const std::string& text) {
    value = ParseCount(text);
    CheckRange(name, text, value, least, most);
  };
  app_->add_option_function<std::string>(name, read, help)
      ->type_name(name[0] == '-' ? "N" : "")
      ->default_str(value ? absl::StrCat(*value) : "");
}

void Flags::Duration(const std::string& name, std::optional<std::chrono::milliseconds>& value,
                     const std::string& help) {
  const auto read = [name, &value](const std::string& text) {
    absl::Duration duration;
    if (!absl::ParseDuration(text, &duration) || duration < absl::Milliseconds(1) ||
        duration > absl::Hours(24 * 30)) {
      throw CLI::ValidationError(name,
                                 "needs a time such as 500ms, 30s or 2m, not " + Quoted(text));
    }
    value = absl::ToChronoMilliseconds(duration);
  };
  app_->add_option_function<std::string>(name, read, help)
      ->type_name("TIME")
      ->default_str(value ? absl::FormatDuration(absl::FromChrono(*value)) : "");
}

void Flags::Require(const std::string& name) { app_->get_option(name)->required(); }

void Flags::Tolerate(const std::vector<std::string>& names) {
  for (const std::string& name : names) app_->add_option(name)->group("");
}

void Flags::BeginGroup(const std::string& heading) { app_->option_defaults()->group(heading); }
void Flags::EndGroup() { BeginGroup("Options"); }

bool Flags::chosen() const { return app_->parsed(); }

std::string Flags::CommandLine(const std::vector<std::string>& left_out) const {
  static const std::regex kPlain(R"([\w./:,=+@%-]+)");
  std::string line = program_->app.get_name();
  const std::vector<std::string>& words = program_->arguments;
  for (size_t i = 0; i < words.size(); ++i) {
    if (std::ranges::count(left_out, words[i]) > 0) {
      if (app_->get_option(words[i])->get_items_expected_min() > 0) ++i;
    } else if (const std::string flag = words[i].substr(0, words[i].find('='));
               std::ranges::count(left_out, flag) > 0) {
      continue;
    } else if (flag == "--database") {
      line += " --database URL";
      if (flag == words[i]) ++i;
    } else {
      const bool plain = words[i].size() < 256 && std::regex_match(words[i], kPlain);
      line +=
          plain ? " " + words[i] : " '" + absl::StrReplaceAll(words[i], {{"'", R"('\'')"}}) + "'";
    }
  }
  return line;
}

std::vector<std::string> Flags::Completions(const std::vector<std::string>& words) const {
  const CLI::App* app = &program_->app;
  const CLI::Option* valued = nullptr;
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    const auto named =
        app->get_subcommands([&](const CLI::App* each) { return each->check_name(words[i]); });
    if (valued == nullptr && !named.empty()) app = named[0];
    valued = words[i].starts_with("--") ? app->get_option_no_throw(words[i]) : nullptr;
    if (valued != nullptr && valued->get_items_expected_max() == 0) valued = nullptr;
  }
  const std::string typed = words.empty() ? "" : words.back();
  std::vector<std::string> names;
  const auto offer = [&](const std::string& name) {
    if (name.starts_with(typed)) names.push_back(name);
  };
  for (const CLI::Option* option : app->get_options()) {
    if (option->get_group().empty()) continue;
    const std::string type = option->get_type_name();
    if ((valued != nullptr ? option == valued : option->get_positional()) &&
        type.find('|') != std::string::npos) {
      for (absl::string_view choice : absl::StrSplit(type, '|')) offer(std::string(choice));
    }
    if (valued == nullptr && typed.starts_with('-') && option->nonpositional())
      offer(option->get_name());
  }
  for (const CLI::App* command : app->get_subcommands({})) {
    if (valued == nullptr) offer(command->get_name());
  }
  return names;
}

absl::StatusOr<bool> Flags::Parse(int argc, const char* const* argv) {
  program_->arguments.assign(argv + 1, argv + argc);
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    std::string command;
    for (const CLI::App* app = app_; app != nullptr;) {
      command += app->get_name() + " ";
      const std::vector<CLI::App*> chosen = app->get_subcommands();
      app = chosen.empty() ? nullptr : chosen[0];
    }
    return Invalid(error.what(), "; see ", command, "--help");
  }
  if (app_->get_subcommands().empty()) return Invalid("name a command\n\n", app_->help());
  return true;
}

}  // namespace tabiya
