#include "features/books/kind/theory.h"

#include "base/content_hash.h"
#include "coordinator/input_positions.h"
#include "coordinator/planning/inquiry_kind.h"
#include "db/book_files.h"
#include "engine/book/file.h"
#include "features/books/plan/theory.h"
#include "features/books/service/page.h"
#include "features/books/service/stored.h"
#include "features/books/theory/evidence.h"
#include "features/books/theory/traps.h"
#include "proto/engine_name.h"

namespace tabiya {
namespace {

// Keeps the stored book as it now stands, and returns the hash of that file.
absl::StatusOr<std::string> KeepAsFile(const NewRun& run, const std::string& name) {
  std::string file;
  TABIYA_RETURN_IF_ERROR(run.connection.Transact([&]() -> absl::Status {
    TABIYA_ASSIGN_OR_RETURN(file, FileOfBook(run.connection, run.owner, name));
    return absl::OkStatus();
  }));
  const std::string hash = ContentHash(file);
  TABIYA_RETURN_IF_ERROR(db::KeepBookFile(run.connection, run.owner, hash, file));
  return hash;
}

absl::StatusOr<book::Graph> BookOf(db::Connection& connection, const v1::Theory& spec) {
  TABIYA_ASSIGN_OR_RETURN(const std::string file, db::ReadBookFile(connection, spec.book_file()));
  TABIYA_ASSIGN_OR_RETURN(book::Graph graph, book::ParseFile(file));
  TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(graph.header().rule_set, ""));
  TABIYA_RETURN_IF_ERROR(theory::CheckIsWholeGame(start));
  if (graph.WithKey(book::CanonicalFormOf(start).key) == nullptr || graph.header().sources.empty())
    return Invalid("the book does not have the start position of chessplus");
  return graph;
}

// The block that has the book's pages, and its shortlist of traps.
absl::StatusOr<v1::TheoryBlock> FirstEntriesOf(db::Connection& connection, const v1::Theory& spec) {
  TABIYA_ASSIGN_OR_RETURN(book::Graph graph, BookOf(connection, spec));
  TABIYA_ASSIGN_OR_RETURN(const Position start, Position::FromFen(graph.header().rule_set, ""));
  v1::ShowBookRequest request;
  request.set_book(spec.book());
  request.set_fen(start.Fen());
  TABIYA_ASSIGN_OR_RETURN(const v1::BookPage first, PageOf(graph, request));
  v1::TheoryBlock block;
  *block.add_pages() = first;
  TABIYA_ASSIGN_OR_RETURN(const auto traps, theory::TrapsIn(graph, start));
  block.mutable_traps()->Assign(traps.begin(), traps.end());
  for (int i = 0; i < std::min(theory::kEntriesListed, first.steps_size()); ++i) {
    request.set_steps(FirstStepOf(first.steps(i).line().steps()));
    TABIYA_ASSIGN_OR_RETURN(*block.add_pages(), PageOf(graph, request));
  }
  return block;
}

Eventual<v1::TheoryBlock> PagesAndTraps(db::Connection& connection, const v1::Theory& spec,
                                        Inquiry& inquiry) {
  TABIYA_ASSIGN_OR_RETURN(v1::TheoryBlock block, inquiry.Resume<v1::TheoryBlock>());
  if (block.pages().empty()) {
    TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
    TABIYA_ASSIGN_OR_RETURN(block, FirstEntriesOf(connection, spec));
    inquiry.Checkpoint(block);
  }
  const std::vector shortlist(block.traps().begin(), block.traps().end());
  TABIYA_ASSIGN_OR_AWAIT(const auto traps,
                         theory::Confirmed(shortlist, inquiry, TrapNodesOf(spec)));
  block.mutable_traps()->Assign(traps.begin(), traps.end());
  return block;
}

absl::StatusOr<v1::TheoryBlock> GivenGames(db::Connection& connection, int64_t run,
                                           const TheoryPlan::Block& games) {
  TABIYA_ASSIGN_OR_RETURN(const auto input, ReadInput(connection, run, games.first, games.end));
  v1::TheoryBlock block;
  for (const v1::InputPosition& given : input) {
    TABIYA_ASSIGN_OR_RETURN(const Position end, PositionOf(given));
    TABIYA_ASSIGN_OR_RETURN(const int points, PointsOfGivenGame(given, end));
    v1::TheoryBlock::Game& game = *block.add_games();
    game.set_steps(given.steps());
    game.set_white_points(points);
    game.set_file(given.file().empty() ? "the submission" : given.file());
  }
  return block;
}

class TheoryRuns : public InquiryKind {
 public:
  const char* name() const override { return "theory"; }

  absl::StatusOr<v1::Job> Prepare(const NewRun& run, v1::RunSpec& spec) const override {
    if (IsOutside(spec.engine()))
      return Invalid("an outside engine does not play chessplus; use tabiya");
    v1::Theory& theory = *spec.mutable_theory();
    if (theory.book_file().empty()) {
      TABIYA_ASSIGN_OR_RETURN(*theory.mutable_book_file(), KeepAsFile(run, theory.book()));
    }
    // The run shows pages of the book, and a published run shows the hash of one that may be
    // private.
    TABIYA_RETURN_IF_ERROR(db::CheckHoldsBookFile(run.connection, run.owner, theory.book_file()));
    TABIYA_RETURN_IF_ERROR(BookOf(run.connection, theory).status());
    TABIYA_ASSIGN_OR_RETURN(theory, Completed(theory));
    return GameTemplate(spec.engine(), SettingsForGames(theory.nodes(), theory.nodes()),
                        theory::ChessPlus());
  }

  absl::StatusOr<Intake> IntakeFor(const v1::RunSpec& /*spec*/) const override {
    return Intake{
        .admit = [](const v1::InputPosition& input,
                    const Position& end) { return PointsOfGivenGame(input, end).status(); },
        .keeps_refused = false};
  }

  absl::Status Size(const v1::RunSpec& spec, int64_t positions, db::Run& run) const override {
    if (positions > 0 && positions == run.refused)
      return Invalid("the files hold no whole game of chessplus");
    TABIYA_RETURN_IF_ERROR(CheckLimit("the games", positions - run.refused, kMaxTheoryGames));
    const TheoryPlan plan(spec.theory(), positions - run.refused);
    run.ordinals = plan.Records();
    run.total = plan.Total();
    return absl::OkStatus();
  }

  absl::StatusOr<v1::Summary> Summarize(db::Connection& connection,
                                        const db::Run& run) const override {
    constexpr int64_t kPage = 256;
    theory::Evidence evidence;
    for (int64_t first = 0; first < run.planned; first += kPage) {
      TABIYA_ASSIGN_OR_RETURN(const auto records, Export(connection, run, first, first + kPage));
      for (const v1::ExportResponse& record : records) TABIYA_RETURN_IF_ERROR(evidence.Add(record));
    }
    evidence.Finish();
    v1::Summary summary;
    *summary.mutable_theory() = EffectsOf(evidence);
    return summary;
  }

 private:
  absl::StatusOr<Planner> MakePlanner(db::Connection& connection, const db::Run& run,
                                      Inquiry& inquiry) const override {
    TABIYA_ASSIGN_OR_RETURN(const int64_t given, db::CountPositions(connection, run.id));
    return [&, given,
            plan = TheoryPlan(SpecOf(run).theory(), given)](int64_t ordinal) -> Eventual<Answer> {
      Answer answer{.counts = plan.CountOf(ordinal)};
      v1::TheoryBlock& block = *answer.record.add_theory_blocks();
      if (ordinal == 0) {
        TABIYA_ASSIGN_OR_AWAIT(block, PagesAndTraps(connection, SpecOf(run).theory(), inquiry));
      } else if (const TheoryPlan::Block& games = plan.BlockOf(ordinal);
                 given > 0 && games.habit.empty()) {
        TABIYA_ASSIGN_OR_RETURN(block, GivenGames(connection, run.id, games));
      } else {
        TABIYA_ASSIGN_OR_AWAIT(block, plan.Play(games, inquiry));
      }
      return answer;
    };
  }

  absl::StatusOr<Answer> Failure(db::Connection& connection, const db::Run& run, int64_t ordinal,
                                 const std::string& /*error*/) const override {
    TABIYA_ASSIGN_OR_RETURN(const int64_t given, db::CountPositions(connection, run.id));
    Answer answer{.counts = TheoryPlan(SpecOf(run).theory(), given).CountOf(ordinal)};
    if (ordinal == 0) {
      v1::TheoryBlock& block = *answer.record.add_theory_blocks();
      TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
      TABIYA_ASSIGN_OR_RETURN(block, FirstEntriesOf(connection, SpecOf(run).theory()));
      block.clear_traps();
    }
    return answer;
  }
};

}  // namespace

const RunKind& TheoryKind() {
  static const TheoryRuns kKind;
  return kKind;
}

}  // namespace tabiya
