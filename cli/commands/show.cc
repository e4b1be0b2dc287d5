#include <algorithm>
#include <iostream>

#include "base/status.h"
#include "cli/commands/commands.h"
#include "client/position_flags.h"
#include "engine/notation/diagram.h"
#include "engine/notation/san.h"
#include "report/outcome.h"
#include "report/rows.h"

namespace tabiya {
namespace {

constexpr size_t kLineWidth = 100;

void PrintWrapped(std::string line, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (line.size() + 1 + word.size() > kLineWidth) std::cout << std::exchange(line, " ") << '\n';
    line += " " + word;
  }
  std::cout << line << '\n';
}

struct Show {
  PositionFlags given;
  std::string format = "table";

  absl::StatusOr<Exit> Run() const {
    TABIYA_ASSIGN_OR_RETURN(const InputOptions options, given.Options());
    TABIYA_ASSIGN_OR_RETURN(Position position, given.ToPosition());
    const std::optional<Outcome> ending = position.Ending();
    std::vector<Step> legal = ending ? std::vector<Step>() : position.Steps();
    std::ranges::sort(legal, {}, [&](Step step) { return position.Text(step); });
    std::vector<std::string> steps;
    std::vector<std::string> san;
    for (Step step : legal) {
      steps.push_back(position.Text(step));
      san.push_back(FormatSan(position, step));
    }
    if (format != "table") {
      const Object object = {{"fen", position.Fen()},
                             {"to_act", ending ? Object() : Object(NameOf(position.ToAct()))},
                             {"steps", steps},
                             {"outcome", OutcomeObject(ending)},
                             {"san", san},
                             {"rule_set", position.rule_set().name()},
                             {"warnings", given.ToRecord(options).warnings}};
      ObjectWriter(format, ColumnsOf(object, {"warnings"})).Write(object);
      return Exit::kDone;
    }
    std::cout << Diagram(position) << "Rules: " << position.rule_set().name()
              << "\nFEN: " << position.Fen() << '\n';
    if (ending) {
      std::cout << "The game is over: " << OutcomeText(*ending) << '\n';
    } else {
      std::cout << "To act: " << NameOf(position.ToAct()) << '\n';
      PrintWrapped(absl::StrCat("Steps (", san.size(), "):"), san);
    }
    return Exit::kDone;
  }
};

}  // namespace

Command ShowCommand(Flags& program, Where& /*where*/) {
  Flags flags = program.Subcommand("show", "Draw a position and list its legal steps",
                                   "tabiya show --moves \"e4 e5 f4\"");
  const auto self = std::make_shared<Show>();
  self->given.Declare(flags);
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write it");
  flags.Tolerate({"--data", "--database", "--coordinator", "--threads"});
  return {flags, [self] { return self->Run(); }};
}

}  // namespace tabiya
