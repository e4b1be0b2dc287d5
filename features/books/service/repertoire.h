// A side's repertoire, as a message. The book may be stored or read from a file.
#pragma once

#include "engine/book/graph.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya {

inline constexpr uint32_t kMaxRepertoire = 20'000;

absl::StatusOr<v1::Repertoire> RepertoireOf(book::Graph& graph,
                                            const v1::RepertoireRequest& request);

}  // namespace tabiya
