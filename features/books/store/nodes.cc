#include "features/books/store/nodes.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya::db {
namespace {

using book::Node;

constexpr size_t kWrittenAtOnce = 4096;

int64_t Signed(uint64_t key) { return static_cast<int64_t>(key); }

template <typename Numbers>
std::string ArrayText(const Numbers& numbers) {
  return "{" + absl::StrJoin(numbers, ",") + "}";
}

std::string StepsText(const Node& node) {
  return absl::StrJoin(node.edges, " ",
                       [](std::string* out, const book::Edge& edge) { *out += edge.step; });
}

std::string EdgesText(const Node& node) {
  std::vector<int32_t> numbers;
  for (const book::Edge& edge : node.edges) {
    numbers.insert(numbers.end(), {edge.child, edge.mirrored ? 1 : 0, edge.below.score,
                                   edge.below.cost, edge.below.positions});
  }
  return ArrayText(numbers);
}

std::string GamesText(const Node& node) {
  if (!node.games) return "{}";
  return absl::StrCat("{", node.games->source, ",", node.games->distinct, ",",
                      absl::StrJoin(node.games->by_points, ","), "}");
}

std::string ChancesText(const Node& node) {
  if (!node.outside || !node.outside->chances) return "{}";
  return ArrayText(
      std::array{node.outside->chances->white_wins, node.outside->chances->black_wins});
}

struct NodeRow {
  book::NodeId id;
  uint64_t key;
  std::string fen;
  Color actor;
  bool starts_turn, cyclic, has_outside;
  Score outside_score;
  std::string outside_line;
  int outside_source;
  std::vector<int> outside_chances;
  std::string steps;
  std::vector<int32_t> edges;
  std::vector<book::NodeId> parents;
  std::vector<int64_t> games;
};

Node NodeOf(NodeRow row) {
  Node node{.id = row.id,
            .key = row.key,
            .fen = std::move(row.fen),
            .actor = row.actor,
            .starts_turn = row.starts_turn,
            .cyclic = row.cyclic};
  if (row.has_outside)
    node.outside = {row.outside_score, std::move(row.outside_line), row.outside_source};
  if (!row.outside_chances.empty())
    node.outside->chances = {row.outside_chances.at(0), row.outside_chances.at(1)};
  size_t read = 0;
  const auto next = [&] { return row.edges.at(read++); };
  for (absl::string_view step : absl::StrSplit(row.steps, ' ', absl::SkipEmpty()))
    node.edges.push_back({std::string(step), next(), next() != 0, {next(), next(), next()}});
  node.parents = std::move(row.parents);
  if (!row.games.empty()) {
    node.games = book::Games{static_cast<int>(row.games[0]), row.games[1]};
    std::copy(row.games.begin() + 2, row.games.end(), node.games->by_points.begin());
  }
  return node;
}

}  // namespace

absl::StatusOr<std::vector<Node>> BookNodes::Select(const std::string& condition,
                                                    const std::vector<Parameter>& values) {
  TABIYA_ASSIGN_OR_RETURN(auto rows, connection_.Select<NodeRow>(R"sql(
      SELECT id, key, fen, actor, starts_turn, cyclic, outside_score IS NOT NULL, outside_score,
             outside_line, outside_source, outside_chances, steps, edges, parents, games
      FROM )sql" + condition,
                                                                 values));
  std::vector<Node> nodes;
  nodes.reserve(rows.size());
  for (NodeRow& row : rows) nodes.push_back(NodeOf(std::move(row)));
  return nodes;
}

// With LIMIT, each is a probe of an index however small the book was when it was last analysed.
absl::StatusOr<std::vector<Node>> BookNodes::Read(const std::vector<book::NodeId>& ids) {
  return Select(R"sql(unnest($2::integer[]) asked,
      LATERAL (SELECT * FROM book_nodes WHERE book_id = $1 AND id = asked LIMIT 1) n)sql",
                {book_, ids});
}

absl::StatusOr<std::vector<Node>> BookNodes::Find(const std::vector<uint64_t>& keys) {
  return Select(R"sql(unnest($2::bigint[]) asked,
      LATERAL (SELECT * FROM book_nodes WHERE key = asked OFFSET 0) n WHERE book_id = $1)sql",
                {book_, Parameter::Column(keys, Signed)});
}

absl::StatusOr<std::vector<Node>> BookNodes::ReadPage(book::NodeId first, book::NodeId end) {
  return Select("book_nodes WHERE book_id = $1 AND id >= $2 AND id < $3 ORDER BY id",
                {book_, first, end});
}

absl::Status BookNodes::Write(const book::Graph& graph, std::span<const book::NodeId> ids) {
  for (size_t first = 0; first < ids.size(); first += kWrittenAtOnce) {
    const auto page = ids.subspan(first, std::min(kWrittenAtOnce, ids.size() - first));
    const auto column = [&](auto field) {
      return Parameter::Column(page,
                               [&](book::NodeId id) { return std::invoke(field, graph[id]); });
    };
    const auto outside = [](const Node& node) { return node.outside.value_or(book::OutOfBook()); };
    TABIYA_RETURN_IF_ERROR(connection_.Execute(
        R"sql(
        INSERT INTO book_nodes (book_id, id, key, fen, actor, starts_turn, cyclic, score,
                                outside_score, outside_source, outside_line, steps, edges, parents,
                                games, outside_chances)
        SELECT $1, id, key, fen, actor, starts_turn, cyclic, score, outside_score, outside_source,
               outside_line, steps, edges::integer[], parents::integer[], games::integer[],
               outside_chances::smallint[]
        FROM unnest($2::integer[], $3::bigint[], $4::text[], $5::smallint[], $6::boolean[],
                    $7::boolean[], $8::smallint[], $9::smallint[], $10::smallint[], $11::text[],
                    $12::text[], $13::text[], $14::text[], $15::text[], $16::text[])
             AS n (id, key, fen, actor, starts_turn, cyclic, score, outside_score, outside_source,
                   outside_line, steps, edges, parents, games, outside_chances)
        ON CONFLICT (book_id, id) DO UPDATE SET
          (cyclic, score, outside_score, outside_source, outside_line, steps, edges, parents, games,
           outside_chances)
          = (excluded.cyclic, excluded.score, excluded.outside_score, excluded.outside_source,
             excluded.outside_line, excluded.steps, excluded.edges, excluded.parents,
             excluded.games, excluded.outside_chances))sql",
        {book_, column(&Node::id), column([](const Node& node) { return Signed(node.key); }),
         column(&Node::fen), column([](const Node& node) { return int{node.actor}; }),
         column(&Node::starts_turn), column(&Node::cyclic), column(&Node::Value),
         column([](const Node& node) {
           return node.outside ? std::optional(node.outside->score) : std::nullopt;
         }),
         column([&](const Node& node) { return outside(node).source; }),
         column([&](const Node& node) { return outside(node).line; }), column(StepsText),
         column(EdgesText), column([](const Node& node) { return ArrayText(node.parents); }),
         column(GamesText), column(ChancesText)}));
  }
  return absl::OkStatus();
}

}  // namespace tabiya::db
