// The actions that list, publish and remove whole books.
#include "features/books/service/stored.h"

#include <iostream>

#include "base/status.h"
#include "client/confirm.h"
#include "client/session.h"
#include "features/books/command/commands.h"
#include "features/books/output/books.h"
#include "features/books/plan/settings.h"
#include "report/text.h"

namespace tabiya {
namespace {

struct Words {
  std::string name;
  std::string format = "table";
  bool force = false;
};

using BookInfos = std::vector<v1::BookInfo>;

absl::StatusOr<BookInfos> List(const Client& client, const Words& /*words*/) {
  TABIYA_ASSIGN_OR_RETURN(const v1::ListBooksResponse list, client.Call(rpc::kListBooks));
  if (list.books().empty()) std::cerr << "There are no books yet; tabiya book grow makes one.\n";
  return BookInfos(list.books().begin(), list.books().end());
}

absl::StatusOr<BookInfos> Delete(const Client& client, const Words& words) {
  if (!words.force) {
    v1::ShowBookRequest request;
    request.set_book(words.name);
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage page, client.Call(rpc::kShowBook, request));
    TABIYA_RETURN_IF_ERROR(Confirm(absl::StrCat("delete the book ", words.name, " of ",
                                                Grouped(page.book().positions()), " positions")));
  }
  TABIYA_ASSIGN_OR_RETURN(const v1::BookInfo info,
                          client.Call(rpc::kDeleteBook, IdOfBook(words.name)));
  return BookInfos{info};
}

template <bool kPublished>
absl::StatusOr<BookInfos> Publish(const Client& client, const Words& words) {
  v1::PublishBookRequest request;
  request.set_book(words.name);
  request.set_withdraw(!kPublished);
  TABIYA_ASSIGN_OR_RETURN(const v1::BookInfo info, client.Call(rpc::kPublishBook, request));
  return BookInfos{info};
}

// Prints the books that the action gives.
Command Declared(Flags flags, Where& where,
                 absl::StatusOr<BookInfos> (*action)(const Client&, const Words&)) {
  const auto words = std::make_shared<Words>();
  if (action != List) {
    flags.Text("NAME", words->name, "", "The book");
    flags.Require("NAME");
  }
  if (action == Delete) flags.Switch("--force", words->force, "Do not ask first");
  flags.Choice("--format", words->format, {"table", "json", "csv"}, "How to write the result");
  where.Declare(flags);
  flags.Tolerate({"--threads"});
  return {flags, [words, action, &where]() -> absl::StatusOr<Exit> {
            TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                                    Session::Open(where, IfAbsent::kFail));
            if (action != List)
              TABIYA_RETURN_IF_ERROR(
                  CheckBookName(words->name.substr(words->name.find(kOwnerMark) + 1)));
            TABIYA_ASSIGN_OR_RETURN(const BookInfos books, action(session->client(), *words));
            PrintBooks(books, words->format);
            return Exit::kDone;
          }};
}

}  // namespace

Command ListBooksCommand(Flags& book, Where& where) {
  return Declared(book.Subcommand("list", "List the stored books", "tabiya book list"), where,
                  List);
}

Command PublishBookCommand(Flags& book, Where& where) {
  return Declared(book.Subcommand("publish", "Let every user of the cluster read a book",
                                  "tabiya book publish mine"),
                  where, Publish<true>);
}

Command UnpublishBookCommand(Flags& book, Where& where) {
  return Declared(
      book.Subcommand("unpublish", "Make a book private again", "tabiya book unpublish mine"),
      where, Publish<false>);
}

Command DeleteBookCommand(Flags& book, Where& where) {
  return Declared(book.Subcommand("delete", "Remove a book; its searches and games stay stored",
                                  "tabiya book delete mine --force"),
                  where, Delete);
}

}  // namespace tabiya
