// The calls on stored books. Each belongs in a transaction of its own.
#pragma once

#include "coordinator/access/caller.h"
#include "features/books/store/books.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

absl::StatusOr<v1::BookPage> ShowBook(db::Connection& connection, const Caller& caller,
                                      const v1::ShowBookRequest& request);
absl::StatusOr<v1::ListBooksResponse> ListBooks(db::Connection& connection, const Caller& caller,
                                                const v1::ListBooksRequest& request);
absl::StatusOr<v1::BookInfo> DeleteBook(db::Connection& connection, const Caller& caller,
                                        const v1::BookId& id);
absl::StatusOr<v1::BookInfo> PublishBook(db::Connection& connection, const Caller& caller,
                                         const v1::PublishBookRequest& request);

// Both take or give a whole file.
absl::StatusOr<v1::BookId> PutBook(db::Connection& connection, const Caller& caller,
                                   const v1::BookChunk& file);
absl::StatusOr<std::string> FileOfBook(db::Connection& connection, const std::string& reader,
                                       const std::string& name);

// These two may share a transaction.

// Locks the book's name, cancels its run if that is unfinished, and reads the book as that left it.
// One that is being replayed is given up only `to_delete`.
absl::StatusOr<db::Book> TakeOverBook(db::Connection& connection, const std::string& owner,
                                      const std::string& name, bool to_delete);
// Makes it what it was before its first run.
absl::Status ResetBook(db::Connection& connection, int64_t id);

}  // namespace tabiya
