#include "features/books/service/rpcs.h"

#include "coordinator/job_files.h"
#include "features/books/service/stored.h"
#include "proto/book_files.h"

namespace tabiya {

void AddBooksRpcs(RpcTable& rpcs, const ServiceContext& context) {
  rpcs.AddTransaction(rpc::kShowBook, kUserReads, ShowBook);
  rpcs.AddTransaction(rpc::kListBooks, kUserReads, ListBooks);
  rpcs.AddTransaction(rpc::kDeleteBook, kUserActs, DeleteBook);
  rpcs.AddTransaction(rpc::kPublishBook, kUserActs, PublishBook);
  rpcs.AddWriter(rpc::kGetBook, kUserReadsMuch, [&](ServerCall& call, const v1::BookId& id) {
    // A published run shows the hash of a book that may be private.
    if (id.has_hash()) return Invalid("a user asks for a book by its name");
    return SendBookFile(call, RpcTable::TransactSlowly(context.database, [&](db::Connection& c) {
                          return FileOfBook(c, call.caller().owner, id.book());
                        }));
  });
  rpcs.AddStream(rpc::kPutBook, kUserActsMuch, [&](ServerCall& call) -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(const v1::BookChunk file,
                            ReadChunks([&](v1::BookChunk* chunk) { return call.Read(*chunk); }));
    return RpcTable::Answer(call,
                            RpcTable::TransactSlowly(context.database, [&](db::Connection& c) {
                              return PutBook(c, call.caller(), file);
                            }));
  });
}

}  // namespace tabiya
