#include "db/connection.h"

#include <libpq-fe.h>

#include <pqxx/pqxx>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

namespace tabiya::db {
namespace {

constexpr int kDeadlockRetries = 5;
constexpr pqxx::oid kByteaType = 17;

// Every statement here goes by a key. The queue swings between empty and huge faster than its
// statistics follow, so the planner is left no choice that could scan or hash a whole table. And a
// process that freezes in a transaction must not keep its locks for ever.
constexpr const char* kSessionSettings =
    "SET search_path = tabiya_store; SET client_encoding = 'UTF8'; SET bytea_output = hex; "
    "SET client_min_messages = error; SET default_transaction_isolation = 'read committed'; "
    "SET jit = off; SET enable_seqscan = off; SET enable_hashjoin = off; "
    "SET enable_mergejoin = off; SET enable_bitmapscan = off; "
    "SET idle_in_transaction_session_timeout = '30s'";

template <typename Function>
absl::Status Guarded(Function function) {
  const auto message = [](const std::exception& error) {
    return absl::StrCat("PostgreSQL: ", absl::StripAsciiWhitespace(error.what()));
  };
  try {
    function();
    return absl::OkStatus();
  } catch (const pqxx::broken_connection& error) {
    return absl::UnavailableError(message(error));
  } catch (const pqxx::transaction_rollback& error) {
    return absl::AbortedError(message(error));
  } catch (const pqxx::sql_error& error) {
    // Class 57 is a server that is shutting down; no class at all is a lost connection.
    const bool lost = error.sqlstate().empty() || absl::StartsWith(error.sqlstate(), "57");
    return lost ? absl::UnavailableError(message(error)) : absl::InternalError(message(error));
  } catch (const std::exception& error) {
    return absl::InternalError(message(error));
  }
}

}  // namespace

Parameter::Parameter(const Bytes& bytes) : text_("\\x" + absl::BytesToHexString(bytes.bytes)) {}
Parameter::Parameter(double number) : text_(absl::StrFormat("%.17g", number)) {}

void Parameter::AppendElement(const Parameter& element, std::string& array) {
  array += array.size() > 1 ? ",\"" : "\"";
  for (char c : element.text()) {
    if (c == '"' || c == '\\') array += '\\';
    array += c;
  }
  array += '"';
}

// Planning a short statement costs as much as running it, so one that keeps coming is prepared.
// PostgreSQL still plans it anew if its values make it look cheaper; (SELECT $1) hides them.
class PreparedStatements {
 public:
  // Empty unless it is prepared.
  std::string NameOf(pqxx::connection& connection, const std::string& sql) {
    constexpr int kUses = 8;
    constexpr size_t kMaxKnown = 512;
    if (known_.size() == kMaxKnown && !known_.contains(sql)) return "";
    Known& known = known_.try_emplace(sql, Known{known_.size()}).first->second;
    if (!known.prepared && ++known.uses < kUses) return "";
    std::string name = absl::StrCat("s", known.number);
    if (!known.prepared) connection.prepare(name, sql);
    known.prepared = true;
    return name;
  }

 private:
  struct Known {
    size_t number;
    int uses = 0;
    bool prepared = false;
  };

  std::unordered_map<std::string, Known> known_;
};

static pqxx::result Send(pqxx::connection& connection, PreparedStatements& prepared,
                         const std::string& sql, const std::vector<Parameter>& values) {
  if (values.empty()) return pqxx::nontransaction(connection).exec(sql);
#if PQXX_VERSION_MAJOR >= 7
  pqxx::params texts;
  for (const Parameter& value : values) texts.append(value.text());
#else
  std::vector<std::string> copies;
  copies.reserve(values.size());
  for (const Parameter& value : values) copies.push_back(value.text());
  const auto texts = pqxx::prepare::make_dynamic_params(copies);
#endif
  const std::string name = prepared.NameOf(connection, sql);
  pqxx::nontransaction session(connection);
  return name.empty() ? session.exec_params(sql, texts) : session.exec_prepared(name, texts);
}

struct Connection::Link {
  pqxx::connection connection;
  pqxx::quiet_errorhandler quiet{connection};  // Errors are returned, not printed.
  PreparedStatements prepared;
};

absl::StatusOr<std::vector<UrlSetting>> SettingsOf(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  // libpq's own message quotes the URL, password and all.
  if (options == nullptr) {
    return Invalid("the database's URL cannot be read; write postgresql://USER@HOST/NAME, with "
                   "any special signs percent-encoded");
  }
  std::vector<UrlSetting> settings;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) settings.push_back({option->keyword, option->val});
  }
  return settings;
}

absl::Status AllowPauses(Connection& connection) {
  return connection.Execute("SET LOCAL idle_in_transaction_session_timeout = 0");
}

absl::Status AllowScans(Connection& connection) {
  return connection.Execute("SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on");
}

absl::Status TakeSnapshot(Connection& connection) {
  return connection.Execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
}

std::string TimeText(const std::string& column) {
  return "to_char(" + column + R"sql( AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'))sql";
}

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(const std::string& url) {
  TABIYA_RETURN_IF_ERROR(SettingsOf(url).status());
  std::unique_ptr<Link> link;
  TABIYA_RETURN_IF_ERROR(Guarded([&] { link.reset(new Link{pqxx::connection(url)}); }));
#if PQXX_VERSION_MAJOR < 7
  // Or a lost connection would be opened again in silence, in the middle of a transaction.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  link->connection.inhibit_reactivation(true);
#pragma GCC diagnostic pop
#endif
  std::unique_ptr<Connection> connection(new Connection(std::move(link)));
  TABIYA_RETURN_IF_ERROR(connection->Execute(kSessionSettings));
  return connection;
}

Connection::Connection(std::unique_ptr<Link> link) : link_(std::move(link)) {}
Connection::~Connection() = default;

absl::StatusOr<std::vector<Row>> Connection::Query(const std::string& sql,
                                                   const std::vector<Parameter>& values) {
  for (const Parameter& value : values) {
    // libpq would cut the value short in silence.
    if (absl::StrContains(value.text(), '\0')) return Invalid("text may not hold a NUL");
  }
  std::vector<Row> rows;
  const absl::Status status = Guarded([&] {
    for (const auto& row : Send(link_->connection, link_->prepared, sql, values)) {
      std::vector<std::string> fields(row.size());
      for (size_t i = 0; i < fields.size(); ++i) {
        const auto field = row[static_cast<int>(i)];
        const absl::string_view text(field.c_str(), field.size());
        fields[i] = field.type() == kByteaType
                        ? absl::HexStringToBytes(absl::ClippedSubstr(text, 2))
                        : std::string(text);
      }
      rows.emplace_back(std::move(fields));
    }
  });
  if (status.ok()) return rows;
  return link_->connection.is_open() ? status : absl::UnavailableError(status.message());
}

absl::Status Connection::Transact(const std::function<absl::Status()>& body) {
  for (int attempt = 0;; ++attempt) {
    TABIYA_RETURN_IF_ERROR(Execute("BEGIN"));
    absl::Status status = body();
    if (status.ok()) return Execute("COMMIT");
    Execute("ROLLBACK").IgnoreError();  // A lost connection has rolled back already.
    if (!absl::IsAborted(status) || attempt == kDeadlockRetries) return status;
  }
}

absl::StatusOr<bool> Connection::AwaitNotification(std::chrono::seconds timeout) {
  int notifications = 0;
  TABIYA_RETURN_IF_ERROR(
      Guarded([&] { notifications = link_->connection.await_notification(timeout.count(), 0); }));
  return notifications > 0;
}

}  // namespace tabiya::db
