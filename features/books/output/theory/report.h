// Entering theory as a report, from templates/theory.md. Every sentence that states a result is
// made from the figures.
#pragma once

#include "features/books/theory/evidence.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

// The evidence has some free games. `command` repeats it, and `format` is markdown or html.
absl::StatusOr<std::string> TheoryReport(const v1::RunSpec& spec, const Evidence& evidence,
                                         const std::string& command, const std::string& format);

}  // namespace tabiya::theory
