#include "coordinator/game_list.h"

#include "base/status.h"
#include "coordinator/planning/jobs.h"
#include "coordinator/runs.h"
#include "db/games.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {

absl::StatusOr<v1::GameList> ListGames(db::Connection& connection, const Caller& caller,
                                       const v1::ListGamesRequest& request) {
  constexpr uint32_t kMax = 50;
  TABIYA_RETURN_IF_ERROR(ReadRun(connection, caller, request.run()).status());
  TABIYA_ASSIGN_OR_RETURN(
      const auto used,
      db::GamesUsedBy(connection, request.run(), request.skip(),
                      request.limit() == 0 ? kMax : std::min(request.limit(), kMax)));
  std::vector<std::string> keys;
  for (const db::UsedGame& each : used) keys.push_back(each.key);
  TABIYA_ASSIGN_OR_RETURN(const auto rows, db::FindGames(connection, keys));
  v1::GameList list;
  for (const db::Game& row : rows) {
    v1::Job job;
    job.ParseFromString(used.at(row.ordinal).job_template);
    v1::GameList::Entry& entry = *list.add_entries();
    v1::Game& game = *entry.mutable_game();
    game.set_number(request.skip() + row.ordinal + 1);
    game.set_rule_set(job.game().rule_set());
    game.set_fen(row.fen.empty() ? job.game().fen() : row.fen);
    game.set_seed(row.seed);
    // Who had which colour is not stored, but the key tells.
    job.mutable_game()->set_fen(game.fen());
    job.mutable_game()->set_seed(game.seed());
    job.mutable_game()->set_swapped(true);
    game.set_swapped(KeyOf(job) == used[row.ordinal].key);
    *game.mutable_result() = ResultOf(row);
    for (const Color color : kColors) {
      v1::Player& player = color == kWhite ? *entry.mutable_white() : *entry.mutable_black();
      player = SeatOf(job.game().settings(), color, game.swapped());
      player.set_engine(EngineOf(player, job.game().engine()));
    }
  }
  return list;
}

}  // namespace tabiya
