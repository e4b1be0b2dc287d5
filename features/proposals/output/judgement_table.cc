// Judged proposals for a player to read: a ranking, the best in full, and how to settle the rest.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "features/proposals/output/judgements.h"
#include "features/proposals/plan/settings.h"
#include "proto/enums.h"
#include "report/estimates.h"
#include "report/searches.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

using v1::Judgement;

constexpr size_t kWidestId = 32;
constexpr size_t kStepsShown = 10;
// Enough to call most level positions balanced.
constexpr int64_t kSettlingGames = 2000;

std::string VerdictText(Judgement::Verdict verdict) {
  return absl::StrReplaceAll(WordFor(verdict), {{"_white", " White"}, {"_black", " Black"}});
}

std::string ColourText(v1::Colour colour) {
  if (colour == v1::COLOUR_UNSPECIFIED) return "either";
  return colour == v1::COLOUR_WHITE ? "White" : "Black";
}

std::string TimeText(double nodes) {
  const absl::Duration time = absl::Seconds(nodes / kNominalSpeed);
  return absl::FormatDuration(
             absl::Ceil(time, time < absl::Minutes(2) ? absl::Seconds(1) : absl::Minutes(1))) +
         " of one core";
}

std::string NameOfJudged(const Judged& judged) {
  return judged.input.id().empty() ? judged.judgement.fen() : judged.input.id();
}

std::vector<std::string> RowOf(const Judged& judged) {
  std::vector<std::string> row = {
      absl::StrCat(judged.stored.proposal() != 0 ? judged.stored.proposal() : judged.input.line()),
      judged.input.id().empty() ? judged.judgement.fen() : Clipped(judged.input.id(), kWidestId)};
  if (!judged.input.error().empty()) {
    row.push_back("refused: " + judged.input.error());
    return row;
  }
  const Judgement& judgement = judged.judgement;
  const auto percent = [](bool known, double share) {
    return known ? absl::StrFormat("%.0f%%", std::round(100 * share)) : "";
  };
  const bool played = judgement.has_games_score();
  const v1::Estimate& score = judgement.games_score();
  const v1::Estimate& preparation = judgement.preparation().value();
  row.insert(
      row.end(),
      {VerdictText(judgement.verdict()) + (judged.judgement.disputed() ? "?" : ""),
       percent(true, judgement.white_score()),
       played ? absl::StrFormat("%.0f-%.0f", 100 * score.low(), 100 * score.high()) : "",
       score.samples() > 0 ? Grouped(score.samples()) : WordFor(judgement.evidence()),
       percent(played, judgement.draw_rate().value()),
       percent(judgement.has_sharpness(), judgement.sharpness().value()),
       judgement.has_preparation()
           ? absl::StrFormat("%+.0f (%+.0f to %+.0f)", 100 * preparation.value(),
                             100 * preparation.low(), 100 * preparation.high())
           : "",
       ColourText(judgement.choose()) + (judgement.flips_at_nodes() != 0 ? ", a gamble" : "")});
  return row;
}

std::string EvidenceText(const Judgement& judgement) {
  if (judgement.evidence() == Judgement::EVIDENCE_RULES) return "; the game is already drawn";
  if (judgement.evidence() == Judgement::EVIDENCE_SEARCH)
    return absl::StrFormat(", by search alone; White should score %.0f%%",
                           100 * judgement.white_score());
  return absl::StrCat("; White scored ", PercentText(judgement.games_score()), " in ",
                      Grouped(judgement.games_score().samples()), " games, ",
                      Grouped(judgement.distinct_games()), " distinct");
}

std::string AdviceOf(const Judgement& judgement) {
  std::string advice = ColourText(judgement.choose());
  if (judgement.evidence() != Judgement::EVIDENCE_GAMES) return advice;
  if (judgement.verdict() == Judgement::VERDICT_BALANCED) advice += ", though either will do";
  if (judgement.verdict() == Judgement::VERDICT_UNDECIDED) advice += ", as a best guess";
  if ((judgement.white_score() >= 0.5) != (judgement.choose() == v1::COLOUR_WHITE))
    advice += "; the deep search outweighs these games";
  return advice;
}

void PrintDetails(const Judged& judged) {
  const Judgement& judgement = judged.judgement;
  const auto row = [](const std::string& label, const std::string& text) {
    std::cout << absl::StrFormat("  %-13s%s\n", label, text);
  };
  std::cout << '\n' << Printable(NameOfJudged(judged)) << '\n';
  if (!judged.input.id().empty()) row("FEN", judgement.fen());
  if (!judged.stored.tags().empty())
    row("Tags", Printable(absl::StrJoin(judged.stored.tags(), ", ")));
  row("Verdict", VerdictText(judgement.verdict()) + EvidenceText(judgement));
  if (judgement.verdict() == Judgement::VERDICT_UNDECIDED) {
    row("Leaning",
        VerdictText(judgement.leaning()) +
            (judgement.games_to_settle() == 0
                 ? "; too near the margin to settle"
                 : absl::StrCat("; about ", Grouped(judgement.games_to_settle()),
                                " more games may settle it, in ",
                                TimeText(static_cast<double>(judgement.nodes_to_settle())))));
  }
  if (judged.judgement.disputed())
    row("Disputed",
        absl::StrFormat("the deep search expects %.0f%%", 100 * judgement.lines(0).white_score()));
  if (judgement.has_draw_rate()) row("Draws", PercentText(judgement.draw_rate()));
  if (judgement.has_sharpness())
    row("Sharpness", "only one move holds in " + PercentText(judgement.sharpness()) + " of turns");
  if (judgement.has_preparation()) {
    row("Preparation",
        absl::StrCat("the proposer scores ", PercentText(judgement.preparation().here()), " in ",
                     Grouped(judgement.preparation().here().samples()),
                     " games; from the standard array ",
                     PercentText(judgement.preparation().standard())));
  }
  if (judgement.flips_at_nodes() != 0) {
    row("Gamble",
        absl::StrCat("a look takes ", ColourText(judgement.look_prefers()), ", and searches from ",
                     Grouped(static_cast<int64_t>(judgement.flips_at_nodes())),
                     " nodes on do not"));
  }
  row("Take", AdviceOf(judgement));
  Color side = judged.proposal.board().side;
  for (const auto* lines : {&judgement.lines(), &judgement.replies()}) {
    std::string label = absl::StrCat("For ", NameOf(std::exchange(side, ~side)));
    for (const v1::Line& line : *lines)
      row(std::exchange(label, ""),
          absl::StrFormat("%5s  %s", ScoreText(line), judged.SanOf(line, kStepsShown)));
  }
}

class JudgementRows : public JudgementPrinter {
 public:
  explicit JudgementRows(JudgementTable options) : options_(std::move(options)) {}

  void Add(Judged judged) override { all_.push_back(std::move(judged)); }

  void Finish() override {
    if (all_.empty()) return;
    if (options_.ranked) {
      std::ranges::stable_sort(all_, std::greater(), [](const Judged& judged) {
        return std::pair(judged.input.error().empty(), judged.judgement.merit());
      });
    }
    TextTable table({{all_[0].stored.proposal() != 0 ? "no." : "line", true},
                     {"position"},
                     {"verdict"},
                     {"White", true},
                     {"interval", true},
                     {"games", true},
                     {"draws", true},
                     {"sharp", true},
                     {"prepared", true},
                     {"take"}});
    std::set<std::string> evidence;
    for (const Judged& judged : all_) {
      table.Add(RowOf(judged));
      if (judged.input.error().empty()) evidence.insert(judged.Evidence());
    }
    table.Flush();
    if (std::ranges::any_of(all_, [](const Judged& judged) { return judged.judgement.disputed(); }))
      std::cout
          << "? The deep search disagrees with the games; judge these again with more --nodes.\n";
    for (size_t i = 0; i < std::min(options_.details, all_.size()); ++i) {
      if (all_[i].input.error().empty()) PrintDetails(all_[i]);
    }
    if (evidence.empty()) return;
    std::cout << '\n'
              << (options_.ranked ? "The fairest and liveliest come first. " : "")
              << "Intervals are 95%, and lines are valued for White. By "
              << absl::StrJoin(evidence, "; and ") << ".\n";
    if (!options_.command.empty()) SuggestMore();
  }

 private:
  void SuggestMore() const {
    int64_t undecided = 0;
    int64_t most = kSettlingGames;
    double nodes = 0;
    for (const Judged& judged : all_) {
      const Judgement& judgement = judged.judgement;
      if (judgement.verdict() != Judgement::VERDICT_UNDECIDED) continue;
      ++undecided;
      const int64_t played = judgement.games_score().samples();
      most = std::min(std::max(most, 4 * played), static_cast<int64_t>(kMaxJudgedGames));
      if (const int64_t needed = judgement.games_to_settle(); needed > 0)
        nodes += static_cast<double>(judgement.nodes_to_settle()) *
                 static_cast<double>(std::min(needed, most - played)) / static_cast<double>(needed);
    }
    if (undecided == 0) return;
    std::cout
        << Grouped(undecided)
        << " undecided. This keeps the games so far and settles all but the nearest to the margin"
        << (nodes > 0 ? ", in " + TimeText(nodes) + " or more" : "") << ":\n  "
        << Printable(options_.command) << " --max-games " << most << '\n';
  }

  JudgementTable options_;
  std::vector<Judged> all_;
};

}  // namespace

std::unique_ptr<JudgementPrinter> MakeJudgementTable(JudgementTable table) {
  return std::make_unique<JudgementRows>(std::move(table));
}

}  // namespace tabiya
