#include "db/books.h"

#include "absl/strings/str_split.h"
#include "engine/status.h"

namespace tabiya::db {
namespace {

constexpr int kUnset = -1;

absl::StatusOr<Book> BookOf(Row& row) {
  Book book{.id = row.Integer(), .name = row.Text()};
  book::Heading& heading = book.heading;
  TABIYA_ASSIGN_OR_RETURN(heading.rule_set, RuleSet::Parse(row.Text()));
  heading.fen = row.Text();
  heading.positions = static_cast<int32_t>(row.Integer());
  const std::vector<std::string> engines = absl::StrSplit(row.Text(), '\n');
  for (int64_t budget : row.Integers())
    heading.sources.push_back({engines.at(heading.sources.size()), static_cast<uint64_t>(budget)});
  book.nodes = row.Integer();
  book.run = row.Integer();
  heading.aim.width = static_cast<book::Cost>(row.Integer());
  if (const int64_t color = row.Integer(); color != kUnset)
    heading.aim.repertoire = static_cast<Color>(color);
  if (const int64_t source = row.Integer(); source != kUnset) heading.aim.fresh_source = source;
  book.stale_below = static_cast<int32_t>(row.Integer());
  book.owner = row.Text();
  book.published = row.Boolean();
  book.imported = row.Text();
  return book;
}

absl::StatusOr<std::vector<Book>> SelectBooks(Connection& connection, const std::string& clauses,
                                              const std::vector<Parameter>& values) {
  TABIYA_ASSIGN_OR_RETURN(Rows rows, connection.Query(R"sql(
      SELECT id, name, rule_set, fen, positions, array_to_string(engines, E'\n'), budgets, nodes,
             run_id, width, repertoire, fresh_source, stale_below, owner, published, imported
      FROM books )sql" + clauses,
                                                      values));
  std::vector<Book> books;
  for (Row& row : rows) {
    TABIYA_ASSIGN_OR_RETURN(books.emplace_back(), BookOf(row));
  }
  return books;
}

}  // namespace

absl::StatusOr<Book> FindBook(Connection& connection, const std::string& owner,
                              const std::string& name, bool or_published) {
  TABIYA_ASSIGN_OR_RETURN(
      std::vector<Book> books,
      SelectBooks(connection,
                  "WHERE name = $2 AND (owner = $1 OR ($3 AND published)) ORDER BY owner <> $1",
                  {owner, name, int{or_published}}));
  if (books.empty())
    return absl::NotFoundError("there is no book " + Quoted(name) + "; see tabiya book list");
  return std::move(books[0]);
}

absl::StatusOr<Book> GetBook(Connection& connection, int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<Book> books, SelectBooks(connection, "WHERE id = $1", {id}));
  if (books.empty()) return absl::NotFoundError("the book has been deleted");
  return std::move(books[0]);
}

absl::StatusOr<std::vector<Book>> ListBooks(Connection& connection, const std::string& reader,
                                            int64_t limit) {
  return SelectBooks(connection,
                     "WHERE owner = $1 OR published ORDER BY name, owner <> $1 LIMIT $2",
                     {reader, limit});
}

absl::Status LockBookName(Connection& connection, const std::string& name) {
  return connection.Execute("SELECT pg_advisory_xact_lock(2, hashtext($1))", {name});
}

absl::Status SaveBook(Connection& connection, Book& book) {
  const book::Heading& heading = book.heading;
  if (book.id == 0) {
    TABIYA_ASSIGN_OR_RETURN(Rows made, connection.Query(R"sql(
            INSERT INTO books (name, rule_set, fen, owner, imported) VALUES ($1, $2, $3, $4, $5)
            RETURNING id)sql",
                                                        {book.name, heading.rule_set.name(),
                                                         heading.fen, book.owner, book.imported}));
    book.id = made[0].Integer();
  }
  return connection.Execute(
      R"sql(
      UPDATE books SET positions = $2, engines = $3, budgets = $4, nodes = $5, run_id = $6,
                       width = $7, repertoire = $8, fresh_source = $9, stale_below = $10
      WHERE id = $1)sql",
      {book.id, heading.positions, Parameter::Column(heading.sources, &book::Source::engine),
       Parameter::Column(heading.sources, &book::Source::nodes), book.nodes, book.run,
       heading.aim.width, heading.aim.repertoire ? int{*heading.aim.repertoire} : kUnset,
       heading.aim.fresh_source.value_or(kUnset), book.stale_below});
}

absl::Status AddRunToBook(Connection& connection, int64_t book, int64_t run) {
  return connection.Execute("UPDATE runs SET book_id = $1 WHERE id = $2", {book, run});
}

absl::Status SetBookPublished(Connection& connection, int64_t book, bool published) {
  return connection.Execute("UPDATE books SET published = $2 WHERE id = $1",
                            {book, int{published}});
}

absl::Status EmptyBook(Connection& connection, int64_t book) {
  TABIYA_RETURN_IF_ERROR(DropTasks(connection, book));
  return connection.Execute("DELETE FROM book_nodes WHERE book_id = $1", {book});
}

absl::Status DeleteBook(Connection& connection, int64_t book) {
  TABIYA_RETURN_IF_ERROR(EmptyBook(connection, book));
  return connection.Execute(R"sql(
      WITH freed AS (UPDATE runs SET book_id = NULL WHERE book_id = $1)
      DELETE FROM books WHERE id = $1)sql",
                            {book});
}

absl::StatusOr<std::vector<PlannedTask>> ReadTasks(Connection& connection, int64_t book) {
  return connection.Select("SELECT round, kind, node, step, adds FROM book_tasks WHERE book_id = "
                           "$1 ORDER BY round, place",
                           {book}, [](Row& row) {
                             return PlannedTask{row.Integer(),
                                                {static_cast<book::Task::Kind>(row.Integer()),
                                                 static_cast<book::NodeId>(row.Integer()),
                                                 row.Text(), static_cast<uint64_t>(row.Integer())}};
                           });
}

absl::Status AddTasks(Connection& connection, int64_t book, int64_t round,
                      const std::vector<book::Task>& tasks) {
  const auto column = [&](auto member) { return Parameter::Column(tasks, member); };
  return connection.Execute(
      R"sql(
      INSERT INTO book_tasks (book_id, round, kind, node, step, adds, place)
      SELECT $1, $2, * FROM unnest($3::smallint[], $4::integer[], $5::text[], $6::bigint[])
                            WITH ORDINALITY)sql",
      {book, round, column([](const book::Task& task) { return int{task.kind}; }),
       column(&book::Task::node), column(&book::Task::step),
       column([](const book::Task& task) { return static_cast<int64_t>(task.adds); })});
}

absl::Status DropTasks(Connection& connection, int64_t book, int64_t last_round) {
  return connection.Execute("DELETE FROM book_tasks WHERE book_id = $1 AND round <= $2",
                            {book, last_round});
}

}  // namespace tabiya::db
