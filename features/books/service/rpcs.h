// The methods on books.
#pragma once

#include "coordinator/rpc_table.h"

namespace tabiya {

namespace rpc {

inline constexpr Rpc<v1::ShowBookRequest, v1::BookPage> kShowBook{"Runs/ShowBook"};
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

}  // namespace tabiya
