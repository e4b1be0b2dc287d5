#include "engine/rules/chess.h"

#include "absl/strings/ascii.h"

namespace tabiya {

std::string Chess960::ArrayFen(int number) {
  // The order of the five pieces that are left once the bishops and the queen stand.
  static constexpr std::array<const char*, 10> kRest = {
      "NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"};
  std::string rank = kRest.at(number / 96);
  rank.insert(number / 16 % 6, "Q");
  const int light_bishop = number % 4 * 2 + 1;
  const int dark_bishop = number / 4 % 4 * 2;
  rank.insert(std::min(light_bishop, dark_bishop), "B");
  rank.insert(std::max(light_bishop, dark_bishop), "B");
  return absl::StrCat(absl::AsciiStrToLower(rank), "/pppppppp/8/8/8/8/PPPPPPPP/", rank,
                      " w KQkq - 0 1");
}

}  // namespace tabiya
