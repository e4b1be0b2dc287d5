#include "features/books/output/annotation.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "report/searches.h"

namespace tabiya {
namespace {

// How far past the book a game may still transpose back into it.
constexpr size_t kStepsToReturn = 8;
constexpr size_t kStepsOfABetterLine = 6;

struct Fault {
  double loss;  // Of the player's expected score, at least.
  int glyph;
  const char* name;
};
constexpr std::array<Fault, 3> kFaults = {
    {{0.2, 4, "A blunder"}, {0.1, 2, "A mistake"}, {0.05, 6, "An inaccuracy"}}};

// White's expected score, on the curve that Lichess fitted to its players' games. An engine's own
// chances are those of strong play, and would make mistakes of steps that cost a person little.
// Where chance acts, the score is an expectation already.
double PracticalScore(const RuleSet& rule_set, const v1::Line& line) {
  constexpr double kLogitsPerCentipawn = 0.00368;
  if (!line.has_cp() || HasChance(rule_set)) return line.white_score();
  return 1 / (1 + std::exp(-kLogitsPerCentipawn * line.cp()));
}

const v1::BookStep* StepIn(const v1::BookPage& page, const std::string& text) {
  for (const v1::BookStep& step : page.steps()) {
    if (FirstStepOf(step.line().steps()) == text || step.image() == text) return &step;
  }
  return nullptr;
}

// What is known around one step. The book's word goes before the search's.
struct Moment {
  const v1::Line* best;
  const v1::Line* played;  // From the position after the step, unless it is the book's.
  bool leaves_book = false;
  bool returns_to_book = false;
  bool best_is_books = false;
  bool played_is_books = false;
};

Moment MomentAt(size_t at, const std::string& text, std::span<const v1::Line> searches,
                std::span<const v1::BookPage> pages) {
  Moment moment{&searches[at], &searches[at + 1]};
  const auto has = [&](size_t index) { return index < pages.size() && pages[index].has_value(); };
  moment.leaves_book = has(at) && !has(at + 1);
  moment.returns_to_book = !has(at) && has(at + 1);
  if (!has(at) || pages[at].steps().empty()) return moment;
  moment.best = &pages[at].steps(0).line();
  moment.best_is_books = true;
  if (const v1::BookStep* step = StepIn(pages[at], text)) {
    moment.played = &step->line();
    moment.played_is_books = true;
  }
  return moment;
}

absl::StatusOr<PgnLine> VariationOf(const Position& position, const v1::Line& line,
                                    const std::string& comment) {
  PgnLine variation;
  TABIYA_ASSIGN_OR_RETURN(variation.steps, ParseLine(position, line.steps()));
  variation.steps.resize(std::min(variation.steps.size(), kStepsOfABetterLine));
  if (variation.steps.empty()) return variation;
  const std::string eval = EvalCommandAfter(position, variation.steps[0], line);
  variation.notes = {{.comment = absl::StrCat(eval, eval.empty() ? "" : " ", comment)}};
  return variation;
}

absl::StatusOr<Remarks> RemarksOn(const Position& position, Step step, const Moment& moment) {
  Remarks remarks{.eval = moment.played_is_books ? EvalCommandAfter(position, step, *moment.played)
                                                 : EvalCommand(*moment.played)};
  if (moment.returns_to_book) remarks.sentences.emplace_back("Transposes into the book.");
  if (moment.leaves_book) remarks.sentences.emplace_back("Leaves the book.");
  TABIYA_ASSIGN_OR_RETURN(
      PgnLine better,
      VariationOf(position, *moment.best, moment.best_is_books ? "The book's choice." : "Better."));
  if (position.ToAct() == Actor::kChance || better.steps.empty() || better.steps[0] == step)
    return remarks;
  const int sign = position.ToAct() == Actor::kWhite ? 1 : -1;
  const auto own = [&](const v1::Line& line) {
    return 0.5 + sign * (PracticalScore(position.rule_set(), line) - 0.5);
  };
  const double loss = own(*moment.best) - own(*moment.played);
  const auto* fault = std::ranges::find_if(kFaults, [&](const Fault& f) { return loss >= f.loss; });
  if (fault != kFaults.end()) {
    remarks.glyph = fault->glyph;
    remarks.sentences.push_back(absl::StrFormat(
        "%s: %s's expected score falls from %.0f%% to %.0f%%.", fault->name,
        NameOf(sign > 0 ? kWhite : kBlack), 100 * own(*moment.best), 100 * own(*moment.played)));
  }
  if (fault != kFaults.end() || moment.leaves_book) remarks.better = std::move(better);
  return remarks;
}

}  // namespace

absl::StatusOr<std::vector<v1::BookPage>> PagesOf(NamedBook& book, const Position& game) {
  std::vector<v1::BookPage> pages;
  Position position = game.Start();
  for (size_t misses = 0; misses <= kStepsToReturn;) {
    TABIYA_ASSIGN_OR_RETURN(pages.emplace_back(), book.Page(position.Fen()));
    misses = pages.back().has_value() ? 0 : misses + 1;
    if (pages.size() > game.history().size()) break;
    position.Play(game.history()[pages.size() - 1]);
  }
  return pages;
}

absl::StatusOr<std::vector<Remarks>> RemarksOn(const Position& game,
                                               std::span<const v1::Line> searches,
                                               std::span<const v1::BookPage> pages) {
  std::vector<Remarks> remarks;
  Position position = game.Start();
  for (const Step step : game.history()) {
    const Moment moment = MomentAt(remarks.size(), position.Text(step), searches, pages);
    TABIYA_ASSIGN_OR_RETURN(remarks.emplace_back(), RemarksOn(position, step, moment));
    position.Play(step);
  }
  return remarks;
}

}  // namespace tabiya
