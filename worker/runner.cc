#include "worker/runner.h"

#include <new>

#include "engine/search/search.h"
#include "engine/status.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

absl::Status CheckEngine(const std::string& engine) {
  if (engine == EngineIdentity()) return absl::OkStatus();
  return Invalid("the job needs the engine ", engine, " and this worker has ", EngineIdentity());
}

absl::Status Search(const v1::SearchJob& job, const std::atomic<bool>& stop,
                    v1::SearchResult& message) {
  TABIYA_RETURN_IF_ERROR(CheckEngine(job.engine()));
  TABIYA_ASSIGN_OR_RETURN(const v1::SearchSettings settings, Completed(job.settings()));
  TABIYA_ASSIGN_OR_RETURN(const Position position, PositionOf(job));
  SearchRequest request{.stop = &stop,
                        .lines = static_cast<int>(settings.lines()),
                        .threads = static_cast<int>(settings.threads())};
  if (settings.nodes() != 0) request.nodes = settings.nodes();
  if (settings.depth() != 0) request.depth = static_cast<int>(settings.depth());
  if (settings.milliseconds() != 0)
    request.time = std::chrono::milliseconds(settings.milliseconds());

  const SearchResult result = Searcher(settings.table_kibibytes()).Search(position, request);
  const std::optional<Outcome> ending = position.Ending();
  message.set_depth(result.depth);
  message.set_nodes(result.nodes);
  for (size_t i = 0; i < result.lines.size(); ++i) {
    v1::Line& line = *message.add_lines();
    SetScore(result.WhiteScore(i), line);
    if (ending) line.set_white_score(ending->WhiteScore());
    line.set_steps(position.Text(result.lines[i].steps));
  }
  return absl::OkStatus();
}

absl::Status Play(const v1::GameJob& job, const std::atomic<bool>& stop, v1::GameResult& message) {
  TABIYA_RETURN_IF_ERROR(CheckEngine(job.engine()));
  TABIYA_ASSIGN_OR_RETURN(const GameToPlay game, GameOf(job));
  message = ToMessage(game.start, PlayGame(game.start, game.settings, &stop));
  return absl::OkStatus();
}

absl::Status Run(const v1::Job& job, const std::atomic<bool>& stop, v1::JobResult& result) {
  if (job.version() != kJobVersion) {
    return Invalid("the job is of version ", job.version(), " and this worker knows ", kJobVersion);
  }
  if (job.has_search()) return Search(job.search(), stop, *result.mutable_search());
  if (job.has_game()) return Play(job.game(), stop, *result.mutable_game());
  return Invalid("the job is of a kind that this worker does not know");
}

}  // namespace

int ThreadsFor(const v1::Job& job) {
  return static_cast<int>(std::clamp(job.search().settings().threads(), 1U, kMaxThreads));
}

v1::JobResult RunJob(const v1::Job& job, const std::atomic<bool>& stop) {
  v1::JobResult result;
  try {
    if (const absl::Status status = Run(job, stop, result); !status.ok())
      result.set_error(MessageOf(status));
  } catch (const std::bad_alloc&) {
    result.set_error("the worker ran out of memory; ask for a smaller table");
  }
  return result;
}

}  // namespace tabiya
