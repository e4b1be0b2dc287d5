#include "engine/eval/calibration.h"

#include <algorithm>
#include <map>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr int kCurveSpread = 400;  // That of ExpectationOf.

}  // namespace

int Thousandths(Expectation expectation) {
  return static_cast<int>((expectation * Forecast::kWhole + kCertain / 2) / kCertain);
}

Forecast Forecast::OfResult(int white_points) {
  return {white_points > kDrawPoints ? kWhole : 0, white_points == kDrawPoints ? kWhole : 0,
          white_points < kDrawPoints ? kWhole : 0, white_points * kWhole / kFullPoints};
}

int MaterialOf(const Board& board) {
  int material = 0;
  for (PieceType type : kTypesByRank) {
    material += kPointsOf[type] *
                (Count(board.Men(type)) + board.InHand(kWhite, type) + board.InHand(kBlack, type));
  }
  return std::min(material, kFullMaterial);
}

absl::StatusOr<Calibration> Calibration::Parse(absl::string_view text) {
  std::vector<int> numbers;
  for (absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(word, &numbers.emplace_back()) || numbers.back() < 0)
      return Invalid(Quoted(word), " is not a whole number");
  }
  if (numbers.size() != 6 || numbers[2] == 0 || numbers[3] == 0 ||
      std::max(numbers[4], numbers[5]) > Forecast::kWhole)
    return Invalid(Quoted(text), " is not a calibration");
  return Calibration{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}, numbers[4], numbers[5]};
}

std::string Calibration::Text() const {
  return absl::StrJoin({half_way[0], half_way[1], spread[0], spread[1], highest, margin}, " ");
}

const Calibration& Calibration::Shipped(const RuleSet& rule_set) {
  static const auto kByVariant = [] {
    constexpr std::array kFiles = {
#include "calibration.inc"
    };
    std::map<std::string, Calibration> all;
    for (absl::string_view line : absl::StrSplit(kFiles[0], '\n', absl::SkipEmpty())) {
      const std::pair<std::string, std::string> parts =
          absl::StrSplit(line, absl::MaxSplits(' ', 1));
      if (line[0] != '#') all[parts.first] = Parse(parts.second).value();
    }
    return all;
  }();
  const auto own = kByVariant.find(rule_set.variant().name);
  return own != kByVariant.end() ? own->second : kByVariant.at("chess");
}

Expectation Calibration::ChanceToWin(Score lead, int material) const {
  const auto at = [&](const std::array<int, 2>& ends) {
    return ends[0] * (kFullMaterial - material) + ends[1] * material;
  };
  const int64_t on_curve = int64_t{lead * kFullMaterial - at(half_way)} * kCurveSpread / at(spread);
  return ExpectationOf(static_cast<Score>(on_curve)) * highest / Forecast::kWhole;
}

Forecast Calibration::operator()(Score white_score, int material) const {
  if (IsDecisive(white_score)) return Forecast::OfResult(white_score > 0 ? kFullPoints : 0);
  // Worked out for the leader, so that rounding treats both colours alike.
  const Expectation win = ChanceToWin(std::abs(white_score), material);
  const Expectation loss = ChanceToWin(-std::abs(white_score), material);
  const int wins = Thousandths(win);
  const int losses = std::min(Thousandths(loss), Forecast::kWhole - wins);
  const int draw = Forecast::kWhole - wins - losses;
  const int score = Thousandths((kCertain + (win - loss) * margin / Forecast::kWhole) / 2);
  return white_score >= 0 ? Forecast{wins, draw, losses, score}
                          : Forecast{losses, draw, wins, Forecast::kWhole - score};
}

Forecast ForecastOf(const Position& position, Score white_score) {
  if (const std::optional<Outcome> ending = position.Ending())
    return Forecast::OfResult(ending->white_points);
  return Calibration::Shipped(position.rule_set())(white_score, MaterialOf(position.board()));
}

}  // namespace tabiya
