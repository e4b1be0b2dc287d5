// The calls on stored books. Each belongs in a transaction of its own.
#pragma once

#include "db/books.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

absl::StatusOr<v1::BookPage> ShowBook(db::Connection& connection,
                                      const v1::ShowBookRequest& request);
absl::StatusOr<v1::ListBooksResponse> ListBooks(db::Connection& connection,
                                                const v1::ListBooksRequest& request);
absl::StatusOr<v1::BookInfo> DeleteBook(db::Connection& connection, const v1::BookId& id);

// Both take or give a whole file.
absl::StatusOr<v1::BookId> PutBook(db::Connection& connection, const v1::BookChunk& file);
absl::StatusOr<std::string> GetBook(db::Connection& connection, const v1::BookId& id);

// Locks the book's name, cancels its run if that is unfinished, and reads the book as that left it.
// May share a transaction.
absl::StatusOr<db::Book> TakeOverBook(db::Connection& connection, const std::string& name);

}  // namespace tabiya
