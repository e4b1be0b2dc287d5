// Puts the parts of the feature together.
#include "client/feature.h"

#include "base/bundle.h"
#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/kind/grow.h"
#include "features/books/kind/theory.h"
#include "features/books/output/theory/report.h"
#include "features/books/service/stored.h"
#include "proto/enums.h"
#include "report/text.h"

namespace tabiya::features::books {

TABIYA_BUNDLE(kShippedBook, TABIYA_ROOT "/books/chessplus.book");
TABIYA_BUNDLE(kShippedTheory, TABIYA_ROOT "/docs/entering-theory.html");

namespace {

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

std::string DescribeGrow(const v1::RunSpec& spec) {
  const v1::Grow& grow = spec.grow();
  return absl::StrCat(grow.book(), grow.refresh() ? ", again" : "", " at ",
                      Grouped(static_cast<int64_t>(grow.nodes())), " nodes, width ", grow.width(),
                      grow.repertoire() == 0 ? "" : ", for " + WordFor(grow.repertoire()));
}

std::string DescribeTheory(const v1::RunSpec& spec) {
  const v1::Theory& theory = spec.theory();
  return absl::StrCat(theory.book(), " at ", Grouped(static_cast<int64_t>(theory.nodes())),
                      " nodes, diversity ", theory.diversity(), ", seed ", theory.seed());
}

absl::Status PointToBook(const Client& /*client*/, const v1::Run& run,
                         const std::string& /*format*/) {
  return Invalid("run ", run.run(), " worked on a book; write tabiya book export ",
                 run.spec().grow().book());
}

absl::Status ExportTheory(const Client& client, const v1::Run& run, const std::string& format) {
  return theory::PrintTheory(client, run, format,
                             absl::StrCat("tabiya export ", run.run(), " --format ", format));
}

// Unless the caller has a book of its name.
absl::Status StoreShippedBook(const Client& client) {
  constexpr const char* kName = "chessplus";
  TABIYA_ASSIGN_OR_RETURN(const v1::ListBooksResponse stored, client.Call(rpc::kListBooks));
  if (std::ranges::count(stored.books(), kName, &v1::BookInfo::book) > 0) return absl::OkStatus();
  return UploadBook(client, kName, std::string(kShippedBook)).status();
}

}  // namespace

Feature Make() {
  return {
      .coordinator = {.kinds = {&GrowKind(), &TheoryKind()},
                      .add_rpcs = AddBooksRpcs,
                      .tables = {"book_tasks"}},
      .commands = {BookCommand, AnnotateCommand},
      .outputs = {{"grow", DescribeGrow, PointToBook},
                  {.kind = "theory",
                   .describe = DescribeTheory,
                   .records = ExportTheory,
                   .summary = ExportTheory,
                   .has_report = true}},
      .explorer = {.pages = {{"/theory.html", kShippedTheory}}, .load_shipped = StoreShippedBook}};
}

}  // namespace tabiya::features::books
