#include "features/proposals/store.h"

#include <array>

#include "absl/strings/str_join.h"
#include "base/status.h"

namespace tabiya::db {
namespace {

// The column `life` is the decisiveness, and `twin_fen` the canonical position.
constexpr std::array kOrderColumns = {"merit",       "fairness", "life",      "sharpness",
                                      "preparation", "judged",   "difficulty"};

// The query's filters beyond the verdict and the phase. Their values are added to `values`.
std::string ConditionsOf(const ProposalQuery& query, const char* column,
                         std::vector<Parameter>& values) {
  const auto value = [&](Parameter parameter) {
    values.push_back(std::move(parameter));
    return absl::StrCat("$", values.size());
  };
  std::string sql =
      query.unmeasured
          ? absl::StrCat(kOrderColumns.at(static_cast<size_t>(query.order)), " IS NULL")
          : absl::StrCat(column, " IS NOT NULL");
  if (!query.material.empty()) sql += " AND material @> " + value(std::vector{query.material});
  if (!query.tags.empty()) sql += " AND tags @> " + value(query.tags);
  if (!query.canonical_fens.empty())
    sql += " AND twin_fen = ANY(" + value(query.canonical_fens) + ")";
  if (query.min_decisiveness) sql += " AND life >= " + value(*query.min_decisiveness);
  if (query.max_decisiveness) sql += " AND life <= " + value(*query.max_decisiveness);
  if (query.min_preparation) sql += " AND preparation >= " + value(*query.min_preparation);
  if (query.after) {
    absl::StrAppend(&sql, " AND (", column, ", id) ", query.ascending ? "> (" : "< (",
                    value(query.after->figure));
    absl::StrAppend(&sql, ", ", value(query.after->id), ")");
  }
  return sql;
}

// Whether so few rows have the query's tags and pattern that they are best read once and sorted.
absl::StatusOr<bool> IsRare(Connection& connection, const ProposalQuery& query) {
  constexpr int64_t kFew = 5000;
  if (!query.canonical_fens.empty()) return true;
  if (query.tags.empty() && query.material.empty()) return false;
  std::vector<Parameter> values = {kFew};
  const std::string conditions =
      ConditionsOf({.material = query.material, .tags = query.tags}, "id", values);
  // If the rows are common, a sequential scan reaches the limit within its first pages.
  TABIYA_RETURN_IF_ERROR(connection.Execute("SET LOCAL enable_seqscan = on"));
  TABIYA_ASSIGN_OR_RETURN(
      const int64_t count,
      connection.SelectOne<int64_t>(
          "SELECT count(*) FROM (SELECT FROM proposals WHERE " + conditions + " LIMIT $1) found",
          values));
  TABIYA_RETURN_IF_ERROR(connection.Execute("SET LOCAL enable_seqscan = off"));
  return count < kFew;
}

}  // namespace

absl::Status KeepProposal(Connection& connection, const std::string& list,
                          const Proposal& proposal) {
  const std::vector figures = {proposal.low,       proposal.high,        proposal.decisiveness,
                               proposal.sharpness, proposal.preparation, proposal.difficulty};
  TABIYA_RETURN_IF_ERROR(connection.Execute(
      R"sql(
      INSERT INTO proposals AS old (run_id, ordinal, effort, judged, merit, fairness, white_score,
                                    low, high, life, sharpness, preparation, games, verdict, phase,
                                    twin_fen, fen, label, tags, material, owner, difficulty, strong)
      SELECT $1, $2, $3, extract(epoch FROM clock_timestamp()), $4, least($5::float8, 1 - $5::float8),
             $5, f[1], f[2], f[3], f[4], f[5], $7, $8, $9, $10, $11, '', '{}', $12, $13, f[6], $14
      FROM (SELECT $6::float8[] AS f) figures
      ON CONFLICT (twin_fen, owner) DO UPDATE
      SET (run_id, ordinal, effort, judged, merit, fairness, white_score, low, high, life, sharpness,
           preparation, difficulty, strong, games, verdict, fen, label)
        = (excluded.run_id, excluded.ordinal, excluded.effort, excluded.judged, excluded.merit,
           excluded.fairness, excluded.white_score, excluded.low, excluded.high, excluded.life,
           excluded.sharpness, excluded.preparation, excluded.difficulty, excluded.strong,
           excluded.games, excluded.verdict, excluded.fen,
           CASE WHEN excluded.fen = old.fen THEN old.label ELSE '' END)
      WHERE (excluded.strong, excluded.effort) > (old.strong, old.effort)
         OR (excluded.strong, excluded.effort) = (old.strong, old.effort)
            AND (excluded.fen = old.fen OR excluded.run_id > old.run_id AND old.label = ''))sql",
      {proposal.run, proposal.ordinal, proposal.effort, proposal.merit, proposal.white_score,
       figures, proposal.games, proposal.verdict, proposal.phase, proposal.canonical_fen,
       proposal.fen, proposal.material, list, proposal.strong}));
  // A name belongs to a position, and not to those that mirror it.
  return connection.Execute(
      R"sql(
      UPDATE proposals
      SET tags = ARRAY(SELECT DISTINCT unnest(tags || $2::text[]) COLLATE "C" ORDER BY 1),
          label = CASE WHEN fen = $4 AND $3 <> '' THEN $3 ELSE label END
      WHERE twin_fen = $1 AND owner = $5)sql",
      {proposal.canonical_fen, proposal.tags, proposal.label, proposal.fen, list});
}

absl::Status MarkListed(Connection& connection, int64_t run, int64_t ordinal,
                        const std::string& canonical_fen) {
  return connection.Execute("UPDATE inquiries SET twin_fen = $3 WHERE run_id = $1 AND ordinal = $2",
                            {run, ordinal, canonical_fen});
}

absl::Status UnmarkListed(Connection& connection, int64_t run, int64_t first) {
  return connection.Execute(R"sql(
      UPDATE inquiries SET twin_fen = NULL
      WHERE run_id = $1 AND ordinal >= $2 AND twin_fen IS NOT NULL)sql",
                            {run, first});
}

absl::StatusOr<std::vector<std::string>> PositionsListedBy(Connection& connection, int64_t run,
                                                           int64_t first) {
  return connection.Select<std::string>(R"sql(
      SELECT DISTINCT twin_fen FROM inquiries
      WHERE run_id = $1 AND ordinal >= $2 AND twin_fen IS NOT NULL)sql",
                                        {run, first});
}

absl::StatusOr<std::vector<JudgedRecord>> UnlistPositions(
    Connection& connection, const std::string& list,
    const std::vector<std::string>& canonical_fens) {
  return connection.Select<JudgedRecord>(R"sql(
      WITH unlisted AS (DELETE FROM proposals WHERE twin_fen = ANY($2) AND owner = $1)
      SELECT run_id, ordinal, spec, answer FROM inquiries JOIN runs r ON r.id = run_id
      WHERE twin_fen = ANY($2) AND (r.owner = $1 OR ($1 = '' AND published))
      ORDER BY run_id, ordinal)sql",
                                         {list, canonical_fens});
}

absl::StatusOr<std::vector<ListedProposal>> ListProposals(Connection& connection,
                                                          const ProposalQuery& query) {
  const char* column =
      kOrderColumns.at(static_cast<size_t>(query.unmeasured ? ProposalOrder::kMerit : query.order));
  const std::string order =
      query.ascending ? "ORDER BY figure, id" : "ORDER BY figure DESC, id DESC";
  std::vector<Parameter> values = {query.limit, query.reader};
  const std::string conditions = ConditionsOf(query, column, values);
  // The indexes of tags and patterns can be read only by a bitmap scan.
  TABIYA_RETURN_IF_ERROR(connection.Execute("SET LOCAL enable_bitmapscan = on"));
  TABIYA_ASSIGN_OR_RETURN(const bool rare, IsRare(connection, query));
  std::vector<std::string> scans;
  const auto scan = [&](const std::vector<int>& verdicts, const std::vector<int>& phases) {
    // The reader's own judgement hides a published one.
    for (const char* list : {"owner = $2", R"sql(owner = '' AND NOT EXISTS (
           SELECT FROM proposals own WHERE own.twin_fen = p.twin_fen AND own.owner = $2 OFFSET 0))sql"}) {
      scans.push_back(absl::StrCat("(SELECT ", column, " AS figure, id FROM proposals p WHERE ",
                                   list, " AND verdict IN (", absl::StrJoin(verdicts, ","),
                                   ") AND phase IN (", absl::StrJoin(phases, ","), ") AND ",
                                   conditions, " ", order, " LIMIT $1)"));
    }
  };
  if (rare) {
    scan(query.verdicts, query.phases);
  } else {
    // Each list, verdict and phase has its own range in the index of the sort column.
    for (int verdict : query.verdicts) {
      for (int phase : query.phases) scan({verdict}, {phase});
    }
  }
  return connection.Select<ListedProposal>(
      absl::StrCat(R"sql(
          SELECT figure, id, run_id, label, array_to_string(tags, chr(10)), answer
          FROM (SELECT * FROM ()sql",
                   absl::StrJoin(scans, " UNION ALL "), ") scans ", order, R"sql( LIMIT $1) page
          JOIN proposals USING (id) JOIN inquiries USING (run_id, ordinal) )sql",
                   order),
      values);
}

}  // namespace tabiya::db
