#include "proto/enums.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/status.h"

namespace tabiya {

std::string WordFor(const google::protobuf::EnumDescriptor& type, int value) {
  const google::protobuf::EnumValueDescriptor* known = type.FindValueByNumber(value);
  if (known == nullptr || value == 0) return "";
  return absl::AsciiStrToLower(known->name().substr(type.name().size() + 1));
}

absl::StatusOr<int> ValueNamed(const google::protobuf::EnumDescriptor& type, std::string word) {
  absl::AsciiStrToLower(&word);
  std::ranges::replace(word, '-', '_');
  std::vector<std::string> words;
  for (int i = 1; i < type.value_count(); ++i) {
    const int value = type.value(i)->number();
    if (words.emplace_back(WordFor(type, value)) == word) return value;
  }
  return Invalid("there is no ", absl::AsciiStrToLower(type.name()), " ", Quoted(word),
                 "; there are ", absl::StrJoin(words, ", "));
}

}  // namespace tabiya
