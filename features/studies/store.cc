#include "features/studies/store.h"

#include "base/status.h"
#include "coordinator/planning/jobs.h"
#include "proto/enums.h"

namespace tabiya::study {
namespace {

// They follow from the block and from the run's own template, as both were stored.
std::vector<std::string> KeysOf(const db::Run& run, const v1::StudyBlock& block) {
  v1::Job job;
  job.ParseFromString(run.job_template);
  v1::GameJob& played = *job.mutable_game();
  *played.mutable_settings() = block.settings();
  played.set_rule_set(block.rule_set());
  std::vector<std::string> keys;
  for (const v1::StudyGame& game : block.games()) {
    played.set_fen(game.fen());
    played.set_seed(game.seed());
    // In proposal matches it is the seats that change, and the job knows nothing of them.
    played.set_swapped(game.swapped() && block.series() != v1::StudyBlock::SERIES_PROPOSALS);
    if (block.has_listed_openings())
      played.mutable_settings()->mutable_opening()->set_steps(game.opening());
    keys.push_back(KeyOf(job));
  }
  return keys;
}

}  // namespace

absl::Status AddSteps(db::Connection& connection, const db::Run& run, v1::StudyBlock& block) {
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::FindGames(connection, KeysOf(run, block)));
  if (std::ssize(rows) != block.games_size())
    return absl::AbortedError(
        absl::StrCat("games of run ", run.id, " have just been withdrawn; ask again"));
  for (const db::Game& row : rows) {
    v1::StudyGame& game = *block.mutable_games(static_cast<int>(row.ordinal));
    const v1::GameResult& noted = game.result();
    if (noted.white_points() != row.white_points || noted.reason() != row.reason ||
        noted.turns() != row.turns)
      return absl::DataLossError(absl::StrCat("game ", game.number(), " of ",
                                              Quoted(block.subject()),
                                              " did not end as its record says"));
    *game.mutable_result() = ResultOf(row);
  }
  return absl::OkStatus();
}

absl::Status ListBlock(db::Connection& connection, const db::Run& run, int64_t ordinal,
                       const v1::StudyBlock& block) {
  const auto column = [&](auto member) { return db::Parameter::Column(block.games(), member); };
  return connection.Execute(
      R"sql(
      INSERT INTO study_games (run_id, ordinal, nodes, name, series, offer, job_key, game, swapped, strong, opening)
      SELECT $1, $2, $3, $4, $5, $6, *
      FROM unnest($7::uuid[], $8::bigint[], $9::boolean[], $10::boolean[], $11::text[]))sql",
      {run.id, ordinal, block.nodes(), block.subject(), WordFor(block.series()), block.offer(),
       KeysOf(run, block), column(&v1::StudyGame::number),
       column([](const auto& game) { return int{game.swapped()}; }),
       column([](const auto& game) { return int{game.strong()}; }),
       column(&v1::StudyGame::opening)});
}

absl::Status UnlistBlocks(db::Connection& connection, int64_t run, int64_t first) {
  return connection.Execute("DELETE FROM study_games WHERE run_id = $1 AND ordinal >= $2",
                            {run, first});
}

}  // namespace tabiya::study
