// A repertoire as PGN.
#include <iostream>

#include "absl/strings/str_split.h"
#include "base/lines.h"
#include "base/status.h"
#include "engine/notation/pgn_writer.h"
#include "features/books/output/books.h"
#include "report/searches.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct Branch {
  std::string step;
  std::string comment;
  std::vector<Branch> next;  // The likeliest first.

  Branch& After(const std::string& text) {
    const auto found = std::ranges::find(next, text, &Branch::step);
    return found != next.end() ? *found : next.emplace_back(Branch{text});
  }
};

// Adds the first branch to the line, with the others as its variations.
absl::Status Write(std::span<const Branch> branches, Position position, PgnLine& line) {
  for (; !branches.empty(); branches = branches[0].next) {
    TABIYA_ASSIGN_OR_RETURN(line.steps.emplace_back(), position.Find(branches[0].step));
    PgnLine::Note& note = line.notes.emplace_back(PgnLine::Note{.comment = branches[0].comment});
    for (const Branch& other : branches.subspan(1))
      TABIYA_RETURN_IF_ERROR(Write({&other, 1}, position, note.variations.emplace_back()));
    position.Play(line.steps.back());
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status PrintRepertoire(const v1::Repertoire& repertoire, Color side) {
  Branch tree;
  for (const v1::Repertoire::Entry& entry : repertoire.entries()) {
    Branch* at = &tree;
    for (const absl::string_view step : absl::StrSplit(entry.after(), ' ', absl::SkipEmpty()))
      at = &at->After(std::string(step));
    at->After(entry.line().steps()).comment =
        absl::StrCat("[%eval ", ScoreText(entry.line()), "] ", ValueText(entry.line()),
                     entry.transposes() ? ", transposes" : "");
  }
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(repertoire.book().rule_set()));
  TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(rule_set, repertoire.fen()));
  PgnRecord record{.tags = {{"Event", absl::StrCat(NameOf(side), "'s repertoire from ",
                                                   Printable(repertoire.book().book()))},
                            {NameOf(side), "Repertoire"},
                            {NameOf(~side), "Likely answers"},
                            {"Annotator", "Tabiya"}},
                   .line = {"Percentages are White's expected score. Where a position is "
                            "symmetric, each line also stands for its mirror image."}};
  TABIYA_RETURN_IF_ERROR(Write(tree.next, start, record.line));
  std::cout << FormatPgn(start, record);
  return absl::OkStatus();
}

}  // namespace tabiya
