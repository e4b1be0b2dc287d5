#include <iostream>

#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "engine/rules/position.h"
#include "report/rows.h"

namespace tabiya {
namespace {

void PrintText(const Variant& variant) {
  std::cout << variant.name << ": " << variant.title
            << (variant.inventors.empty() ? "" : " (" + variant.inventors + ")") << "\n  "
            << variant.summary << '\n';
  for (const VariantOption& option : variant.options) {
    std::cout << "  " << option.name << '=' << absl::StrJoin(option.values, "|") << "\n      "
              << option.help << '\n';
  }
  std::cout << '\n';
}

Object ObjectOf(const Variant& variant) {
  Object options = Object::array();
  for (const VariantOption& option : variant.options) {
    options.push_back({{"name", option.name},
                       {"default", option.values[0]},
                       {"values", option.is_list ? Object() : Object(option.values)},
                       {"help", option.help}});
  }
  return {{"name", variant.name},
          {"title", variant.title},
          {"inventors", variant.inventors},
          {"summary", variant.summary},
          {"fen", Position::FromFen(RuleSet::Parse(variant.name).value(), "")->Fen()},
          {"options", options}};
}

Exit PrintVariants(const std::string& format) {
  if (format == "table") {
    for (const Variant& variant : Variants()) PrintText(variant);
    std::cout << "The first value of an option is its default. A rule set is written like this:\n"
                 "  --variant delay:rules=partial,special=true\n";
  } else {
    const ObjectWriter writer(format, ColumnsOf(ObjectOf(Variants()[0])));
    for (const Variant& variant : Variants()) writer.Write(ObjectOf(variant));
  }
  return Exit::kDone;
}

}  // namespace

Command VariantsCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand("variants", "Describe the variants and their options",
                                   "tabiya variants --format json");
  const auto format = std::make_shared<std::string>("table");
  flags.Choice("--format", *format, {"table", "json", "csv"}, "How to write them");
  flags.Tolerate({"--data", "--database", "--coordinator"});
  return {flags, [format] { return PrintVariants(*format); }};
}

}  // namespace tabiya
