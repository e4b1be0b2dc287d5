// What a book's own values say of the first entries.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "report/objects.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

// The template's `book`, from Evidence::pages.
absl::StatusOr<Object> FirstEntryValues(std::span<const v1::BookPage> pages);

}  // namespace tabiya::theory
