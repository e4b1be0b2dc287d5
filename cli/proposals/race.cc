#include "cli/proposals/race.h"

#include <algorithm>
#include <iostream>

#include "cli/output/text.h"
#include "engine/proposals/proposal.h"
#include "engine/status.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using v1::Judgement;

// In multiples of a game's nodes a move.
constexpr uint64_t kGlance = 16;
constexpr uint64_t kHeatSearch = 64;
// How far beyond the margin a glance may put a candidate that is to get games.
constexpr double kGlanceSlack = 0.1;

struct Heat {
  size_t entrants;  // For each winner that is wanted.
  uint64_t games;   // With those of the heats before.
};
constexpr std::array<Heat, 3> kHeats = {{{12, 24}, {6, 64}, {3, 200}}};

struct Entrant {
  v1::InputPosition position;
  double merit = 0;
};

class Racer {
 public:
  Racer(const Service& service, const Race& race)
      : service_(service), race_(race), settings_(race.confirmation.judge().settings()) {}

  // Leaves out what a short search finds uneven, and ranks the rest by how even and lively they
  // look.
  absl::StatusOr<std::vector<Entrant>> Glance(const std::vector<v1::InputPosition>& candidates) {
    std::cerr << "Searching " << Grouped(std::ssize(candidates)) << " candidates.\n";
    v1::RunSpec spec;
    spec.set_engine(race_.confirmation.engine());
    spec.mutable_evaluate()->set_nodes(kGlance * settings_.nodes());
    TABIYA_ASSIGN_OR_RETURN(const v1::ExportResponse records, Run(spec, candidates));
    std::vector<Entrant> entrants;
    for (const v1::Evaluation& evaluation : records.evaluations()) {
      const v1::Line& best = evaluation.result().lines(0);
      if (std::abs(best.white_score() - 0.5) > settings_.margin() + kGlanceSlack) continue;
      entrants.push_back(
          {evaluation.position(), MeritOf(best.white_score(), best.chances().draw())});
    }
    return entrants;
  }

  // The race has a seed of its own, so that none of its games is among the confirmation's.
  absl::StatusOr<std::vector<Entrant>> RunHeat(const Heat& heat,
                                               const std::vector<Entrant>& field) {
    TABIYA_ASSIGN_OR_RETURN(const auto entrants, BestUnlike(field, heat.entrants * race_.wanted));
    if (entrants.empty()) return field;
    v1::RunSpec spec = race_.confirmation;
    v1::JudgeSettings& settings = *spec.mutable_judge()->mutable_settings();
    settings.set_brief(true);
    settings.set_seed(Combine(settings_.seed(), 3));
    settings.set_max_games(std::min(heat.games, settings_.max_games()));
    settings.set_search_nodes(std::min(kHeatSearch * settings_.nodes(), settings_.search_nodes()));
    std::cerr << "Racing " << Grouped(std::ssize(entrants)) << " over " << settings.max_games()
              << " games.\n";
    TABIYA_ASSIGN_OR_RETURN(const v1::ExportResponse records, Run(spec, entrants));
    std::vector<Entrant> survivors;
    for (const v1::JudgedRecord& record : records.judged()) {
      const Judgement::Verdict verdict = record.judgement().verdict();
      if (verdict == Judgement::VERDICT_BALANCED || verdict == Judgement::VERDICT_UNDECIDED)
        survivors.push_back({record.position(), record.judgement().merit()});
    }
    return survivors;
  }

  // Takes the finalists in the race's order, and only as many at a time as are still wanted.
  absl::StatusOr<std::vector<v1::JudgedRecord>> Confirm(const std::vector<Entrant>& field) {
    TABIYA_ASSIGN_OR_RETURN(const auto finalists, BestUnlike(field, field.size()));
    std::vector<v1::JudgedRecord> balanced;
    std::vector<v1::JudgedRecord> undecided;
    for (auto next = finalists.begin();
         next != finalists.end() && balanced.size() < race_.wanted;) {
      const auto count = std::min<ptrdiff_t>(
          finalists.end() - next, static_cast<ptrdiff_t>(race_.wanted - balanced.size()));
      std::cerr << "Confirming " << Grouped(count)
                << " on fresh games. A fair one takes some 900, and the count moves only when one "
                   "is done.\n";
      TABIYA_ASSIGN_OR_RETURN(const v1::ExportResponse records,
                              Run(race_.confirmation, {next, next + count}));
      next += count;
      for (const v1::JudgedRecord& record : records.judged()) {
        if (record.judgement().verdict() == Judgement::VERDICT_BALANCED) balanced.push_back(record);
        if (record.judgement().verdict() == Judgement::VERDICT_UNDECIDED)
          undecided.push_back(record);
      }
    }
    for (std::vector<v1::JudgedRecord>* group : {&balanced, &undecided})
      std::ranges::stable_sort(*group, std::greater(), [](const v1::JudgedRecord& record) {
        return record.judgement().merit();
      });
    undecided.resize(std::min(undecided.size(), race_.wanted - balanced.size()));
    balanced.insert(balanced.end(), undecided.begin(), undecided.end());
    return balanced;
  }

 private:
  absl::StatusOr<v1::ExportResponse> Run(const v1::RunSpec& spec,
                                         const std::vector<v1::InputPosition>& positions) {
    TABIYA_ASSIGN_OR_RETURN(const std::optional<v1::Run> run,
                            RunToEnd(service_, race_.work, spec, positions));
    if (!run) return absl::CancelledError("the race was interrupted");
    v1::ExportResponse all;
    TABIYA_RETURN_IF_ERROR(
        Client(service_.link()).Export(run->run(), [&](const v1::ExportResponse& records) {
          all.MergeFrom(records);
          return true;
        }));
    return all;
  }

  absl::StatusOr<std::vector<v1::InputPosition>> BestUnlike(std::vector<Entrant> field,
                                                            size_t most) const {
    std::ranges::stable_sort(field, std::greater(), &Entrant::merit);
    std::vector<v1::InputPosition> kept;
    std::vector<Board> boards;
    for (const Entrant& entrant : field) {
      if (kept.size() == most) break;
      TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(entrant.position));
      if (std::ranges::any_of(boards, [&](const Board& other) {
            return DistanceBetween(position.board(), other) < race_.least_distance;
          }))
        continue;
      kept.push_back(entrant.position);
      boards.push_back(position.board());
    }
    return kept;
  }

  const Service& service_;
  const Race& race_;
  const v1::JudgeSettings& settings_;
};

}  // namespace

absl::StatusOr<std::vector<v1::JudgedRecord>> RunRace(
    const Service& service, const Race& race, const std::vector<v1::InputPosition>& candidates) {
  Racer racer(service, race);
  TABIYA_ASSIGN_OR_RETURN(std::vector<Entrant> field, racer.Glance(candidates));
  for (const Heat& heat : kHeats) {
    TABIYA_ASSIGN_OR_RETURN(field, racer.RunHeat(heat, field));
  }
  return racer.Confirm(field);
}

}  // namespace tabiya
