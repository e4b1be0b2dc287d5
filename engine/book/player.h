// Playing from a book.
#pragma once

#include <memory>

#include "engine/book/graph.h"
#include "engine/play/engine.h"

namespace tabiya::book {

// The best step of a whole book, with the request's diversity and without its excluded steps.
// Nothing outside the book, or in a position that has stood before: a book knows no history.
std::optional<SearchResult> Probe(const Graph& book, const Position& position,
                                  const SearchRequest& request);

class BookPlayer : public Engine {
 public:
  BookPlayer(std::shared_ptr<const Graph> book, std::unique_ptr<Engine> otherwise)
      : book_(std::move(book)), otherwise_(std::move(otherwise)) {}

  absl::StatusOr<SearchResult> Search(const Position& position,
                                      const SearchRequest& request) override {
    if (std::optional<SearchResult> result = Probe(*book_, position, request)) return *result;
    return otherwise_->Search(position, request);
  }

 private:
  const std::shared_ptr<const Graph> book_;
  const std::unique_ptr<Engine> otherwise_;
};

}  // namespace tabiya::book
