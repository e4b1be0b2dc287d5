#include "db/games.h"

#include <unordered_map>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/synchronization/mutex.h"
#include "base/status.h"

namespace tabiya::db {
namespace {

struct StepNames {
  std::vector<std::string> by_code;  // From code 1.
  std::unordered_map<std::string, int> codes;
};

// The list is the same in every database, so a process reads it once.
absl::StatusOr<const StepNames*> ReadStepNames(Connection& connection) {
  static absl::Mutex mutex(absl::kConstInit);
  static StepNames names;
  const absl::MutexLock lock(&mutex);
  if (names.by_code.empty()) {
    TABIYA_ASSIGN_OR_RETURN(
        names.by_code, connection.Select<std::string>("SELECT name FROM step_names ORDER BY code"));
    for (const std::string& name : names.by_code) names.codes.emplace(name, names.codes.size() + 1);
  }
  return &names;
}

struct PackedSteps {
  Bytes steps;
  std::string rare;
};

PackedSteps Pack(const StepNames& names, const Game& game) {
  std::string bytes;
  std::vector<std::string> rare;
  for (size_t i = 0; i < game.steps.size(); ++i) {
    const auto known = names.codes.find(game.steps[i]);
    if (known == names.codes.end()) rare.push_back(game.steps[i]);
    const int code = known != names.codes.end() ? known->second : -static_cast<int>(rare.size());
    for (int number : {code, game.scores.at(i)})
      bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
  }
  return {{bytes}, absl::StrJoin(rare, " ")};
}

void Unpack(const StepNames& names, const PackedSteps& packed, Game& game) {
  const std::string& bytes = packed.steps.bytes;
  const auto number = [&](size_t at) {
    return static_cast<int8_t>(bytes[at]) * 256 + static_cast<uint8_t>(bytes[at + 1]);
  };
  const std::vector<std::string> rare = absl::StrSplit(packed.rare, ' ');
  for (size_t at = 0; at + 4 <= bytes.size(); at += 4) {
    const int code = number(at);
    game.steps.push_back(code < 0 ? rare.at(-code - 1) : names.by_code.at(code - 1));
    game.scores.push_back(number(at + 2));
  }
}

constexpr const char* kGamesAsked = R"sql(
    (SELECT job_key, place - 1 AS ordinal
     FROM unnest($1::uuid[]) WITH ORDINALITY AS keys (job_key, place)) asked
    JOIN games USING (job_key))sql";

// `source` gives games an ordinal.
absl::StatusOr<std::vector<Game>> SelectGames(Connection& connection, const std::string& source,
                                              const std::vector<Parameter>& values) {
  TABIYA_ASSIGN_OR_RETURN(const StepNames* names, ReadStepNames(connection));
  struct PackedGame {
    int64_t ordinal, seed;
    std::string fen, reason;
    int64_t white_points, turns;
    PackedSteps steps;
  };
  TABIYA_ASSIGN_OR_RETURN(
      auto rows,
      connection.Select<PackedGame>(
          "SELECT ordinal, seed, fen, reason, white_points, turns, steps, rare_steps FROM " +
              source + " ORDER BY ordinal",
          values));
  std::vector<Game> games;
  for (PackedGame& row : rows) {
    games.push_back({.ordinal = row.ordinal,
                     .seed = row.seed,
                     .fen = std::move(row.fen),
                     .reason = std::move(row.reason),
                     .white_points = row.white_points,
                     .turns = row.turns});
    Unpack(*names, row.steps, games.back());
  }
  return games;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> StoreGames(Connection& connection,
                                                    const std::vector<Game>& games) {
  if (games.empty()) return std::vector<std::string>();
  TABIYA_ASSIGN_OR_RETURN(const StepNames* names, ReadStepNames(connection));
  std::vector<PackedSteps> packed;
  packed.reserve(games.size());
  for (const Game& game : games) packed.push_back(Pack(*names, game));
  const auto column = [&](auto member) { return Parameter::Column(games, member); };
  return connection.Select<std::string>(
      R"sql(
      INSERT INTO games (worker_id, job_key, seed, digest, setup_id, turns, white_points, reason,
                         fen, rare_steps, steps)
      SELECT * FROM unnest(
        $1::integer[], $2::uuid[], $3::bigint[], $4::bigint[], $5::integer[], $6::smallint[], $7::smallint[],
        $8::text[], $9::text[], $10::text[], $11::bytea[])
      ON CONFLICT DO NOTHING RETURNING job_key)sql",
      {column(&Game::worker), column(&Game::key), column(&Game::seed), column(&Game::digest),
       column(&Game::setup_id), column(&Game::turns), column(&Game::white_points),
       column(&Game::reason), column(&Game::fen), Parameter::Column(packed, &PackedSteps::rare),
       Parameter::Column(packed, &PackedSteps::steps)});
}

absl::StatusOr<std::vector<Game>> ReadGames(Connection& connection, int64_t run, int64_t first,
                                            int64_t end) {
  return SelectGames(
      connection,
      "run_jobs JOIN games USING (job_key) WHERE run_id = $1 AND ordinal >= $2 AND ordinal < $3",
      {run, first, end});
}

absl::StatusOr<std::vector<Game>> FindGames(Connection& connection,
                                            const std::vector<std::string>& keys) {
  return SelectGames(connection, kGamesAsked, {keys});
}

absl::StatusOr<std::vector<UsedGame>> GamesUsedBy(Connection& connection, int64_t run, int64_t skip,
                                                  int64_t limit) {
  // Rows with no reading come last, the longest first; see the migration that adds the column.
  return connection.Select<UsedGame>(R"sql(
      WITH uses AS (
        SELECT job_key, ARRAY[ordinal] AS place FROM run_jobs WHERE run_id = $1
        UNION ALL
        SELECT job_key, ARRAY[ordinal, coalesce(reading, 9223372036854775807 - cardinality(job_keys)), place]
        FROM run_uses, unnest(job_keys) WITH ORDINALITY AS each (job_key, place) WHERE run_id = $1)
      SELECT job_key, (SELECT template FROM setups WHERE id = setup_id)
      FROM (SELECT job_key, min(place) AS first FROM uses
            GROUP BY job_key ORDER BY 2, 1) used JOIN games USING (job_key)
      ORDER BY first, job_key OFFSET $2 LIMIT $3)sql",
                                     {run, skip, limit});
}

absl::StatusOr<std::vector<GameOutline>> FindGameOutlines(Connection& connection,
                                                          const std::vector<std::string>& keys) {
  return connection.Select<GameOutline>(
      absl::StrCat("SELECT ordinal, white_points, length(steps) / 4, digest FROM ", kGamesAsked,
                   " ORDER BY ordinal"),
      {keys});
}

}  // namespace tabiya::db
