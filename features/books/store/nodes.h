// The positions of one book.
#pragma once

#include "db/connection.h"
#include "engine/book/graph.h"

namespace tabiya::db {

// For one transaction.
class BookNodes : public book::Store {
 public:
  BookNodes(Connection& connection, int64_t book) : connection_(connection), book_(book) {}

  absl::StatusOr<std::vector<book::Node>> Read(const std::vector<book::NodeId>& ids) override;
  absl::StatusOr<std::vector<book::Node>> Find(const std::vector<uint64_t>& keys) override;
  // In order.
  absl::StatusOr<std::vector<book::Node>> ReadPage(book::NodeId first, book::NodeId end);

  absl::Status Write(const book::Graph& graph, std::span<const book::NodeId> ids);

 private:
  absl::StatusOr<std::vector<book::Node>> Select(const std::string& condition,
                                                 const std::vector<Parameter>& values);

  Connection& connection_;
  const int64_t book_;
};

}  // namespace tabiya::db
