#include "coordinator/books/shelf.h"

#include <numeric>

#include "coordinator/books/page.h"
#include "db/book_nodes.h"
#include "db/queue.h"
#include "db/runs.h"
#include "engine/book/file.h"
#include "engine/content_hash.h"
#include "engine/status.h"
#include "proto/books.h"

namespace tabiya {
namespace {

constexpr int64_t kMostListed = 1000;
constexpr book::NodeId kPage = 4096;

absl::StatusOr<v1::BookInfo> StoredInfo(db::Connection& connection, const db::Book& book) {
  db::BookNodes nodes(connection, book.id);
  book::Graph graph(book.heading, &nodes);
  return InfoOf(book.name, graph);
}

absl::Status Import(db::Connection& connection, const std::string& name, book::Graph& graph) {
  TABIYA_RETURN_IF_ERROR(db::LockBookName(connection, name));
  const absl::Status earlier = db::FindBook(connection, name).status();
  if (earlier.ok())
    return Invalid("there is already a book ", name, "; choose another name, or delete that one");
  if (!absl::IsNotFound(earlier)) return earlier;
  const book::Heading& heading = graph.heading();
  TABIYA_RETURN_IF_ERROR(graph.Resettle(0, heading.positions));
  db::Book book{.name = name, .heading = heading};
  for (const book::Source& source : heading.sources)
    book.nodes = std::max(book.nodes, source.nodes);
  TABIYA_RETURN_IF_ERROR(db::SaveBook(connection, book));
  std::vector<book::NodeId> ids(heading.positions);
  std::iota(ids.begin(), ids.end(), 0);
  return db::BookNodes(connection, book.id).Write(graph, ids);
}

}  // namespace

absl::StatusOr<v1::BookPage> ShowBook(db::Connection& connection,
                                      const v1::ShowBookRequest& request) {
  TABIYA_RETURN_IF_ERROR(db::TakeSnapshot(connection));
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::FindBook(connection, request.book()));
  db::BookNodes nodes(connection, book.id);
  book::Graph graph(book.heading, &nodes);
  return PageOf(graph, request);
}

absl::StatusOr<v1::ListBooksResponse> ListBooks(db::Connection& connection,
                                                const v1::ListBooksRequest& /*request*/) {
  TABIYA_RETURN_IF_ERROR(db::TakeSnapshot(connection));
  TABIYA_ASSIGN_OR_RETURN(const auto books, db::ListBooks(connection, kMostListed));
  v1::ListBooksResponse response;
  for (const db::Book& book : books) {
    TABIYA_ASSIGN_OR_RETURN(*response.add_books(), StoredInfo(connection, book));
  }
  return response;
}

absl::StatusOr<v1::BookInfo> DeleteBook(db::Connection& connection, const v1::BookId& id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, TakeOverBook(connection, id.book()));
  TABIYA_ASSIGN_OR_RETURN(v1::BookInfo info, StoredInfo(connection, book));
  TABIYA_RETURN_IF_ERROR(db::DeleteBook(connection, book.id));
  return info;
}

absl::StatusOr<v1::BookId> PutBook(db::Connection& connection, const v1::BookChunk& file) {
  v1::BookId id;
  if (file.book().empty()) {
    id.set_hash(ContentHash(file.contents()));
    if (db::CheckBookFile(connection, id.hash()).ok()) return id;
    TABIYA_RETURN_IF_ERROR(book::ParseFile(file.contents()).status());
    TABIYA_RETURN_IF_ERROR(db::KeepBookFile(connection, id.hash(), file.contents()));
    return id;
  }
  TABIYA_RETURN_IF_ERROR(CheckBookName(file.book()));
  TABIYA_ASSIGN_OR_RETURN(book::Graph graph, book::ParseFile(file.contents()));
  TABIYA_RETURN_IF_ERROR(Import(connection, file.book(), graph));
  id.set_book(file.book());
  return id;
}

absl::StatusOr<std::string> GetBook(db::Connection& connection, const v1::BookId& id) {
  if (id.has_hash()) return db::ReadBookFile(connection, id.hash());
  TABIYA_RETURN_IF_ERROR(db::TakeSnapshot(connection));
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::FindBook(connection, id.book()));
  if (book.heading.positions == 0)
    return absl::FailedPreconditionError("the book " + book.name + " has no positions yet");
  db::BookNodes nodes(connection, book.id);
  book::FileWriter writer(book.heading);
  for (book::NodeId first = 0; first < book.heading.positions; first += kPage) {
    TABIYA_ASSIGN_OR_RETURN(const auto page, nodes.ReadPage(first, first + kPage));
    for (const book::Node& node : page) writer.Add(node);
  }
  return std::move(writer).Finish();
}

absl::StatusOr<db::Book> TakeOverBook(db::Connection& connection, const std::string& name) {
  TABIYA_RETURN_IF_ERROR(db::LockBookName(connection, name));
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::FindBook(connection, name));
  if (book.run == 0) return book;
  TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::LockRun(connection, book.run));
  if (run.IsUnfinished()) {
    TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, run.id));
    TABIYA_RETURN_IF_ERROR(db::SetRunState(connection, run.id, "cancelled"));
  }
  TABIYA_RETURN_IF_ERROR(db::DropTasks(connection, book.id));
  return db::FindBook(connection, name);
}

}  // namespace tabiya
