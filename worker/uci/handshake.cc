#include "worker/uci/handshake.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya::uci {

void Handshake::Parse(absl::string_view line) {
  const std::vector<std::string> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  if (words.size() < 3 || words[1] != "name") return;
  if (words[0] == "id") title_ = absl::StrJoin(words.begin() + 2, words.end(), " ");
  if (words[0] != "option") return;
  Option& option = options_.emplace_back();
  const auto is_keyword = [](const std::string& word) {
    return word == "type" || word == "default" || word == "min" || word == "max" || word == "var";
  };
  auto next = std::find(words.begin() + 2, words.end(), "type");
  option.name = absl::StrJoin(words.begin() + 2, next, " ");
  while (next != words.end()) {
    const auto keyword = std::exchange(next, std::find_if(next + 1, words.end(), is_keyword));
    const std::string value = absl::StrJoin(keyword + 1, next, " ");
    if (*keyword == "type") option.type = value;
    if (*keyword == "min") std::ignore = absl::SimpleAtoi(value, &option.least);
    if (*keyword == "max") std::ignore = absl::SimpleAtoi(value, &option.most);
    if (*keyword == "var") option.choices.push_back(value);
  }
}

const Handshake::Option* Handshake::Find(const std::string& name) const {
  const auto option = std::ranges::find_if(
      options_, [&](const Option& o) { return absl::EqualsIgnoreCase(o.name, name); });
  return option != options_.end() ? &*option : nullptr;
}

std::vector<std::string> Handshake::Variants() const {
  std::vector<std::string> names;
  for (const Variant& variant : tabiya::Variants()) {
    if (Settings unwanted; SetRules(RuleSet::Parse(variant.name).value(), unwanted).ok())
      names.push_back(variant.name);
  }
  return names;
}

absl::Status Handshake::Set(const std::string& name, const std::string& value,
                            Settings& settings) const {
  const Option* option = Find(name);
  if (option == nullptr) return Invalid("has no option ", Quoted(name));
  std::vector<std::string> choices = option->choices;
  if (option->type == "check") choices = {"true", "false"};
  if (option->type == "spin") {
    int64_t number = 0;
    if (!absl::SimpleAtoi(value, &number) || number < option->least || number > option->most)
      return Invalid("takes ", option->name, " from ", option->least, " to ", option->most);
    settings[option->name] = absl::StrCat(number);
    return absl::OkStatus();
  }
  if (choices.empty())
    return Invalid("may not have ", option->name,
                   " set by a job, which sets only numbers, switches and choices");
  const auto choice = std::ranges::find_if(
      choices, [&](const std::string& c) { return absl::EqualsIgnoreCase(c, value); });
  if (choice == choices.end())
    return Invalid("has no choice ", Quoted(value), " for ", option->name);
  settings[option->name] = *choice;
  return absl::OkStatus();
}

absl::Status Handshake::SetAny(const std::string& name, const std::string& value,
                               Settings& settings) const {
  const Option* option = Find(name);
  if (option == nullptr || option->type != "string") return Set(name, value, settings);
  if (value.find_first_of("\r\n") != std::string::npos)
    return Invalid("takes one line for ", option->name);
  settings[option->name] = value;
  return absl::OkStatus();
}

void Handshake::SetIfSupported(const std::string& name, int64_t value, Settings& settings) const {
  const Option* option = Find(name);
  if (option == nullptr || settings.contains(option->name)) return;
  if (option->type == "check") settings[option->name] = value != 0 ? "true" : "false";
  if (option->type == "spin")
    settings[option->name] = absl::StrCat(std::max(std::min(value, option->most), option->least));
}

absl::Status Handshake::SetRules(const RuleSet& rule_set, Settings& settings) const {
  if (rule_set == RuleSet()) return absl::OkStatus();
  if (rule_set.name() == "chess960") return Set("UCI_Chess960", "true", settings);
  const Option* option = Find("UCI_Variant");
  if (option == nullptr) return Invalid("has no variants");
  for (const std::string& choice : option->choices) {
    if (RuleSet::Parse(choice).value_or(RuleSet()) == rule_set)
      return Set(option->name, choice, settings);
  }
  // Only Tabiya itself reads a variant's options.
  if (!absl::StartsWith(title_, "Tabiya ")) return Invalid("has no such variant");
  settings[option->name] = rule_set.name();
  return absl::OkStatus();
}

}  // namespace tabiya::uci
