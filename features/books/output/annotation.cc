#include "features/books/output/annotation.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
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

// White's expected score. In chess it is on the curve that Lichess fitted to its players' games:
// the calibration is to strong engines, and would make mistakes of moves that cost a person little.
double PracticalScore(const RuleSet& rule_set, const v1::Line& line) {
  constexpr double kLogitsPerCentipawn = 0.00368;
  const std::string& variant = rule_set.variant().name;
  if (!line.has_cp() || (variant != "chess" && variant != "chess960")) return line.white_score();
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
  const v1::Line* played;
  bool leaves_book = false;
  bool returns_to_book = false;
  bool best_is_books = false;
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
  if (const v1::BookStep* step = StepIn(pages[at], text)) moment.played = &step->line();
  return moment;
}

absl::StatusOr<PgnLine> VariationOf(const Position& position, const v1::Line& line,
                                    const std::string& comment) {
  PgnLine variation;
  TABIYA_ASSIGN_OR_RETURN(variation.steps, ParseLine(position, line.steps()));
  variation.steps.resize(std::min(variation.steps.size(), kStepsOfABetterLine));
  variation.notes = {{.comment = absl::StrCat("[%eval ", ScoreText(line), "] ", comment)}};
  return variation;
}

absl::StatusOr<PgnLine::Note> NoteOn(const Position& position, Step step, const Moment& moment,
                                     const std::string& own_comment) {
  PgnLine::Note note;
  std::vector<std::string> words;
  if (!own_comment.empty()) words.push_back(own_comment);
  // Some readers take the first of two.
  if (own_comment.find("[%eval") == std::string::npos && !position.Ending())
    words.push_back(absl::StrCat("[%eval ", ScoreText(*moment.played), "]"));
  if (moment.returns_to_book) words.emplace_back("Transposes into the book.");
  if (moment.leaves_book) words.emplace_back("Leaves the book.");
  TABIYA_ASSIGN_OR_RETURN(
      PgnLine better,
      VariationOf(position, *moment.best, moment.best_is_books ? "The book's choice." : "Better."));
  if (position.ToAct() != Actor::kChance && !better.steps.empty() && better.steps[0] != step) {
    const int sign = position.ToAct() == Actor::kWhite ? 1 : -1;
    const auto own = [&](const v1::Line& line) {
      return 0.5 + sign * (PracticalScore(position.rule_set(), line) - 0.5);
    };
    const double loss = own(*moment.best) - own(*moment.played);
    const auto* fault =
        std::ranges::find_if(kFaults, [&](const Fault& f) { return loss >= f.loss; });
    if (fault != kFaults.end()) {
      note.glyph = fault->glyph;
      words.push_back(absl::StrFormat("%s: %s's expected score falls from %.0f%% to %.0f%%.",
                                      fault->name, NameOf(sign > 0 ? kWhite : kBlack),
                                      100 * own(*moment.best), 100 * own(*moment.played)));
    }
    if (fault != kFaults.end() || moment.leaves_book) note.variations.push_back(std::move(better));
  }
  note.comment = absl::StrJoin(words, " ");
  return note;
}

PgnRecord WithTagsOf(const Position& game, const PgnGame& written) {
  static constexpr std::array kRoster = {"Event", "Site", "Date", "Round", "White", "Black"};
  PgnRecord record;
  if (const std::optional<int> points = written.WhitePoints()) {
    record.result = PgnResult(*points);
  } else if (const std::optional<Outcome> ending = game.Ending()) {
    record.result = PgnResult(ending->white_points);
  }
  for (std::string name : written.tag_names) {
    const std::string folded = absl::AsciiStrToLower(name);
    if (folded == "result" || folded == "variant" || folded == "fen" || folded == "setup" ||
        folded == "annotator")
      continue;
    for (const char* usual : kRoster) name = absl::AsciiStrToLower(usual) == folded ? usual : name;
    record.tags.emplace_back(name, written.Tag(folded));
  }
  return record;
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

absl::StatusOr<PgnRecord> Annotated(const Position& game, const PgnGame& written,
                                    std::span<const v1::Line> searches,
                                    std::span<const v1::BookPage> pages) {
  PgnRecord record = WithTagsOf(game, written);
  PgnLine& line = record.line;
  line.steps = game.history();
  if (line.steps.empty())
    line.opening_comment = absl::StrCat("[%eval ", ScoreText(searches[0]), "]");
  Position position = game.Start();
  for (size_t at = 0; at < line.steps.size(); ++at) {
    const Step step = line.steps[at];
    TABIYA_ASSIGN_OR_RETURN(
        line.notes.emplace_back(),
        NoteOn(position, step, MomentAt(at, position.Text(step), searches, pages),
               at < written.steps.size() ? written.steps[at].comment : ""));
    position.Play(step);
  }
  return record;
}

}  // namespace tabiya
