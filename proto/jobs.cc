#include "proto/jobs.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/search/search.h"
#include "proto/engine_name.h"

namespace tabiya {
namespace {

// A search with no node limit gets the table of this many nodes.
constexpr uint64_t kTypicalNodes = 8'000'000;

}  // namespace

absl::Status CheckLimit(absl::string_view name, uint64_t value, uint64_t most) {
  if (value <= most) return absl::OkStatus();
  return Invalid(name, " may be at most ", most, ", not ", value);
}

void SetScore(Score white_score, v1::Line& line) {
  line.set_cp(white_score);
  if (const std::optional<int> mate = MateIn(white_score)) line.set_mate(*mate);
  // Rounded alike for both sides.
  const int lead = Thousandths(ExpectationOf(std::abs(white_score)));
  line.set_white_score(static_cast<double>(white_score >= 0 ? lead : kScoreSteps - lead) /
                       kScoreSteps);
}

void SetForecast(const Forecast& forecast, v1::Line& line) {
  constexpr double kWhole = Forecast::kWhole;
  line.set_white_score(forecast.white_score / kWhole);
  line.mutable_chances()->set_white_wins(forecast.white_wins / kWhole);
  line.mutable_chances()->set_draw(forecast.draw / kWhole);
  line.mutable_chances()->set_black_wins(forecast.black_wins / kWhole);
}

Score WhiteScoreOf(const v1::Line& line, const Position& position) {
  if (!line.has_mate()) return line.cp();
  const Color winner = line.mate() > 0 ? kWhite : kBlack;
  return SignOf(winner) *
         ScoreOfWin(std::abs(int64_t{line.mate()}), winner == position.board().side);
}

void Unmirror(Symmetry symmetry, v1::Line& line) {
  line.set_steps(TransformedText(line.steps(), symmetry));
  if (!symmetry.flip) return;
  if (line.has_chances()) {
    const v1::Chances chances = line.chances();
    line.mutable_chances()->set_white_wins(chances.black_wins());
    line.mutable_chances()->set_black_wins(chances.white_wins());
  }
  if (line.has_mate()) line.set_mate(-line.mate());
  if (line.has_cp()) line.set_cp(-line.cp());
  line.set_white_score(std::round(kScoreSteps * (1 - line.white_score())) / kScoreSteps);
}

void Unmirror(Symmetry symmetry, google::protobuf::RepeatedPtrField<v1::Line>& lines) {
  for (v1::Line& line : lines) Unmirror(symmetry, line);
}

bool IsShortLine(const std::string& text, size_t most) {
  return !text.empty() && text.size() <= most && std::ranges::none_of(text, absl::ascii_iscntrl);
}

absl::StatusOr<v1::SearchSettings> Completed(v1::SearchSettings settings) {
  TABIYA_RETURN_IF_ERROR(CompleteNodes(settings));
  if (settings.nodes() == 0 && settings.depth() == 0 && settings.milliseconds() == 0) {
    return Invalid("a search needs a limit: nodes, a depth or a time");
  }
  TABIYA_RETURN_IF_ERROR(CheckLimit("the depth", settings.depth(), kMaxDepth));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the lines", settings.lines(), kMaxLines));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the threads", settings.threads(), kMaxThreads));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the table's KiB", settings.table_kibibytes(), kMaxTableKibibytes));
  settings.set_lines(std::max(settings.lines(), 1U));
  settings.set_threads(std::max(settings.threads(), 1U));
  settings.set_table_kibibytes(
      settings.table_kibibytes() != 0
          ? std::bit_floor(settings.table_kibibytes())
          : TableKibibytesFor(settings.nodes() != 0 ? settings.nodes() : kTypicalNodes));
  return settings;
}

bool IsReproducible(const v1::SearchSettings& settings, const std::string& engine) {
  return settings.milliseconds() == 0 && settings.threads() <= 1 && !IsOutside(engine);
}

absl::StatusOr<std::vector<Step>> ExcludedOf(const v1::SearchJob& job, const Position& position) {
  std::vector<Step> steps;
  for (absl::string_view text : absl::StrSplit(job.excluded(), ' ', absl::SkipEmpty())) {
    TABIYA_ASSIGN_OR_RETURN(steps.emplace_back(), position.Find(text));
  }
  if (!steps.empty() && steps.size() >= position.Steps().size())
    return Invalid("the search has no step left");
  return steps;
}

}  // namespace tabiya
