// A thin wrapper around libpqxx, whose versions differ and whose exceptions stop here.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace tabiya::db {

// A value for a bytea column.
struct Bytes {
  std::string bytes;
};

// One value of a statement. Values travel apart from the SQL, so text is never read as SQL.
class Parameter {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a statement's values are written as a plain list.
  Parameter(std::string text) : text_(std::move(text)) {}
  Parameter(const char* text) : text_(text) {}
  Parameter(const Bytes& bytes);
  template <std::integral Integer>
  Parameter(Integer number) : text_(absl::StrCat(number)) {}
  Parameter(double number);
  template <typename T>
  Parameter(const std::vector<T>& values) : Parameter(Column(values, std::identity())) {}
  // NOLINTEND(google-explicit-constructor)

  // An array of one member of each row. Statements take a batch as such arrays, and unnest them.
  template <typename Rows, typename Projection>
  static Parameter Column(const Rows& rows, Projection projection) {
    std::string array = "{";
    for (const auto& row : rows) AppendElement(std::invoke(projection, row), array);
    return array + "}";
  }

  const std::string& text() const { return text_; }

 private:
  static void AppendElement(const Parameter& element, std::string& array);
  template <typename T>
  static void AppendElement(const std::optional<T>& element, std::string& array) {
    if (element) return AppendElement(*element, array);
    array += array.size() > 1 ? ",NULL" : "NULL";
  }

  std::string text_;
};

// Hands out a row's fields from left to right.
class Row {
 public:
  explicit Row(std::vector<std::optional<std::string>> fields) : fields_(std::move(fields)) {}

  bool NextIsNull() const { return !fields_.at(next_); }
  // Null is read as empty, zero or false.
  std::string Text() { return std::move(fields_.at(next_++)).value_or(""); }
  int64_t Integer();
  std::vector<int64_t> Integers();  // An array with no nulls.
  std::vector<std::string> Lines();
  double Real();
  bool Boolean() { return Text() == "t"; }
  std::string Binary();

 private:
  std::vector<std::optional<std::string>> fields_;
  size_t next_ = 0;
};

using Rows = std::vector<Row>;

// For one thread at a time. A lost connection is UNAVAILABLE, and a deadlock ABORTED.
class Connection {
 public:
  // `url` is anything that libpq takes.
  static absl::StatusOr<std::unique_ptr<Connection>> Open(const std::string& url);
  ~Connection();

  absl::StatusOr<Rows> Query(const std::string& sql, const std::vector<Parameter>& values = {});
  absl::Status Execute(const std::string& sql, const std::vector<Parameter>& values = {}) {
    return Query(sql, values).status();
  }
  // Every row, through `read`.
  template <typename Read>
  absl::StatusOr<std::vector<std::invoke_result_t<Read, Row&>>> Select(
      const std::string& sql, const std::vector<Parameter>& values, Read read) {
    absl::StatusOr<Rows> rows = Query(sql, values);
    if (!rows.ok()) return rows.status();
    std::vector<std::invoke_result_t<Read, Row&>> results;
    results.reserve(rows->size());
    for (Row& row : *rows) results.push_back(std::invoke(read, row));
    return results;
  }

  // Commits if `body` succeeds, else rolls back. After a deadlock, `body` is run again.
  absl::Status Transact(const std::function<absl::Status()>& body);

  // Whether a notification came on a channel that was given to LISTEN.
  absl::StatusOr<bool> AwaitNotification(std::chrono::seconds timeout);

 private:
  struct Link;
  explicit Connection(std::unique_ptr<Link> link);

  std::unique_ptr<Link> link_;
};

struct UrlSetting {
  std::string keyword;
  std::string value;
};
absl::StatusOr<std::vector<UrlSetting>> SettingsOf(const std::string& url);

// Both hold until the transaction ends. The first lets it be idle for over 30 s, and the second is
// for statements that do have to read a whole table.
absl::Status AllowPauses(Connection& connection);
absl::Status AllowScans(Connection& connection);

// Call it first in a transaction, to read all as it stood at one moment.
absl::Status TakeSnapshot(Connection& connection);

// SQL for a time in RFC 3339.
std::string TimeText(const std::string& column);

}  // namespace tabiya::db
