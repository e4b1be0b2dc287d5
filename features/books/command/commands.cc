#include "features/books/command/commands.h"

namespace tabiya {

Command BookCommand(Flags& program, Where& where) {
  return GroupOf(
      program.Subcommand("book", "Grow, show and export opening books, and derive entering theory",
                         "tabiya book show books/chessplus.book"),
      where,
      {GrowBookCommand, ShowBookCommand, ExportBookCommand, TheoryCommand, RefreshBookCommand,
       ImportBookCommand, ListBooksCommand, PublishBookCommand, UnpublishBookCommand,
       DeleteBookCommand},
      "write tabiya book grow, show, export, theory, refresh, import, list or delete");
}

}  // namespace tabiya
