// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/kind/grow.h"
#include "features/books/kind/theory.h"
#include "features/books/output/runs.h"
#include "features/books/service/rpcs.h"
#include "features/books/shipped.h"

namespace tabiya::features::books {
namespace {

absl::Status PointToBook(const Client& /*client*/, const v1::Run& run,
                         const std::string& /*format*/) {
  return Invalid("run ", run.run(), " worked on a book; write tabiya book export ",
                 run.spec().grow().book());
}

absl::Status ExportTheory(const Client& client, const v1::Run& run, const std::string& format) {
  return PrintTheory(client, run, format,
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
