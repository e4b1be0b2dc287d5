#include "features/studies/plan/blocks.h"

#include <algorithm>

#include "base/status.h"
#include "features/proposals/plan/settings.h"
#include "features/studies/measures/facts.h"
#include "features/studies/plan/losses.h"
#include "features/studies/plan/settings.h"

namespace tabiya::study {
namespace {

absl::StatusOr<Arbiter> ArbiterOf(const v1::Study::Proposals& proposals, uint64_t seed,
                                  Inquiry& inquiry, int64_t first_record) {
  v1::ProposalMatches spec;
  spec.set_matches(proposals.matches());
  spec.set_seed(seed);
  spec.mutable_first()->set_strategy(proposals.first());
  spec.mutable_second()->set_strategy(proposals.second());
  spec.mutable_first()->set_nodes(proposals.nodes());
  spec.mutable_second()->set_nodes(proposals.nodes());
  TABIYA_ASSIGN_OR_RETURN(spec, Completed(spec));
  std::vector<Position> candidates;
  for (const std::string& fen : proposals.positions())
    candidates.push_back(Position::FromFen(RuleSet(), fen).value());
  return Arbiter(spec, std::move(candidates), std::vector<std::string>(proposals.positions_size()),
                 inquiry, first_record);
}

v1::StudyGame GameAt(const GameSeries& games, size_t place, const v1::GameResult& result) {
  v1::StudyGame game;
  game.set_fen(games.fens[place]);
  game.set_seed(games.seeds[place]);
  game.set_swapped(games.paired && place % 2 != 0);
  game.set_opening(games.settings.opening().steps());
  game.set_strong(IsMainLine(games.settings.opening(), game.seed()));
  *game.mutable_result() = result;
  return game;
}

Eventual<double> LuckOf(const std::vector<Roll>& rolls, uint64_t nodes, Inquiry& inquiry) {
  std::vector<Position> outcomes;
  for (const Roll& roll : rolls)
    outcomes.insert(outcomes.end(), roll.outcomes.begin(), roll.outcomes.end());
  TABIYA_ASSIGN_OR_AWAIT(const auto results, inquiry.Search(outcomes, nodes));
  std::vector<double> forecasts;
  for (const v1::SearchResult& result : results) forecasts.push_back(result.lines(0).white_score());
  double luck = 0;
  std::span<const double> rest = forecasts;
  for (const Roll& roll : rolls) {
    luck += roll.Luck(rest);
    rest = rest.subspan(roll.outcomes.size());
  }
  return luck;
}

}  // namespace

int64_t GamesAfterPilot(const ResultCounts& pilot, double width) {
  // From an interval's width, so that a pilot of nothing but draws still shows some spread. The
  // allowance is for a pilot that shows too little.
  constexpr double kAllowance = 1.1;
  const ScoreEstimate estimate = EstimateScore(pilot);
  const double growth = std::pow((estimate.high - estimate.low) / width, 2);
  const auto games = static_cast<int64_t>(std::ceil(kAllowance * growth * kPilotGames));
  return std::min(std::max(games, kPilotGames), GamesForWidth(width));
}

Eventual<int64_t> Blocks::GamesNeeded(const Series& series) {
  TABIYA_ASSIGN_OR_AWAIT(const auto games,
                         Outline(GamesOf(series, study_.seed(), 0, kPilotGames), inquiry_));
  ResultCounts pilot{};
  for (const db::GameOutline& game : games) ++pilot.at(game.white_points);
  return GamesAfterPilot(pilot, series.width);
}

absl::StatusOr<v1::StudyBlock> Blocks::SoFar(int64_t ordinal) {
  const Series& series = SeriesAt(plan_, ordinal);
  v1::StudyBlock block = series.heading;
  if (!series.HasKnownStarts()) return block;
  const int64_t first = series.FirstGameOf(ordinal);
  std::map<size_t, v1::StudyGame> by_place;
  for (const auto& [games, places] :
       GamesOf(series, study_.seed(), first, series.EndGameOf(ordinal))) {
    TABIYA_ASSIGN_OR_RETURN(const auto results, inquiry_.PlayedSoFar(games));
    for (const auto& [i, result] : results) {
      if (!games.paired || results.contains(i ^ 1)) by_place[places[i]] = GameAt(games, i, result);
    }
  }
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(block.rule_set()));
  for (auto& [place, game] : by_place) {
    game.set_number(first + static_cast<int64_t>(place) + 1);
    TABIYA_RETURN_IF_ERROR(NoteFacts(block, inquiry_.CalibrationFor(rule_set), game, nullptr));
    *block.add_games() = std::move(game);
  }
  return block;
}

Eventual<v1::StudyBlock> Blocks::Play(int64_t ordinal) {
  const Series& series = SeriesAt(plan_, ordinal);
  const int64_t first = series.FirstGameOf(ordinal);
  int64_t end = series.EndGameOf(ordinal);
  if (series.width > 0 && end > kPilotGames) {
    TABIYA_ASSIGN_OR_AWAIT(const int64_t needed, GamesNeeded(series));
    end = std::min(end, needed);
  }
  v1::StudyBlock block = series.heading;
  if (first >= end) return block;
  TABIYA_AWAIT(block.series() == v1::StudyBlock::SERIES_PROPOSALS
                   ? PlayProposals(series, first, end, block)
                   : PlaySeries(series, first, end, block));
  for (int i = 0; i < block.games_size(); ++i) block.mutable_games(i)->set_number(first + i + 1);
  TABIYA_AWAIT(Note(series, block));
  return block;
}

Eventual<> Blocks::PlaySeries(const Series& series, int64_t first, int64_t end,
                              v1::StudyBlock& block) {
  std::string fen;
  int64_t skipped = 0;
  if (!series.HasKnownStarts()) {
    const v1::Study::Pie& spec = study_.pie(series.table);
    const auto is_its_race = [&](const Series& each) {
      return each.table == series.table && each.heading.series() == v1::StudyBlock::SERIES_PIE_RACE;
    };
    const Pie pie{spec, *std::ranges::find_if(plan_, is_its_race), study_.seed(), inquiry_};
    TABIYA_ASSIGN_OR_AWAIT(const Offer* offer, pie.OfferOf(series));
    const Offer::Choice& choice = offer->choices(series.place % PositionsInOffer(spec));
    block.set_offer(offer->name());
    block.set_forecast(choice.forecast());
    fen = choice.fen();
    // The winner of a race is partly the luckiest, so its games there do not count again.
    if (block.series() != v1::StudyBlock::SERIES_PIE_RACE)
      skipped = static_cast<int64_t>(spec.race_games());
  }
  for (int64_t game = first; game < end; ++game) block.add_games();
  Eventual<> all = Done();
  for (const auto& [games, places] :
       GamesOf(series, study_.seed(), skipped + first, skipped + end, fen)) {
    const auto results = inquiry_.Play(games);
    const v1::Opening& opening = games.settings.opening();
    const Eventual<bool> strong =
        block.has_listed_openings()
            ? IsStrong(Position::FromFen(games.rule_set, games.fens[0]).value(), opening.steps(),
                       study_.opening_nodes(), inquiry_)
            : false;
    all.Join(results);
    all.Join(strong);
    for (size_t i = 0; all.ready() && i < places.size(); ++i) {
      v1::StudyGame& game = *block.mutable_games(static_cast<int>(places[i]));
      game = GameAt(games, i, (*results)[i]);
      if (*strong) game.set_strong(true);
    }
  }
  return all;
}

// A match is two games running: the first player's board, and the second's.
Eventual<> Blocks::PlayProposals(const Series& series, int64_t first, int64_t end,
                                 v1::StudyBlock& block) {
  if (!arbiters_.contains(series.table)) {
    TABIYA_ASSIGN_OR_RETURN(
        Arbiter arbiter,
        ArbiterOf(study_.proposals(series.table), study_.seed(), inquiry_, series.first_block));
    arbiters_.emplace(series.table, std::move(arbiter));
  }
  Eventual<> all = Done();
  for (int64_t number = first / 2; number < end / 2; ++number) {
    const Eventual<v1::ProposalMatch> match = arbiters_.at(series.table).Play(number);
    all.Join(match);
    for (int seat = 0; all.ready() && seat < 2; ++seat) {
      const v1::ProposalMatch::Board& board = match->boards(seat);
      v1::StudyGame& game = *block.add_games();
      game.set_fen(board.fen());
      game.set_seed(board.seed());
      game.set_swapped((board.chooser_takes() == v1::COLOUR_WHITE) == (seat == 0));
      *game.mutable_result() = board.game();
    }
  }
  return all;
}

Eventual<> Blocks::Note(const Series& series, v1::StudyBlock& block) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(block.rule_set()));
  const Calibration calibration = inquiry_.CalibrationFor(rule_set);
  Eventual<> all = Done();
  for (v1::StudyGame& game : *block.mutable_games()) {
    if (game.number() <= series.blunder_games)
      all.Join(NoteBlunders(block, series.blunder_nodes, inquiry_, game));
    const bool weighed = game.number() <= series.luck_games;
    std::vector<Roll> rolls;
    TABIYA_RETURN_IF_ERROR(NoteFacts(block, calibration, game, weighed ? &rolls : nullptr));
    if (!weighed) continue;
    const Eventual<double> luck = rolls.empty() ? 0.0 : LuckOf(rolls, block.nodes(), inquiry_);
    all.Join(luck);
    if (luck.ready()) game.set_luck(*luck);
  }
  return all;
}

}  // namespace tabiya::study
