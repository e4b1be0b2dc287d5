// The calls on stored books.
#pragma once

#include "coordinator/rpc_table.h"
#include "features/books/store/books.h"

namespace tabiya {

// An admin names a user's book OWNER:NAME.
inline constexpr char kOwnerMark = ':';

namespace rpc {

inline constexpr Rpc<v1::ShowBookRequest, v1::BookPage> kShowBook{"Runs/ShowBook"};
inline constexpr Rpc<v1::RepertoireRequest, v1::Repertoire> kGetRepertoire{"Runs/GetRepertoire"};
inline constexpr Rpc<v1::ListBooksRequest, v1::ListBooksResponse> kListBooks{"Runs/ListBooks"};
inline constexpr Rpc<v1::BookId, v1::BookChunk> kGetBook{"Runs/GetBook"};
inline constexpr Rpc<v1::BookChunk, v1::BookId> kPutBook{"Runs/PutBook"};
inline constexpr Rpc<v1::BookId, v1::BookInfo> kDeleteBook{"Runs/DeleteBook"};
inline constexpr Rpc<v1::PublishBookRequest, v1::BookInfo> kPublishBook{"Runs/PublishBook"};

}  // namespace rpc

inline v1::BookId IdOfBook(const std::string& name) {
  v1::BookId id;
  id.set_book(name);
  return id;
}

void AddBooksRpcs(RpcTable& rpcs, const ServiceContext& context);

// It belongs in a transaction of its own.
absl::StatusOr<std::string> FileOfBook(db::Connection& connection, const std::string& reader,
                                       const std::string& name);

// These two may share a transaction.

// Locks the book's name, and reads the book. If it has an unfinished run, that is cancelled
// `to_delete`, and is otherwise an error.
absl::StatusOr<db::Book> TakeOverBook(db::Connection& connection, const std::string& owner,
                                      const std::string& name, bool to_delete);
// Makes it what it was before its first run.
absl::Status ResetBook(db::Connection& connection, int64_t id);

}  // namespace tabiya
