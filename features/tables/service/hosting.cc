// The calls of whoever makes tables and runs events.
#include "absl/random/random.h"
#include "coordinator/access/tokens.h"
#include "features/tables/engine_seat.h"
#include "features/tables/output.h"
#include "features/tables/referee.h"
#include "features/tables/service/place.h"
#include "features/tables/service/service.h"
#include "features/tables/service/vigil.h"
#include "features/tables/settings.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr int64_t kMostInAnEvent = 2000;
constexpr int64_t kMostListed = 100;
constexpr int64_t kMostInvitations = 200;

absl::StatusOr<v1::Event> OwnEvent(db::Connection& connection, const std::string& owner,
                                   int64_t id) {
  TABIYA_ASSIGN_OR_RETURN(const db::EventRow row, db::GetEvent(connection, id));
  if (row.owner != owner) return db::NoSuchEvent();
  v1::Event event;
  event.ParseFromString(row.state);
  event.set_event(id);
  return event;
}

absl::StatusOr<std::string> TokenFor(db::Connection& connection, Place place) {
  TABIYA_ASSIGN_OR_RETURN(const int64_t made, db::CountSeatTokens(connection, place.Name()));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the links to one place", made + 1, kMostInvitations));
  TABIYA_ASSIGN_OR_RETURN(const v1::Token token,
                          MintToken(connection, v1::ROLE_SEAT, place.Name()));
  return token.secret();
}

absl::StatusOr<v1::Invitations> InvitationsTo(db::Connection& connection, int64_t id,
                                              const v1::Table& table) {
  v1::Invitations invitations;
  invitations.set_table(id);
  for (const int seat : {0, 1}) {
    std::string& secret = *invitations.add_tokens();
    if (IsEngine(table, seat)) continue;
    TABIYA_ASSIGN_OR_RETURN(secret, TokenFor(connection, {id, seat}));
  }
  TABIYA_ASSIGN_OR_RETURN(*invitations.mutable_spectators_token(), TokenFor(connection, {id}));
  TABIYA_RETURN_IF_ERROR(db::RenewSeats(connection, id));
  return invitations;
}

absl::StatusOr<v1::Invitations> CreateTable(db::Connection& connection, const Caller& caller,
                                            v1::TableSettings settings) {
  if (settings.event() != 0) {
    TABIYA_ASSIGN_OR_RETURN(const v1::Event event,
                            OwnEvent(connection, caller.owner, settings.event()));
    TABIYA_ASSIGN_OR_RETURN(const int64_t tables, db::CountTables(connection, event.event()));
    TABIYA_RETURN_IF_ERROR(CheckLimit("an event's matches", tables + 1, kMostInAnEvent));
    settings.set_policy(event.settings().policy());
  }
  TABIYA_ASSIGN_OR_RETURN(const v1::Table table,
                          NewTable(settings, absl::Uniform<uint64_t>(absl::BitGen())));
  if ((IsEngine(table, 0) || IsEngine(table, 1)) &&
      EngineProposals(Policy::Named(settings.policy()).value()).empty())
    return Invalid("the policy bars every proposal that the engine knows");
  TABIYA_ASSIGN_OR_RETURN(const int64_t id, db::AddTable(connection, caller.owner, settings.event(),
                                                         table.SerializeAsString()));
  return InvitationsTo(connection, id, table);
}

absl::StatusOr<v1::Invitations> Invite(db::Connection& connection, const Caller& caller,
                                       const v1::InviteRequest& request) {
  if (request.has_event()) {
    TABIYA_RETURN_IF_ERROR(OwnEvent(connection, caller.owner, request.event()).status());
    v1::Invitations invitations;
    TABIYA_ASSIGN_OR_RETURN(*invitations.mutable_spectators_token(),
                            TokenFor(connection, {.event = request.event()}));
    TABIYA_RETURN_IF_ERROR(db::RenewSpectators(connection, request.event()));
    return invitations;
  }
  TABIYA_ASSIGN_OR_RETURN(const db::TableRow row, db::LockTable(connection, request.table()));
  if (row.owner != caller.owner) return db::NoSuchTable();
  v1::Table table;
  table.ParseFromString(row.state);
  return InvitationsTo(connection, row.id, table);
}

absl::StatusOr<v1::Event> SaveEvent(db::Connection& connection, const Caller& caller,
                                    const v1::Event& given) {
  TABIYA_ASSIGN_OR_RETURN(v1::Event event, Screened(given));
  TABIYA_ASSIGN_OR_RETURN(
      const int64_t id,
      db::SaveEvent(connection, {event.event(), event.SerializeAsString(), caller.owner}));
  event.set_event(id);
  return event;
}

// As the next visit would find it.
DatedTable AsItStands(const db::TableRow& row) {
  v1::Table table;
  table.ParseFromString(row.state);
  if (HasGap(row)) ExcuseTime(table, row.served, row.now);
  PassTime(table, row.now);
  table.set_table(row.id);
  table.set_now(row.now);
  return {SeenFrom(std::move(table), kSpectator), row.date};
}

absl::Status AddTables(db::Connection& connection, const std::string& owner, bool with_exports,
                       v1::TableList& list) {
  const int64_t event = list.event().event();
  TABIYA_ASSIGN_OR_RETURN(
      const auto rows,
      db::ListTables(connection, owner, event, event != 0 ? kMostInAnEvent : kMostListed));
  std::vector<DatedTable> tables;
  for (const db::TableRow& row : rows) {
    v1::Table& brief = *list.add_tables() = tables.emplace_back(AsItStands(row)).table;
    brief.mutable_settings()->clear_policy();
    for (v1::Table::Board& board : *brief.mutable_boards()) board.mutable_game()->clear_steps();
  }
  if (!with_exports) return absl::OkStatus();
  std::ranges::reverse(tables);
  list.set_csv(CsvOf(tables));
  for (const DatedTable& table : tables) *list.mutable_pgn() += PgnOf(table, list.event().name());
  return absl::OkStatus();
}

absl::StatusOr<v1::TableList> ListTables(db::Connection& connection, const Caller& caller,
                                         const v1::ListTablesRequest& request) {
  v1::TableList list;
  std::string owner = caller.owner;
  if (const int64_t watched = Place::Of(caller).value_or(Place()).event; watched != 0) {
    TABIYA_ASSIGN_OR_RETURN(const db::EventRow row, db::GetEvent(connection, watched));
    TABIYA_ASSIGN_OR_RETURN(const v1::Event event,
                            OwnEvent(connection, owner = row.owner, watched));
    list.mutable_event()->set_event(watched);
    list.mutable_event()->set_name(event.name());
  } else if (!caller.IsAdmin() && caller.role != v1::ROLE_USER) {
    return absl::PermissionDeniedError(
        "this needs the token of a user, or of an event's spectators");
  } else if (request.event() != 0) {
    TABIYA_ASSIGN_OR_RETURN(*list.mutable_event(), OwnEvent(connection, owner, request.event()));
  } else {
    TABIYA_ASSIGN_OR_RETURN(const auto rows, db::ListEvents(connection, owner, kMostListed));
    for (const db::EventRow& row : rows) {
      v1::Event& event = *list.add_events();
      event.ParseFromString(row.state);
      event.set_event(row.id);
      event.clear_settings();
      event.clear_proposals();
    }
  }
  TABIYA_RETURN_IF_ERROR(AddTables(connection, owner, request.with_exports(), list));
  return list;
}

}  // namespace

void AddHostRpcs(RpcTable& rpcs) {
  rpcs.AddTransaction(Rpc<v1::TableSettings, v1::Invitations>{"Tables/Create", "CreateTable"},
                      kUserStores, CreateTable);
  rpcs.AddTransaction(Rpc<v1::InviteRequest, v1::Invitations>{"Tables/Invite"}, kUserActs, Invite);
  rpcs.AddTransaction(Rpc<v1::Event, v1::Event>{"Tables/SaveEvent"}, kUserStoresMuch, SaveEvent);
  rpcs.AddTransaction(Rpc<v1::ListTablesRequest, v1::TableList>{"Tables/List", "ListTables"},
                      {.seats = true, .only_reads = true}, ListTables);
}

}  // namespace tabiya
