#include "features/books/service/stored.h"

#include <numeric>

#include "base/content_hash.h"
#include "base/status.h"
#include "coordinator/job_files.h"
#include "db/book_files.h"
#include "db/queue.h"
#include "db/runs.h"
#include "engine/book/file.h"
#include "features/books/plan/settings.h"
#include "features/books/service/page.h"
#include "features/books/service/repertoire.h"
#include "features/books/store/nodes.h"
#include "proto/book_files.h"

namespace tabiya {
namespace {

constexpr int64_t kMaxListed = 1000;
constexpr book::NodeId kPage = 4096;

// Whose book a caller means, and its own name.
std::pair<std::string, std::string> OwnerAndName(const Caller& caller, const std::string& word) {
  const size_t mark = word.find(kOwnerMark);
  if (mark == std::string::npos || !caller.IsAdmin()) return {caller.owner, word};
  return {word.substr(0, mark), word.substr(mark + 1)};
}

absl::StatusOr<v1::BookInfo> StoredInfo(db::Connection& connection, const db::Book& book) {
  db::BookNodes nodes(connection, book.id);
  book::Graph graph(book.header, &nodes);
  TABIYA_ASSIGN_OR_RETURN(v1::BookInfo info, InfoOf(book.name, graph));
  info.set_owner(book.owner);
  info.set_published(book.published);
  return info;
}

absl::Status Fill(db::Connection& connection, db::Book book, book::Graph& graph) {
  TABIYA_RETURN_IF_ERROR(graph.PropagateRange(0, graph.header().positions));
  book.header = graph.header();
  for (const book::Source& source : book.header.sources)
    book.nodes = std::max(book.nodes, source.nodes);
  TABIYA_RETURN_IF_ERROR(db::SaveBook(connection, book));
  std::vector<book::NodeId> ids(book.header.positions);
  std::iota(ids.begin(), ids.end(), 0);
  return db::BookNodes(connection, book.id).Write(graph, ids);
}

// The file is kept too, as what a replay starts from.
absl::Status Import(db::Connection& connection, const std::string& owner,
                    const v1::BookChunk& file) {
  const std::string& name = file.book();
  TABIYA_RETURN_IF_ERROR(CheckBookName(name));
  TABIYA_ASSIGN_OR_RETURN(book::Graph graph, book::ParseFile(file.contents()));
  TABIYA_RETURN_IF_ERROR(db::LockBookName(connection, name));
  const absl::Status earlier = db::FindBook(connection, owner, name).status();
  if (earlier.ok())
    return Invalid("there is already a book ", name, "; choose another name, or delete that one");
  if (!absl::IsNotFound(earlier)) return earlier;
  const std::string hash = ContentHash(file.contents());
  TABIYA_RETURN_IF_ERROR(db::KeepBookFile(connection, owner, hash, file.contents()));
  return Fill(connection, {.name = name, .owner = owner, .imported = hash}, graph);
}

absl::StatusOr<db::Book> ReadBook(db::Connection& connection, const std::string& reader,
                                  const std::string& name) {
  TABIYA_RETURN_IF_ERROR(db::TakeSnapshot(connection));
  return db::FindBook(connection, reader, name, /*or_published=*/true);
}

absl::StatusOr<v1::BookPage> ShowBook(db::Connection& connection, const Caller& caller,
                                      const v1::ShowBookRequest& request) {
  const auto [owner, name] = OwnerAndName(caller, request.book());
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, ReadBook(connection, owner, name));
  db::BookNodes nodes(connection, book.id);
  book::Graph graph(book.header, &nodes);
  TABIYA_ASSIGN_OR_RETURN(v1::BookPage page, PageOf(graph, request));
  page.mutable_book()->set_owner(book.owner);
  page.mutable_book()->set_published(book.published);
  return page;
}

absl::StatusOr<v1::Repertoire> GetRepertoire(db::Connection& connection, const Caller& caller,
                                             const v1::RepertoireRequest& request) {
  const auto [owner, name] = OwnerAndName(caller, request.book());
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, ReadBook(connection, owner, name));
  db::BookNodes nodes(connection, book.id);
  book::Graph graph(book.header, &nodes);
  return RepertoireOf(graph, request);
}

absl::StatusOr<v1::ListBooksResponse> ListBooks(db::Connection& connection, const Caller& caller,
                                                const v1::ListBooksRequest& /*request*/) {
  TABIYA_RETURN_IF_ERROR(db::TakeSnapshot(connection));
  TABIYA_ASSIGN_OR_RETURN(const auto books,
                          db::ListBooks(connection, caller.owner, caller.IsAdmin(), kMaxListed));
  v1::ListBooksResponse response;
  for (db::Book book : books) {
    if (book.owner != caller.owner && !book.published)
      book.name = book.owner + kOwnerMark + book.name;
    TABIYA_ASSIGN_OR_RETURN(*response.add_books(), StoredInfo(connection, book));
  }
  return response;
}

absl::StatusOr<v1::BookInfo> DeleteBook(db::Connection& connection, const Caller& caller,
                                        const v1::BookId& id) {
  const auto [owner, name] = OwnerAndName(caller, id.book());
  TABIYA_ASSIGN_OR_RETURN(const db::Book book,
                          TakeOverBook(connection, owner, name, /*to_delete=*/true));
  TABIYA_ASSIGN_OR_RETURN(v1::BookInfo info, StoredInfo(connection, book));
  TABIYA_RETURN_IF_ERROR(db::DeleteBook(connection, book.id));
  return info;
}

absl::StatusOr<v1::BookInfo> PublishBook(db::Connection& connection, const Caller& caller,
                                         const v1::PublishBookRequest& request) {
  const auto [owner, name] = OwnerAndName(caller, request.book());
  TABIYA_RETURN_IF_ERROR(db::LockBookName(connection, name));
  TABIYA_ASSIGN_OR_RETURN(db::Book book, db::FindBook(connection, owner, name));
  const absl::StatusOr<db::Book> rival =
      db::FindBook(connection, "", book.name, /*or_published=*/true);
  if (!request.withdraw() && rival.ok() && rival->id != book.id)
    return absl::FailedPreconditionError(
        absl::StrCat(rival->owner, " has published a book named ", book.name));
  book.published = !request.withdraw();
  TABIYA_RETURN_IF_ERROR(db::SetBookPublished(connection, book.id, book.published));
  return StoredInfo(connection, book);
}

absl::StatusOr<v1::BookId> PutBook(db::Connection& connection, const Caller& caller,
                                   const v1::BookChunk& file) {
  v1::BookId id;
  if (file.book().empty()) {
    id.set_hash(ContentHash(file.contents()));
    if (db::CheckHoldsBookFile(connection, caller.owner, id.hash()).ok()) return id;
    TABIYA_RETURN_IF_ERROR(book::ParseFile(file.contents()).status());
    TABIYA_RETURN_IF_ERROR(db::KeepBookFile(connection, caller.owner, id.hash(), file.contents()));
    return id;
  }
  TABIYA_RETURN_IF_ERROR(Import(connection, caller.owner, file));
  id.set_book(file.book());
  return id;
}

}  // namespace

void AddBooksRpcs(RpcTable& rpcs, const ServiceContext& context) {
  rpcs.AddTransaction(rpc::kShowBook, kUserReads, ShowBook);
  rpcs.AddTransaction(rpc::kGetRepertoire, kUserReadsMuch, GetRepertoire);
  rpcs.AddTransaction(rpc::kListBooks, kUserReads, ListBooks);
  rpcs.AddTransaction(rpc::kDeleteBook, kUserActs, DeleteBook);
  rpcs.AddTransaction(rpc::kPublishBook, kUserActs, PublishBook);
  rpcs.AddWriter(rpc::kGetBook, kUserReadsMuch, [&](ServerCall& call, const v1::BookId& id) {
    // A published run shows the hash of a book that may be private.
    if (id.has_hash()) return Invalid("a user asks for a book by its name");
    return SendBookFile(call, RpcTable::TransactSlowly(context.database, [&](db::Connection& c) {
                          const auto [owner, name] = OwnerAndName(call.caller(), id.book());
                          return FileOfBook(c, owner, name);
                        }));
  });
  rpcs.AddStream(rpc::kPutBook, kUserStoresMuch, [&](ServerCall& call) -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(const v1::BookChunk file,
                            ReadChunks([&](v1::BookChunk* chunk) { return call.Read(*chunk); }));
    return RpcTable::Answer(call,
                            RpcTable::TransactSlowly(context.database, [&](db::Connection& c) {
                              return PutBook(c, call.caller(), file);
                            }));
  });
}

absl::StatusOr<std::string> FileOfBook(db::Connection& connection, const std::string& reader,
                                       const std::string& name) {
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, ReadBook(connection, reader, name));
  if (book.header.positions == 0)
    return absl::FailedPreconditionError("the book " + book.name + " has no positions yet");
  db::BookNodes nodes(connection, book.id);
  book::FileWriter writer(book.header);
  for (book::NodeId first = 0; first < book.header.positions; first += kPage) {
    TABIYA_ASSIGN_OR_RETURN(const auto page, nodes.ReadPage(first, first + kPage));
    for (const book::Node& node : page) writer.Add(node);
  }
  return std::move(writer).Finish();
}

absl::StatusOr<db::Book> TakeOverBook(db::Connection& connection, const std::string& owner,
                                      const std::string& name, bool to_delete) {
  TABIYA_RETURN_IF_ERROR(db::LockBookName(connection, name));
  TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::FindBook(connection, owner, name));
  TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, book.id));
  for (const db::Run& seen : runs) {
    if (!seen.IsUnfinished()) continue;
    TABIYA_ASSIGN_OR_RETURN(const db::Run run, db::LockRun(connection, seen.id));
    if (!run.IsUnfinished()) continue;
    if (!to_delete && run.id != book.run) {
      return absl::FailedPreconditionError(
          absl::StrCat("the book ", name, " is being replayed after a quarantine; wait for run ",
                       runs.back().id));
    }
    if (!to_delete) {
      return absl::FailedPreconditionError(absl::StrCat(
          "run ", run.id, " has not finished growing the book ", name,
          "; finish it with tabiya runs wait ", run.id, ", or end it with tabiya runs cancel ",
          run.id, ", which keeps its positions"));
    }
    TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, run.id));
    TABIYA_RETURN_IF_ERROR(db::SetRunState(connection, run.id, "cancelled"));
  }
  return db::GetBook(connection, book.id);
}

absl::Status ResetBook(db::Connection& connection, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(const db::Book grown, db::GetBook(connection, id));
  TABIYA_RETURN_IF_ERROR(db::EmptyBook(connection, id));
  db::Book book{.id = id, .header = {grown.header.rule_set, grown.header.fen}};
  if (grown.imported.empty()) return db::SaveBook(connection, book);
  TABIYA_ASSIGN_OR_RETURN(const std::string file, db::ReadBookFile(connection, grown.imported));
  TABIYA_ASSIGN_OR_RETURN(book::Graph graph, book::ParseFile(file));
  return Fill(connection, std::move(book), graph);
}

}  // namespace tabiya
