#include "engine/rules/variant.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya {

absl::StatusOr<std::vector<int>> ParseNumbers(const std::string& name, const std::string& text,
                                              size_t count, int least, int most) {
  std::vector<int> numbers;
  bool valid = true;
  for (absl::string_view item : absl::StrSplit(text, '/')) {
    int& number = numbers.emplace_back();
    valid = valid && absl::SimpleAtoi(item, &number) && item == absl::StrCat(number) &&
            number >= least && number <= most;
  }
  if (valid && (count == 0 || numbers.size() == count)) return numbers;
  return Invalid(name, " is ", count == 0 ? "" : absl::StrCat(count, " "), "numbers from ", least,
                 " to ", most, " joined by '/', not ", Quoted(text));
}

}  // namespace tabiya
