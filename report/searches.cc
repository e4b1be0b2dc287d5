#include "report/searches.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/notation/san.h"
#include "report/text.h"

namespace tabiya {

std::string BudgetOf(const v1::SearchSettings& settings) {
  std::vector<std::string> limits;
  if (settings.soft_nodes() != 0)
    limits.push_back(Grouped(static_cast<int64_t>(settings.soft_nodes())) + " soft nodes");
  if (settings.nodes() != 0)
    limits.push_back(Grouped(static_cast<int64_t>(settings.nodes())) + " nodes");
  if (settings.depth() != 0) limits.push_back(absl::StrCat("depth ", settings.depth()));
  if (settings.milliseconds() != 0) limits.push_back(Grouped(settings.milliseconds()) + " ms");
  return absl::StrJoin(limits, " or ") +
         (settings.threads() > 1 ? absl::StrCat(" on ", settings.threads(), " threads") : "");
}

std::string BudgetOf(const v1::Player& player) {
  v1::SearchSettings settings;
  settings.set_nodes(player.nodes());
  settings.set_soft_nodes(player.soft_nodes());
  settings.set_depth(player.depth());
  settings.set_threads(player.threads());
  const std::string aids =
      absl::StrCat(player.book().empty() ? "" : " with the book " + player.book().substr(0, 12),
                   player.habit().empty() ? "" : " held to " + player.habit());
  if (!player.has_clock()) return BudgetOf(settings) + aids;
  const v1::Clock& clock = player.clock();
  std::string text = absl::StrCat(clock.milliseconds() / 1e3, " s");
  if (clock.increment_milliseconds() != 0)
    absl::StrAppend(&text, " + ", clock.increment_milliseconds() / 1e3, " s");
  if (clock.delay_milliseconds() != 0)
    absl::StrAppend(&text, " with a delay of ", clock.delay_milliseconds() / 1e3, " s");
  return absl::StrCat(text, player.nodes() != 0 || player.depth() != 0 ? " or " : "",
                      BudgetOf(settings), aids);
}

std::string ScoreText(const v1::Line& line) {
  if (line.has_mate()) return absl::StrCat("#", line.mate());
  return line.cp() == 0 ? "0.00" : absl::StrFormat("%+.2f", line.cp() / 100.0);
}

std::string EvalCommand(const v1::Line& line) {
  return line.has_mate() && line.mate() == 0 ? "" : absl::StrCat("[%eval ", ScoreText(line), "]");
}

std::string EvalCommandAfter(Position position, Step step, v1::Line line) {
  const Color side = position.board().side;
  position.Play(step);
  if (line.mate() * SignOf(side) > 0 && (position.board().side != side || position.Ending()))
    line.set_mate(line.mate() - SignOf(side));
  return EvalCommand(line);
}

std::string ChancesText(const v1::Line& line) {
  if (!line.has_chances()) return "";
  const v1::Chances& chances = line.chances();
  return absl::StrFormat("%.0f/%.0f/%.0f", 100 * chances.white_wins(), 100 * chances.draw(),
                         100 * chances.black_wins());
}

absl::StatusOr<std::string> SanOf(const Position& position, const v1::Line& line, size_t most) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Step> steps, ParseLine(position, line.steps()));
  steps.resize(std::min(steps.size(), most));
  return FormatSanLine(position, steps);
}

std::string Refusal(const v1::InputPosition& input) {
  return Printable(absl::StrCat(input.file(), ":", input.line(), ": ", input.error()));
}

}  // namespace tabiya
