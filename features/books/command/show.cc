#include <iostream>

#include "base/status.h"
#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/output/books.h"

namespace tabiya {
namespace {

constexpr int kDefaultRows = 15;
constexpr uint64_t kMaxRows = 100'000;

struct Show {
  std::string word;
  PositionFlags given;
  std::string format = "table";
  std::optional<uint64_t> limit;

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, where));
    TABIYA_ASSIGN_OR_RETURN(v1::BookPage page, book.Page(given.fen, given.moves));
    TABIYA_ASSIGN_OR_RETURN(const Position position,
                            PositionIn(page.book().rule_set(), page.book().fen(), given));
    const int all = page.steps_size();
    const int shown =
        std::min(all, static_cast<int>(limit.value_or(format == "table" ? kDefaultRows : all)));
    page.mutable_steps()->DeleteSubrange(shown, all - shown);
    TABIYA_RETURN_IF_ERROR(PrintBookPage(page, position, format));
    if (shown < all && format == "table")
      std::cout << "It shows the best " << shown << " of " << all
                << " steps; --limit shows more.\n";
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
  flags.Count("--limit", self->limit, 1, kMaxRows, "The most steps; 15 in a table, and else all");
  where.Declare(flags);
  flags.Tolerate({"--threads"});
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
