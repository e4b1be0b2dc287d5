#include "features/proposals/plan/race.h"

#include "base/random.h"
#include "base/status.h"
#include "engine/board/distance.h"
#include "features/proposals/plan/preference.h"
#include "features/proposals/rules/proposal.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

// In multiples of a game's nodes a move.

constexpr uint64_t kHeatSearch = 64;
// How far beyond the margin the first search may put a candidate that is to get games.
constexpr double kFirstSearchSlack = 0.1;

struct Heat {
  int64_t entrants;  // For each winner that is wanted.
  uint64_t games;    // With those of the heats before.
};
constexpr std::array<Heat, 3> kHeats = {{{12, 24}, {6, 64}, {3, 200}}};

struct Survivor {
  const v1::InputPosition* position;
  double merit;
};

bool MayBeFair(const v1::JudgedRecord& record) {
  const v1::Judgement::Verdict verdict = record.judgement().verdict();
  return verdict == v1::Judgement::VERDICT_BALANCED || verdict == v1::Judgement::VERDICT_UNDECIDED;
}

std::vector<Survivor> SurvivorsOf(std::span<const v1::ExportResponse> records, double margin) {
  std::vector<Survivor> survivors;
  for (const v1::ExportResponse& record : records) {
    for (const v1::Evaluation& searched : record.evaluations()) {
      const v1::Line& best = searched.result().lines(0);
      if (LeadOf(best) <= margin + kFirstSearchSlack)
        survivors.push_back(
            {&searched.position(), MeritOf(best.white_score(), best.chances().draw())});
    }
    for (const v1::JudgedRecord& judged : record.judged()) {
      if (MayBeFair(judged)) survivors.push_back({&judged.position(), judged.judgement().merit()});
    }
  }
  return survivors;
}

}  // namespace

Race::Race(const v1::Find& find, int64_t candidates) {
  first_of_stage[1] = (candidates + kSearchedAtOnce - 1) / kSearchedAtOnce;
  for (size_t stage = 1; stage <= kFinals; ++stage) {
    const Heat& heat = kHeats.at(std::min(stage, kHeats.size()) - 1);
    first_of_stage.at(stage + 1) =
        first_of_stage.at(stage) + std::min(candidates, heat.entrants * find.count());
  }
}

size_t Race::StageOf(int64_t record) const {
  return std::ranges::upper_bound(first_of_stage, record) - first_of_stage.begin() - 1;
}

// The best of many candidates is partly the luckiest, so the heats have a seed of their own, and
// none of their games counts in the finals.
v1::JudgeSettings SettingsOfStage(const v1::Find& find, size_t stage) {
  v1::JudgeSettings settings = find.judge().settings();
  if (stage == Race::kFinals) return settings;
  settings.set_brief(true);
  settings.set_seed(Combine(settings.seed(), 3));
  settings.set_max_games(std::min(kHeats.at(stage - 1).games, settings.max_games()));
  settings.set_search_nodes(std::min(kHeatSearch * settings.nodes(), settings.search_nodes()));
  return settings;
}

absl::StatusOr<v1::InputBatch> Entrants(const v1::Find& find,
                                        std::span<const v1::ExportResponse> records, size_t most) {
  std::vector<Survivor> survivors = SurvivorsOf(records, find.judge().settings().margin());
  std::ranges::stable_sort(survivors, std::greater(), &Survivor::merit);
  v1::InputBatch entrants;
  std::vector<Board> boards;
  for (const Survivor& survivor : survivors) {
    if (boards.size() == most) break;
    TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(*survivor.position));
    const auto is_alike = [&](const Board& other) {
      return std::cmp_less(DistanceBetween(position.board(), other), find.distance());
    };
    if (std::ranges::any_of(boards, is_alike)) continue;
    *entrants.add_positions() = *survivor.position;
    boards.push_back(position.board());
  }
  return entrants;
}

v1::ExportResponse Winners(const v1::Find& find, std::span<const v1::ExportResponse> finals) {
  std::vector<v1::JudgedRecord> winners;
  for (const v1::ExportResponse& record : finals) {
    std::ranges::copy_if(record.judged(), std::back_inserter(winners), MayBeFair);
  }
  std::ranges::stable_sort(winners, std::greater(), [](const v1::JudgedRecord& winner) {
    return std::pair(winner.judgement().verdict() == v1::Judgement::VERDICT_BALANCED,
                     winner.judgement().merit());
  });
  winners.resize(std::min<size_t>(winners.size(), find.count()));
  v1::ExportResponse all;
  for (v1::JudgedRecord& winner : winners) {
    // One that came from no file is numbered by its rank.
    if (winner.position().file().empty())
      winner.mutable_position()->set_line(all.judged_size() + 1);
    *all.add_judged() = std::move(winner);
  }
  return all;
}

}  // namespace tabiya
