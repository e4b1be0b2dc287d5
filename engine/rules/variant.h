// How a variant describes itself and receives its options.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace tabiya {

struct VariantOption {
  std::string name;
  // The default comes first. For a list option, the default is the only entry.
  std::vector<std::string> values;
  std::string help;
  bool is_list = false;  // Items joined by '/', which the variant checks itself.
};

struct Variant {
  std::string name;
  std::string title;
  std::string inventors;
  std::string summary;
  std::vector<VariantOption> options;
};

// A value for every option of the variant.
using Options = std::map<std::string, std::string>;

// Whole numbers joined by '/', in an option or a FEN field called `name`. `count` is 0 for any.
absl::StatusOr<std::vector<int>> ParseNumbers(const std::string& name, const std::string& text,
                                              size_t count, int least, int most);

}  // namespace tabiya
