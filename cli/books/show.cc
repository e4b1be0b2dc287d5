#include "cli/books/commands.h"
#include "cli/books/named_book.h"
#include "cli/output/books.h"
#include "engine/status.h"

namespace tabiya {
namespace {

struct Show {
  std::string word;
  PositionFlags given;
  std::string format = "table";

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, where));
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, book.Page(given.fen, given.moves));
    TABIYA_ASSIGN_OR_RETURN(const Position position,
                            PositionIn(page.book().rule_set(), page.book().fen(), given));
    TABIYA_RETURN_IF_ERROR(PrintBookPage(page, position, format));
    return Exit::kDone;
  }
};

}  // namespace

Command ShowBookCommand(Flags& book, Where& where) {
  Flags flags = book.Subcommand("show", "Draw a position of a book, and rank its steps",
                                "tabiya book show books/chessplus.book --moves \"R@e1,e4\"");
  const auto self = std::make_shared<Show>();
  NamedBook::Declare(flags, self->word);
  self->given.Declare(flags);
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write it");
  where.Declare(flags);
  flags.Tolerate({"--threads"});
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
