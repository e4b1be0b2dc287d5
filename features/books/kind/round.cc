#include "features/books/kind/round.h"

#include <cmath>

#include "base/status.h"
#include "coordinator/planning/run_kind.h"
#include "coordinator/planning/stored_inquiry.h"
#include "db/changes.h"
#include "engine/search/search.h"
#include "features/books/plan/importance.h"
#include "features/books/plan/settings.h"
#include "features/books/store/books.h"
#include "proto/engine_name.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

using book::Task;

// Bounds the time for which the run is locked, and has no bearing on the book.
constexpr book::NodeId kResettledAtOnce = 4096;
// Sparring gives up here, since in a won or a tiny game the book may never be left.
constexpr int64_t kPracticeGamesPerPosition = 10;

class Rounds {
 public:
  Rounds(db::Connection& connection, const db::Run& run, v1::RunSpec spec, db::Book book)
      : connection_(connection),
        run_(run),
        spec_(std::move(spec)),
        grow_(spec_.grow()),
        book_(std::move(book)),
        nodes_(connection, book_.id),
        graph_(book_.header, &nodes_),
        inquiry_(connection, run),
        done_(run.done) {}

  absl::StatusOr<int64_t> Advance() {
    if (book_.stale_below > 0) {
      const book::NodeId end = book_.stale_below;
      book_.stale_below = std::max(end - kResettledAtOnce, 0);
      TABIYA_RETURN_IF_ERROR(graph_.PropagateRange(book_.stale_below, end));
      TABIYA_RETURN_IF_ERROR(Save());
      TABIYA_RETURN_IF_ERROR(db::AnnounceChange(connection_));
      return 1;
    }
    const int64_t oldest = run_.planned - book::kRoundsOut;
    TABIYA_ASSIGN_OR_RETURN(auto planned, db::ReadTasks(connection_, book_.id));
    std::vector<Task> due;
    std::vector<Task> out;
    for (db::PlannedTask& each : planned)
      (each.round <= oldest ? due : out).push_back(std::move(each.task));
    inquiry_.Begin(oldest);
    const Eventual<> taken = Ask(due, oldest, /*take_in=*/true);
    if (taken.not_yet()) return QueueMissing();
    TABIYA_RETURN_IF_ERROR(taken.status());
    TABIYA_RETURN_IF_ERROR(inquiry_.Finish());
    TABIYA_RETURN_IF_ERROR(db::DropTasks(connection_, book_.id, oldest));

    TABIYA_ASSIGN_OR_RETURN(const std::vector<Task> tasks, Plan(out));
    TABIYA_RETURN_IF_ERROR(db::AddTasks(connection_, book_.id, run_.planned, tasks));
    inquiry_.Begin(run_.planned);
    TABIYA_RETURN_IF_ERROR(Ask(tasks, run_.planned, /*take_in=*/false).status());
    TABIYA_RETURN_IF_ERROR(Save());
    TABIYA_RETURN_IF_ERROR(db::SetProgress(connection_, run_.id, run_.planned + 1, done_));
    if (tasks.empty() && out.empty()) TABIYA_RETURN_IF_ERROR(db::EndRun(connection_, run_.id, ""));
    TABIYA_ASSIGN_OR_RETURN(const int64_t queued, QueueMissing());
    return queued + 1;
  }

 private:
  // If a job has been given up, the run fails. The book is whole as far as it got.
  absl::StatusOr<int64_t> QueueMissing() {
    TABIYA_ASSIGN_OR_RETURN(const db::Queued queued, inquiry_.QueueMissing());
    if (!queued.given_up) return queued.jobs;
    TABIYA_RETURN_IF_ERROR(db::DropJobs(connection_, run_.id));
    TABIYA_RETURN_IF_ERROR(db::EndRun(connection_, run_.id, *queued.given_up));
    return 1;
  }

  // An outside engine would play one game again and again.
  book::Source Player() const {
    return {IsOutside(spec_.engine()) ? EngineIdentity() : spec_.engine(), grow_.game_nodes()};
  }

  // Games wait until every search is in, so that the most important positions stay the same.
  absl::StatusOr<std::vector<Task>> Plan(const std::vector<Task>& out) {
    TABIYA_ASSIGN_OR_RETURN(const Position line, PositionOf(grow_));
    if (!out.empty() && out[0].kind == Task::kPlay) return PlanGames(line, out);
    const int64_t wanted = static_cast<int64_t>(grow_.positions()) - (grow_.refresh() ? done_ : 0);
    book::Goal goal{line, wanted, grow_.round(), static_cast<book::Towards>(grow_.towards()),
                    grow_.depth()};
    TABIYA_ASSIGN_OR_RETURN(goal.games, GamesToFollow(grow_));
    goal.sparring = NextSparring();
    TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection_));
    TABIYA_ASSIGN_OR_RETURN(std::vector<Task> tasks, book::PlanSearches(graph_, goal, out));
    if (tasks.empty() && out.empty()) return PlanGames(line, out);
    return tasks;
  }

  // A game that goes round a cycle of the book is stopped some time after the last has begun.
  book::Sparring NextSparring() {
    const auto last =
        kPracticeGamesPerPosition * static_cast<int64_t>(grow_.positions()) / grow_.round();
    if (run_.planned > last + book::kRoundsOut * int64_t{kMaxStepsFollowed}) return {};
    return {std::move(replies_), run_.planned <= last ? grow_.round() : 0,
            Combine(grow_.seed(), run_.planned), grow_.nodes()};
  }

  // With about as many games as a round has searches.
  absl::StatusOr<std::vector<Task>> PlanGames(const Position& line, const std::vector<Task>& out) {
    TABIYA_ASSIGN_OR_RETURN(const book::Node* start,
                            graph_.Lookup(book::CanonicalFormOf(line).key));
    TABIYA_ASSIGN_OR_RETURN(const auto important,
                            book::MostImportant(graph_, start->id, grow_.played_positions()));
    std::vector<Task> tasks;
    for (const book::Reached& reached : important) {
      const book::Node& node = graph_[reached.node];
      const bool played = node.games && node.games->Count() >= grow_.games() &&
                          graph_.header().sources[node.games->source] == Player();
      if (played || node.IsOver() || std::ranges::count(out, node.id, &Task::node) > 0) continue;
      tasks.push_back({Task::kPlay, node.id});
      if (tasks.size() * grow_.games() >= 2 * size_t{grow_.round()}) break;
    }
    return tasks;
  }

  // Not yet, until all the tasks' results are stored.
  Eventual<> Ask(const std::vector<Task>& tasks, int64_t round, bool take_in) {
    if (tasks.empty()) return Done();
    if (tasks[0].kind == Task::kPlay) return AskGames(tasks, take_in);
    TABIYA_ASSIGN_OR_RETURN(const auto queries, book::QueriesOf(graph_, tasks));
    const Eventual<std::vector<book::Reply>> replies = AskPartner(tasks, round);
    TABIYA_ASSIGN_OR_AWAIT(const auto results, inquiry_.Search(queries, {grow_.nodes()}));
    TABIYA_AWAIT(replies);
    if (!take_in) return Done();
    replies_ = *replies;
    const int source = graph_.header().InternSource({spec_.engine(), grow_.nodes()});
    std::vector<book::OutOfBook> answers;
    for (size_t i = 0; i < results.size(); ++i) {
      const v1::Line& best = results[i].lines(0);
      answers.push_back({WhiteScoreOf(best, queries[i].position), best.steps(), source});
      const auto thousandths = [](double chance) {
        return static_cast<int>(std::lround(1000 * chance));
      };
      if (IsOutside(spec_.engine()) && best.has_chances()) {
        const int wins = std::clamp(thousandths(best.chances().white_wins()), 0, 1000);
        answers.back().chances = {
            wins, std::clamp(thousandths(best.chances().black_wins()), 0, 1000 - wins)};
      }
    }
    done_ += std::ranges::count_if(tasks, [&](const Task& task) {
      return task.adds != 0 || (grow_.refresh() && task.kind == Task::kRefresh);
    });
    TABIYA_RETURN_IF_ERROR(book::TakeIn(graph_, tasks, std::move(answers)));
    return Done();
  }

  // Each reply is a game of one turn.
  Eventual<std::vector<book::Reply>> AskPartner(const std::vector<Task>& tasks, int64_t round) {
    GameSeries series{SettingsForGames(grow_.game_nodes(), grow_.game_nodes()),
                      graph_.header().rule_set};
    series.settings.set_max_turns(1);
    series.settings.mutable_white()->set_diversity(book::kSparringDiversity);
    series.settings.mutable_black()->set_diversity(book::kSparringDiversity);
    series.engine = Player().engine;
    std::vector<book::Reply> replies;
    for (const Task& task : tasks) {
      if (task.kind != Task::kSpar) continue;
      series.fens.push_back(graph_[task.node].fen);
      series.seeds.push_back(SeedOfGame(Combine(grow_.seed(), round), std::ssize(replies)));
      replies.push_back({task.node});
    }
    if (replies.empty()) return replies;
    TABIYA_ASSIGN_OR_AWAIT(const auto games, inquiry_.Play(series));
    for (size_t i = 0; i < games.size(); ++i) replies[i].step = FirstStepOf(games[i].steps());
    return replies;
  }

  Eventual<> AskGames(const std::vector<Task>& tasks, bool take_in) {
    v1::GameSettings settings = SettingsForGames(grow_.game_nodes(), grow_.game_nodes());
    std::vector<Eventual<std::vector<db::GameOutline>>> played;
    for (const Task& task : tasks) {
      TABIYA_RETURN_IF_ERROR(graph_.Load({task.node}));
      GameSeries series =
          SeriesOf(settings, graph_.PositionAt(task.node), grow_.seed(), 0, grow_.games());
      series.engine = Player().engine;
      played.push_back(inquiry_.Outline(series));
    }
    for (const auto& outlines : played) TABIYA_AWAIT(outlines);
    for (size_t i = 0; take_in && i < tasks.size(); ++i) {
      book::Games games{graph_.header().InternSource(Player())};
      std::set<int64_t> digests;
      for (const db::GameOutline& game : *played[i]) {
        ++games.by_points.at(game.white_points);
        digests.insert(game.digest);
      }
      games.distinct = std::ssize(digests);
      graph_.SetGames(tasks[i].node, games);
      ++done_;
    }
    return Done();
  }

  absl::Status Save() {
    book_.header = graph_.header();
    TABIYA_RETURN_IF_ERROR(db::SaveBook(connection_, book_));
    return nodes_.Write(graph_, std::vector(graph_.changed().begin(), graph_.changed().end()));
  }

  db::Connection& connection_;
  const db::Run& run_;
  const v1::RunSpec spec_;
  const v1::Grow& grow_;
  db::Book book_;
  db::BookNodes nodes_;
  book::Graph graph_;
  StoredInquiry inquiry_;
  int64_t done_;
  std::vector<book::Reply> replies_;  // Of the round that has just been taken in.
};

}  // namespace

absl::StatusOr<int64_t> AdvanceBook(db::Connection& connection, const db::Run& run, db::Book book) {
  TABIYA_ASSIGN_OR_RETURN(const bool waiting,
                          db::InquiryHasJobs(connection, run.id, run.planned - book::kRoundsOut));
  if (waiting) return 0;
  return Rounds(connection, run, SpecOf(run), std::move(book)).Advance();
}

}  // namespace tabiya
