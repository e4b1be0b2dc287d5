#include "features/books/kind/grow.h"

#include "base/status.h"
#include "coordinator/planning/jobs.h"
#include "db/rewinding.h"
#include "features/books/kind/round.h"
#include "features/books/plan/settings.h"
#include "features/books/service/stored.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

absl::Status CheckLine(const Position& line) {
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the steps of the line", line.history().size(), kMaxStepsOfABookLine));
  for (Position position = line;; position.Undo()) {
    if (const std::optional<Outcome> ending = position.Ending())
      return Invalid("the game is over at ", position.Fen(), ": ", NameOf(ending->reason));
    if (position.history().empty()) return absl::OkStatus();
  }
}

absl::Status CheckIsOf(const db::Book& book, const std::string& rule_set) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet named, RuleSetNamed(rule_set));
  if (named == book.header.rule_set) return absl::OkStatus();
  return Invalid("the book ", book.name, " is of ", book.header.rule_set.name(), ", not ",
                 named.name());
}

absl::Status CheckHolds(db::Connection& connection, const db::Book& book, const Position& start) {
  TABIYA_ASSIGN_OR_RETURN(const Position root,
                          Position::FromFen(book.header.rule_set, book.header.fen));
  const uint64_t key = book::CanonicalFormOf(start).key;
  TABIYA_ASSIGN_OR_RETURN(const auto found, db::BookNodes(connection, book.id).Find({key}));
  if (!found.empty() || key == book::CanonicalFormOf(root).key) return absl::OkStatus();
  return Invalid("the book ", book.name, " does not have ", start.Fen(),
                 "; give the steps that lead there from a position that it has");
}

// Aims the book as the run asks, and makes the run its current one.
absl::Status Begin(db::Connection& connection, const db::Run& run, db::Book book) {
  const v1::RunSpec spec = SpecOf(run);
  const v1::Grow& grow = spec.grow();
  TABIYA_ASSIGN_OR_RETURN(const Position line, PositionOf(grow));
  TABIYA_RETURN_IF_ERROR(CheckIsOf(book, grow.rule_set()));
  TABIYA_RETURN_IF_ERROR(CheckHolds(connection, book, line.Start()));
  book::Header& header = book.header;
  // The run's games may need one more.
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("a book's engines and budgets", header.sources.size() + 2, book::kMaxSources));
  const int source = header.InternSource({spec.engine(), grow.nodes()});
  book::Aim aim{.width = static_cast<book::Cost>(grow.width())};
  if (grow.repertoire() != v1::COLOUR_UNSPECIFIED) aim.repertoire = ColorFrom(grow.repertoire());
  if (grow.refresh()) aim.fresh_source = source;
  if (std::exchange(header.aim, aim) != aim) book.stale_below = header.positions;
  book.nodes = grow.nodes();
  book.run = run.id;
  TABIYA_RETURN_IF_ERROR(db::SaveBook(connection, book));
  TABIYA_RETURN_IF_ERROR(db::DropTasks(connection, book.id));
  TABIYA_RETURN_IF_ERROR(db::AddRunToBook(connection, book.id, run.id));
  return db::SetProgress(connection, run.id, 0, grow.refresh() ? 0 : header.positions);
}

// In a replay, a run begins once those before it have ended.
absl::StatusOr<int64_t> BeginInTurn(db::Connection& connection, const db::Run& run, db::Book book) {
  TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, book.id));
  if (std::ranges::find_if(runs, &db::Run::IsUnfinished)->id != run.id) return 0;

  absl::Status status = Begin(connection, run, std::move(book));
  if (absl::IsInvalidArgument(status)) status = db::EndRun(connection, run.id, MessageOf(status));
  TABIYA_RETURN_IF_ERROR(status);
  return 1;
}

// Fills in what the request leaves to the book's last run.
absl::Status Inherit(db::Connection& connection, const std::string& owner, v1::Grow& grow) {
  const absl::StatusOr<db::Book> book = db::FindBook(connection, owner, grow.book());
  if (!book.ok())
    return absl::IsNotFound(book.status()) && !grow.refresh() ? absl::OkStatus() : book.status();
  if (grow.rule_set().empty()) grow.set_rule_set(book->header.rule_set.name());
  if (grow.fen().empty()) grow.set_fen(book->header.fen);
  if (grow.nodes() == 0) grow.set_nodes(book->nodes);
  if (grow.width() == 0) grow.set_width(book->header.aim.width);
  return CheckIsOf(*book, grow.rule_set());
}

absl::Status UnlessDeleted(const absl::Status& book) {
  return absl::IsNotFound(book) ? absl::OkStatus() : book;
}

class GrowRuns : public RunKind {
 public:
  const char* name() const override { return "grow"; }

  absl::Status CheckPortable() const override {
    return absl::FailedPreconditionError(
        "a book travels as a file of its own; use tabiya book export");
  }

  absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const override {
    v1::Grow& grow = *spec.mutable_grow();
    TABIYA_RETURN_IF_ERROR(Inherit(run.connection, run.owner, grow));
    TABIYA_ASSIGN_OR_RETURN(grow, Completed(grow));
    TABIYA_ASSIGN_OR_RETURN(const Position line, PositionOf(grow));
    TABIYA_RETURN_IF_ERROR(run.pinning.Need(line.rule_set()));
    TABIYA_RETURN_IF_ERROR(book::CheckHasNoChance(line.rule_set()));
    TABIYA_RETURN_IF_ERROR(CheckLine(line));
    TABIYA_RETURN_IF_ERROR(GamesToFollow(grow).status());
    SetPosition(line, grow);
    v1::Job job;
    job.mutable_search()->set_engine(spec.engine());
    job.mutable_search()->mutable_settings()->set_nodes(grow.nodes());
    if (!IsReproducible(job.search().settings(), spec.engine())) job.set_nonce(FreshNonce());
    return job;
  }

  // The rounds are the ordinals, and nobody knows how many there will be.
  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions > 0) return Invalid("a run that grows a book takes no positions");
    run.ordinals = INT64_MAX;
    run.total = static_cast<int64_t>(spec.grow().positions() + spec.grow().played_positions());
    return absl::OkStatus();
  }

  absl::Status Open(db::Connection& connection, const db::Run& run) const override {
    const v1::Grow grow = SpecOf(run).grow();
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(grow.rule_set()));
    absl::StatusOr<db::Book> book =
        TakeOverBook(connection, run.owner, grow.book(), /*to_delete=*/false);
    if (absl::IsNotFound(book.status()))
      book = db::Book{.name = grow.book(), .header = {rule_set, grow.fen()}, .owner = run.owner};
    return book.ok() ? Begin(connection, run, *std::move(book)) : book.status();
  }

  bool MayPlan(const db::Run& /*run*/) const override { return true; }

  absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const override {
    TABIYA_ASSIGN_OR_RETURN(db::Book book, db::BookOfRun(connection, run.id));
    if (book.run != run.id) return BeginInTurn(connection, run, std::move(book));
    if (run.planned < run.ordinals) return AdvanceBook(connection, run, std::move(book));
    // This is a replay, at the round where the run was cut short.
    TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, run.id));
    TABIYA_RETURN_IF_ERROR(db::SetRunState(connection, run.id, "cancelled"));
    return 1;
  }

  absl::Status Retry(db::Connection& connection, const db::Run& run) const override {
    const absl::StatusOr<db::Book> book = db::BookOfRun(connection, run.id);
    if (book.ok() && book->run == run.id) return RunKind::Retry(connection, run);
    if (!book.ok() && !absl::IsNotFound(book.status())) return book.status();
    return absl::FailedPreconditionError("its book has moved on, or is gone; use tabiya book grow");
  }

  // A book keeps no earlier states, so it starts again. What came before the first withdrawn result
  // is stored, and costs no search.
  absl::Status Rewind(db::Connection& connection, const db::Run& run, int64_t /*first*/,
                      v1::Withdrawal& withdrawal) const override {
    const absl::StatusOr<db::Book> book = db::BookOfRun(connection, run.id);
    if (!book.ok()) return UnlessDeleted(book.status());
    TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, book->id));
    for (const db::Run& each : runs) {
      TABIYA_RETURN_IF_ERROR(db::RewindToStart(connection, each));
      withdrawal.add_runs(each.id);
    }
    withdrawal.add_books(book->name);
    return ResetBook(connection, book->id);
  }

  absl::Status Upgrade(db::Connection& connection, const db::Run& run,
                       v1::RunSpec& spec) const override {
    TABIYA_ASSIGN_OR_RETURN(const db::Book book, db::BookOfRun(connection, run.id));
    spec.mutable_grow()->set_refresh(true);
    spec.mutable_grow()->set_positions(book.header.positions);
    return absl::OkStatus();
  }

  absl::Status PlanDeletion(db::Connection& connection, const db::Run& run,
                            v1::Deletion& deletion) const override {
    const absl::StatusOr<db::Book> book = db::BookOfRun(connection, run.id);
    if (!book.ok()) return UnlessDeleted(book.status());
    deletion.set_book(book->name);
    if (deletion.obstacle().empty())
      deletion.set_obstacle("the book " + book->name +
                            " would need it for a replay; delete the book first");
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& /*connection*/,
                                                         const db::Run& run, int64_t /*first*/,
                                                         int64_t /*end*/) const override {
    return absl::FailedPreconditionError(
        absl::StrCat("run ", run.id, " has no records but its book"));
  }
};

}  // namespace

const RunKind& GrowKind() {
  static const GrowRuns kKind;
  return kKind;
}

}  // namespace tabiya
