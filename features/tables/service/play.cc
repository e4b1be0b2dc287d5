// The calls of players and spectators.
#include "base/content_hash.h"
#include "features/tables/engine_seat.h"
#include "features/tables/output.h"
#include "features/tables/referee.h"
#include "features/tables/service/place.h"
#include "features/tables/service/service.h"
#include "features/tables/service/vigil.h"

namespace tabiya {
namespace {

class Visits {
 public:
  explicit Visits(db::Database& database) : database_(database), vigil_(database) {}

  // The engine acts first.
  absl::StatusOr<v1::Table> Watch(const Caller& caller, const v1::TableAction& request) {
    TABIYA_ASSIGN_OR_RETURN(Place place, Place::Of(caller));
    if (place.event != 0) place.table = request.table();
    TABIYA_ASSIGN_OR_RETURN(v1::Table table, Visit(place, request.key(), place.seat, nullptr));
    if (place.seat == kSpectator) return SeenFrom(std::move(table), place.seat);
    // It thinks with no lock held. If the table has changed meanwhile, the next call tries again.
    if (const auto action = EngineAction(SeenFrom(table, 1 - place.seat), table.seed()))
      table = Visit(place, request.key(), 1 - place.seat, &*action).value_or(table);
    return SeenFrom(std::move(table), place.seat);
  }

  absl::StatusOr<v1::Table> Act(const Caller& caller, const v1::TableAction& action) {
    TABIYA_ASSIGN_OR_RETURN(const Place place, Place::Of(caller));
    if (place.seat == kSpectator) return absl::PermissionDeniedError("a spectator may only watch");
    TABIYA_ASSIGN_OR_RETURN(v1::Table table, Visit(place, action.key(), place.seat, &action));
    return SeenFrom(std::move(table), place.seat);
  }

 private:
  // Brings the table up to date, has `actor` take the action if there is one, and returns all of
  // it.
  absl::StatusOr<v1::Table> Visit(Place place, const std::string& key, int actor,
                                  const v1::TableAction* action) {
    const auto visit = [&](db::Connection& connection) -> absl::StatusOr<v1::Table> {
      TABIYA_ASSIGN_OR_RETURN(const db::TableRow row, db::LockTable(connection, place.table));
      if (place.event != 0 && place.event != row.event) return db::NoSuchTable();
      v1::Table table;
      table.ParseFromString(row.state);
      if (table.phase() != v1::Table::PHASE_OVER && (HasGap(row) || !vigil_.IsKeptAt(row.id))) {
        ExcuseTime(table, row.served, row.now);
        TABIYA_RETURN_IF_ERROR(db::NoteResumed(connection, row.id));
      }
      PassTime(table, row.now);
      if (place.seat != kSpectator)
        TABIYA_RETURN_IF_ERROR(TakeSeat(table, place.seat, ContentHash(key), row.now));
      if (action != nullptr) TABIYA_RETURN_IF_ERROR(Apply(table, actor, *action, row.now));
      TABIYA_RETURN_IF_ERROR(db::SaveTable(connection, row.id, table.SerializeAsString()));
      table.set_table(row.id);
      table.set_now(row.now);
      v1::Event event;
      if (row.event != 0 && IsInPlayOrOver(table)) {
        TABIYA_ASSIGN_OR_RETURN(const db::EventRow stored, db::GetEvent(connection, row.event));
        event.ParseFromString(stored.state);
      }
      table.set_pgn(PgnOf({table, row.date}, event.name()));
      return table;
    };
    TABIYA_ASSIGN_OR_RETURN(v1::Table table, database_.Transact(visit));
    table.phase() == v1::Table::PHASE_OVER ? vigil_.EndAt(place.table) : vigil_.KeepAt(place.table);
    return table;
  }

  db::Database& database_;
  Vigil vigil_;
};

}  // namespace

void AddPlayRpcs(RpcTable& rpcs, const ServiceContext& context) {
  // A clock is running.
  constexpr Access kSeated = {v1::ROLE_SEAT, Gate::kHeavy, /*urgent=*/true};
  const auto visits = std::make_shared<Visits>(context.database);
  rpcs.Add(Rpc<v1::TableAction, v1::Table>{"Tables/Get", "GetTable"}, kSeated,
           [visits](ServerCall& call, const v1::TableAction& request) {
             return visits->Watch(call.caller(), request);
           });
  rpcs.Add(Rpc<v1::TableAction, v1::Table>{"Tables/Act"}, kSeated,
           [visits](ServerCall& call, const v1::TableAction& action) {
             return visits->Act(call.caller(), action);
           });
}

}  // namespace tabiya
