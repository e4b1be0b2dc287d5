// A variant with a value for each of its options.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/rules/variant.h"

namespace tabiya {

// Every registered variant.
const std::vector<Variant>& Variants();

// Cheap to copy, and safe to share between threads.
class RuleSet {
 public:
  // Reads `name` or `name:option=value,option=value`. The name may be another program's. An error
  // lists what would be right.
  static absl::StatusOr<RuleSet> Parse(absl::string_view text);

  RuleSet();  // Chess.

  // One text for each rule set: options in the variant's order, with the defaults left out.
  const std::string& name() const;
  const Variant& variant() const;

  bool operator==(const RuleSet& other) const { return name() == other.name(); }

  // Defined in rules/visit.h, for code that is a template over the game.
  struct Contents;
  const Contents& contents() const { return *contents_; }

 private:
  explicit RuleSet(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}
  static absl::StatusOr<RuleSet> Build(absl::string_view text);

  std::shared_ptr<const Contents> contents_;
};

}  // namespace tabiya
