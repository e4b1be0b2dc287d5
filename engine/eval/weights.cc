#include "engine/eval/weights.h"

#include <cstdlib>
#include <map>
#include <span>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/random.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr int kMaxWeight = 5000;  // Keeps the sum over a full board far inside 32 bits.

using Terms = std::map<std::string, std::vector<Tapered>>;

absl::StatusOr<Terms> ParseTerms(absl::string_view text) {
  Terms terms;
  std::vector<Tapered>* values = nullptr;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    line = line.substr(0, line.find('#'));
    for (absl::string_view word :
         absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty())) {
      if (absl::ascii_isalpha(word[0])) {
        values = &terms[std::string(word)];
        continue;
      }
      const std::pair<absl::string_view, absl::string_view> pair =
          absl::StrSplit(word, absl::MaxSplits(',', 1));
      int middle = 0;
      int end = 0;
      if (values == nullptr || !absl::SimpleAtoi(pair.first, &middle) ||
          !absl::SimpleAtoi(pair.second, &end) || std::min(middle, end) < -kMaxWeight ||
          std::max(middle, end) > kMaxWeight) {
        return Invalid("line ", number, ": ", Quoted(word), " is not a term's middle,end within ",
                       kMaxWeight);
      }
      values->emplace_back(middle, end);
    }
  }
  return terms;
}

void Derive(Weights& weights) {
  for (Color color : kColors) {
    for (PieceType type : kTypesByRank) {
      for (Square square : SquaresOf(kEverySquare)) {
        weights.placed[color][type][square] =
            (type == kKing ? Tapered() : weights.material[type]) + weights.OnFile(type, square) +
            weights.rank[type][RelativeRank(color, RankOf(square))];
      }
    }
  }
  Weights::ForEachTerm(weights, [&](const std::string&, std::span<const Tapered> values) {
    for (Tapered value : values) {
      weights.hash = Combine(Combine(weights.hash, value.middle()), value.end());
    }
  });
}

}  // namespace

absl::StatusOr<Weights> Weights::Parse(absl::string_view text) {
  TABIYA_ASSIGN_OR_RETURN(Terms terms, ParseTerms(text));
  Weights weights;
  absl::Status status;
  ForEachTerm(weights, [&](const std::string& name, std::span<Tapered> values) {
    const std::vector<Tapered>& given = terms[name];
    if (given.size() == values.size()) {
      std::ranges::copy(given, values.begin());
    } else {
      status.Update(Invalid(name, " needs ", values.size(), " values, not ", given.size()));
    }
    terms.erase(name);
  });
  TABIYA_RETURN_IF_ERROR(status);
  if (!terms.empty()) return Invalid("there is no term ", Quoted(terms.begin()->first));
  Derive(weights);
  return weights;
}

const Weights& Weights::Shipped() {
  static constexpr std::array kFiles = {
#include "classical_weights.inc"
  };
  static const Weights kShipped = Parse(kFiles[0]).value();
  return kShipped;
}

}  // namespace tabiya
