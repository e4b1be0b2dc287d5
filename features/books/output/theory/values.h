// Values for the sections of templates/theory.md.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "features/books/theory/entering.h"
#include "report/objects.h"
#include "tabiya/v1/books.pb.h"

namespace tabiya::theory {

// `book`: what a book's own values say of the first entries, from Evidence::pages.
absl::StatusOr<Object> FirstEntryValues(std::span<const v1::BookPage> pages);

// `maps`, `rates` and `set_ups`: what the free games show, with no regard to their results.
Object EntryMaps(const std::vector<Game>& games);
Object HandRates(const std::vector<Game>& games);
Object SetUpValues(const std::vector<Game>& games);

// `advice` and `named`: the same games as rules of thumb, and as set-ups with their plans.
Object AdviceValues(const std::vector<Game>& games);
Object NamedSetUps(const std::vector<Game>& games);

// An item of `traps`, and one of `models`.
absl::StatusOr<Object> TrapValues(const v1::TheoryBlock::Trap& trap);
absl::StatusOr<Object> ModelValues(const v1::TheoryBlock::Model& model);

// For the partial `board`.
Object BoardValues(const Position& position, const std::string& caption);

}  // namespace tabiya::theory
