#include "tests/support/positions.h"

#include <array>

namespace tabiya {

// Each digit of the number, in base 5, places the two pawns of one file.
std::string NumberedFen(int number) {
  constexpr std::array kFiles = {"p....P", "p...P.", "p..P..", ".p...P", "..p..P"};
  std::array<std::string, 6> ranks;
  for (int file = 0; file < 8; ++file, number /= 5) {
    for (size_t i = 0; i < ranks.size(); ++i) {
      std::string& rank = ranks[i];
      if (const char man = kFiles[number % 5][i]; man != '.') {
        rank += man;
      } else if (!rank.empty() && rank.back() < '8') {
        ++rank.back();
      } else {
        rank += '1';
      }
    }
  }
  std::string fen = "rnbqkbnr/";
  for (const std::string& rank : ranks) fen += rank + "/";
  return fen + "RNBQKBNR w KQkq - 0 1";
}

std::string NumberedFens(int count) {
  std::string text;
  for (int number = 0; number < count; ++number) text += NumberedFen(number) + "\n";
  return text;
}

}  // namespace tabiya
