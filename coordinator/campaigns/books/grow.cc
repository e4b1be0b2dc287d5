#include "coordinator/campaigns/books/grow.h"

#include "coordinator/books/shelf.h"
#include "coordinator/campaigns/books/round.h"
#include "db/rewinding.h"
#include "engine/status.h"
#include "proto/books.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

absl::Status CheckLine(const Position& line) {
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the steps of the line", line.history().size(), kMostStepsOfABookLine));
  for (Position position = line;; position.Undo()) {
    if (const std::optional<Outcome> ending = position.Ending())
      return Invalid("the game is over at ", position.Fen(), ": ", NameOf(ending->reason));
    if (position.history().empty()) return absl::OkStatus();
  }
}

absl::Status CheckIsOf(const db::Book& book, const std::string& rule_set) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet named, RuleSetNamed(rule_set));
  if (named == book.heading.rule_set) return absl::OkStatus();
  return Invalid("the book ", book.name, " is of ", book.heading.rule_set.name(), ", not ",
                 named.name());
}

absl::Status CheckHolds(db::Connection& connection, const db::Book& book, const Position& start) {
  TABIYA_ASSIGN_OR_RETURN(const Position root,
                          Position::FromFen(book.heading.rule_set, book.heading.fen));
  const uint64_t key = book::FormOf(start).key;
  TABIYA_ASSIGN_OR_RETURN(const auto found, db::BookNodes(connection, book.id).Find({key}));
  if (!found.empty() || key == book::FormOf(root).key) return absl::OkStatus();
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
  book::Heading& heading = book.heading;
  // The run's games may need one more.
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("a book's engines and budgets", heading.sources.size() + 2, book::kMostSources));
  const int source = heading.Keep({spec.engine(), grow.nodes()});
  book::Aim aim{.width = static_cast<book::Cost>(grow.width())};
  if (grow.repertoire() != v1::COLOUR_UNSPECIFIED) aim.repertoire = ColorFrom(grow.repertoire());
  if (grow.refresh()) aim.fresh_source = source;
  if (std::exchange(heading.aim, aim) != aim) book.stale_below = heading.positions;
  book.nodes = grow.nodes();
  book.run = run.id;
  TABIYA_RETURN_IF_ERROR(db::SaveBook(connection, book));
  TABIYA_RETURN_IF_ERROR(db::DropTasks(connection, book.id));
  TABIYA_RETURN_IF_ERROR(db::AddRunToBook(connection, book.id, run.id));
  return db::SetProgress(connection, run.id, 0, grow.refresh() ? 0 : heading.positions);
}

// In a replay, a run begins once those before it have ended.
absl::StatusOr<int64_t> BeginInTurn(db::Connection& connection, const db::Run& run) {
  TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, run.book));
  if (std::ranges::find_if(runs, &db::Run::IsUnfinished)->id != run.id) return 0;
  TABIYA_ASSIGN_OR_RETURN(db::Book book, db::GetBook(connection, run.book));
  absl::Status status = Begin(connection, run, std::move(book));
  if (absl::IsInvalidArgument(status)) status = db::EndRun(connection, run.id, MessageOf(status));
  TABIYA_RETURN_IF_ERROR(status);
  return 1;
}

class Grow : public Campaign {
 public:
  const char* kind() const override { return "grow"; }

  absl::Status Inherit(db::Connection& connection, const std::string& owner,
                       v1::RunSpec& spec) const override {
    v1::Grow& grow = *spec.mutable_grow();
    const absl::StatusOr<db::Book> book = db::FindBook(connection, owner, grow.book());
    if (!book.ok())
      return absl::IsNotFound(book.status()) && !grow.refresh() ? absl::OkStatus() : book.status();
    if (grow.rule_set().empty()) grow.set_rule_set(book->heading.rule_set.name());
    if (grow.fen().empty()) grow.set_fen(book->heading.fen);
    if (grow.nodes() == 0) grow.set_nodes(book->nodes);
    if (grow.width() == 0) grow.set_width(book->heading.aim.width);
    return CheckIsOf(*book, grow.rule_set());
  }

  absl::StatusOr<v1::Job> Prepare(v1::RunSpec& spec) const override {
    v1::Grow& grow = *spec.mutable_grow();
    TABIYA_ASSIGN_OR_RETURN(grow, Completed(grow));
    TABIYA_ASSIGN_OR_RETURN(const Position line, PositionOf(grow));
    TABIYA_RETURN_IF_ERROR(book::CheckHasNoChance(line.rule_set()));
    TABIYA_RETURN_IF_ERROR(CheckLine(line));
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
      book = db::Book{.name = grow.book(), .heading = {rule_set, grow.fen()}, .owner = run.owner};
    return book.ok() ? Begin(connection, run, *std::move(book)) : book.status();
  }

  bool MayPlan(const db::Run& /*run*/) const override { return true; }

  absl::StatusOr<int64_t> Advance(db::Connection& connection, const db::Run& run) const override {
    TABIYA_ASSIGN_OR_RETURN(db::Book book, db::GetBook(connection, run.book));
    if (book.run != run.id) return BeginInTurn(connection, run);
    if (run.planned < run.ordinals) return AdvanceBook(connection, run, std::move(book));
    // This is a replay, at the round where the run was cut short.
    TABIYA_RETURN_IF_ERROR(db::DropJobs(connection, run.id));
    TABIYA_RETURN_IF_ERROR(db::SetRunState(connection, run.id, "cancelled"));
    return 1;
  }

  absl::Status Retry(db::Connection& connection, const db::Run& run) const override {
    const absl::StatusOr<db::Book> book = db::GetBook(connection, run.book);
    if (book.ok() && book->run == run.id) return Campaign::Retry(connection, run);
    if (!book.ok() && !absl::IsNotFound(book.status())) return book.status();
    return absl::FailedPreconditionError("its book has moved on, or is gone; use tabiya book grow");
  }

  // A book keeps no earlier states, so it starts again. What came before the first withdrawn result
  // is stored, and costs no search.
  absl::Status Rewind(db::Connection& connection, const db::Run& run,
                      int64_t /*first*/) const override {
    if (run.book == 0) return absl::OkStatus();
    TABIYA_ASSIGN_OR_RETURN(const auto runs, db::RunsOfBook(connection, run.book));
    for (const db::Run& each : runs) TABIYA_RETURN_IF_ERROR(db::RewindGrowth(connection, each));
    return ResetBook(connection, run.book);
  }

  absl::StatusOr<std::vector<v1::ExportResponse>> Export(db::Connection& /*connection*/,
                                                         const db::Run& run, int64_t /*first*/,
                                                         int64_t /*end*/) const override {
    return absl::FailedPreconditionError(
        absl::StrCat("run ", run.id, " has no records but its book"));
  }
};

}  // namespace

const Campaign& GrowCampaign() {
  static const Grow kCampaign;
  return kCampaign;
}

}  // namespace tabiya
