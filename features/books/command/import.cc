#include <iostream>

#include "base/status.h"
#include "base/whole_file.h"
#include "engine/book/file.h"
#include "features/books/command/commands.h"
#include "features/books/command/grow.h"
#include "features/books/command/named_book.h"
#include "features/books/output/books.h"
#include "features/books/plan/settings.h"
#include "features/books/polyglot/reader.h"
#include "proto/jobs.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct ImportBook {
  std::string name;
  std::string path;
  PositionFlags root;
  std::optional<uint64_t> nodes = 100'000;
  RunFlags run;

  absl::StatusOr<std::string> FromPolyglot(const std::string& file) const {
    TABIYA_ASSIGN_OR_RETURN(const Position start, root.ToPosition());
    const absl::StatusOr<book::PolyglotBook> read = book::ParsePolyglot(file, start);
    if (!read.ok()) return Invalid(path, ": ", read.status().message());
    if (read->left_out > 0) {
      std::cerr << "warning: " << Grouped(read->left_out)
                << " of its moves are left out, since no line from the root leads to them\n";
    }
    return book::FormatFile(read->graph);
  }

  absl::StatusOr<v1::BookInfo> Store(const Where& where, const std::string& file) const {
    TABIYA_ASSIGN_OR_RETURN(const auto session, Session::Open(where, IfAbsent::kCreate));
    const absl::Status put = UploadBook(session->client(), name, file).status();
    if (absl::IsInvalidArgument(put)) return Invalid(path, ": ", put.message());
    TABIYA_RETURN_IF_ERROR(put);
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(name, session->client()));
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, book.Page());
    return page.book();
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_RETURN_IF_ERROR(CheckBookName(name));
    TABIYA_ASSIGN_OR_RETURN(const std::string file, ReadUnpackedFile(path, book::kMaxFileBytes));
    if (book::IsBookFile(file)) {
      if (!root.fen.empty() || !root.moves.empty())
        return Invalid("--fen and --moves are for a Polyglot book; ", path, " has its own root");
      TABIYA_ASSIGN_OR_RETURN(const v1::BookInfo info, Store(where, file));
      PrintBooks({info}, run.format);
      return Exit::kDone;
    }
    TABIYA_ASSIGN_OR_RETURN(const std::string converted, FromPolyglot(file));
    TABIYA_ASSIGN_OR_RETURN(const v1::BookInfo info, Store(where, converted));
    std::cerr
        << "Stored " << Grouped(info.positions())
        << " positions, which are now searched. After Ctrl-C, go on with: tabiya book refresh "
        << name << " --nodes " << *nodes << " --games 0\n";
    return RefreshBook(where, name, *nodes, run);
  }
};

}  // namespace

Command ImportBookCommand(Flags& book, Where& where) {
  Flags flags = book.Subcommand("import", "Store a book file as a new book, which can then grow",
                                "tabiya book import chessplus books/chessplus.book");
  const auto self = std::make_shared<ImportBook>();
  flags.Text("NAME", self->name, "", "The book");
  flags.Require("NAME");
  flags.Text("FILE", self->path, "", "From tabiya book export --format book, or a Polyglot book");
  flags.Require("FILE");
  self->root.Declare(flags);
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each position of a Polyglot book");
  self->run.Declare(flags, {"table", "json", "csv"});
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
