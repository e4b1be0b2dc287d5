#include "worker/uci/program.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "base/content_hash.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "proto/engine_name.h"
#include "worker/uci/analysis.h"

namespace tabiya::uci {
namespace {

constexpr size_t kLargestProgram = size_t{1} << 30;
constexpr size_t kLongestTitle = 60;
constexpr absl::Duration kPollInterval = absl::Milliseconds(100);
constexpr absl::Duration kSlowestNode = absl::Milliseconds(10);
constexpr uint64_t kTrialNodes = 400;

// The worker counts its threads, and the game's rules are the job's.
absl::Status CheckIsFree(const std::string& option) {
  for (const char* kept : {"Threads", "MultiPV", "UCI_Variant", "UCI_Chess960"}) {
    if (absl::EqualsIgnoreCase(option, kept))
      return Invalid("has ", kept, " set by the run's own settings");
  }
  return absl::OkStatus();
}

// Passes lines to `on_line` up to the one that is `last`.
template <typename OnLine>
absl::Status Await(Process& process, absl::string_view last, absl::Duration timeout,
                   OnLine on_line) {
  for (const absl::Time deadline = absl::Now() + timeout; absl::Now() < deadline;) {
    TABIYA_ASSIGN_OR_RETURN(const std::optional<std::string> line, process.Read(kPollInterval));
    if (!line) continue;
    if (absl::StripAsciiWhitespace(*line) == last) return absl::OkStatus();
    on_line(*line);
  }
  return Invalid("hung: no ", last, " came within ", absl::FormatDuration(timeout));
}

// The longest that a healthy engine could take.
absl::Duration LongestFor(const Position& position, const SearchRequest& request) {
  absl::Duration longest = absl::InfiniteDuration();
  if (request.nodes != UINT64_MAX) longest = kSlowestNode * static_cast<int64_t>(request.nodes);
  if (request.time) longest = std::min(longest, absl::FromChrono(*request.time));
  if (request.clocks)
    longest = std::min(
        longest, absl::FromChrono((*request.clocks)[static_cast<int>(position.ToAct())].left));
  return longest;
}

}  // namespace

class Program::Session : public Engine {
 public:
  Session(Program& program, Idle idle) : program_(program), idle_(std::move(idle)) {}

  ~Session() override {
    const absl::MutexLock lock(&program_.mutex_);
    if (healthy_) program_.idle_.push_back(std::move(idle_));
  }

  absl::StatusOr<SearchResult> Search(const Position& position,
                                      const SearchRequest& request) override {
    if (const std::optional<Outcome> ending = position.Ending()) return ResultOfEnding(*ending);
    absl::StatusOr<SearchResult> result = Ask(position.WithReversibleHistory(), request);
    healthy_ = result.ok();
    if (!result.ok()) return program_.WithEngineName(result.status());
    white_score_ = result->WhiteScore();
    return result;
  }

 private:
  absl::StatusOr<SearchResult> Ask(const Position& position, const SearchRequest& request) {
    if (position.ToAct() == Actor::kChance)
      return Invalid("cannot be asked about a step of chance");
    if (request.nodes != UINT64_MAX && program_.node_limit_ == NodeLimit::kUntried)
      TABIYA_RETURN_IF_ERROR(TryNodeLimit(position.rule_set(), request.tether));
    SearchRequest sent = request;
    if (program_.node_limit_ == NodeLimit::kMisread) sent.nodes = UINT64_MAX;
    TABIYA_ASSIGN_OR_RETURN(const Analysis analysis,
                            Listen(position, request, SearchCommands(position, sent)));
    return analysis.Result(position, request.lines, white_score_);
  }

  // An engine that does not know `go nodes` may take it for no time at all, and answer at once.
  absl::Status TryNodeLimit(const RuleSet& rule_set, StopToken* stop_token) {
    const Position start = Position::FromFen(rule_set, "").value();
    const SearchRequest request{.nodes = kTrialNodes, .tether = stop_token};
    TABIYA_ASSIGN_OR_RETURN(const Analysis trial,
                            Listen(start, request, SearchCommands(start, request)));
    const bool hasty = trial.nodes() > 0 && trial.nodes() < kTrialNodes / 4;
    program_.node_limit_ = hasty ? NodeLimit::kMisread : NodeLimit::kHarmless;
    return program_.Forget(*idle_.process);
  }

  // The engine is told to stop once it reports the request's nodes, or is overdue.
  absl::StatusOr<Analysis> Listen(const Position& position, const SearchRequest& request,
                                  const std::string& commands) {
    Process& process = *idle_.process;
    const absl::Duration timeout = program_.timeout_;
    process.Write(commands);
    absl::Time heard = absl::Now();
    const absl::Time due = heard + LongestFor(position, request);
    bool stopping = false;
    Analysis analysis;
    // Waiting counts as progress, since the timeout bounds it.
    while (request.tether == nullptr || request.tether->GoOn()) {
      TABIYA_ASSIGN_OR_RETURN(const std::optional<std::string> line, process.Read(kPollInterval));
      if (line && analysis.Parse(*line)) return analysis;
      const absl::Time now = absl::Now();
      if (line) heard = now;
      if (now > std::min(due, heard) + timeout)
        return Invalid("hung: no move came for ", position.Fen());
      if ((analysis.nodes() >= request.nodes || now > due + kPollInterval) &&
          !std::exchange(stopping, true))
        process.Write("stop\n");
      // A long search may have nothing to say, but must answer this.
      if (now > heard + timeout / 2) process.Write("isready\n");
    }
    return absl::CancelledError("was stopped");
  }

  Program& program_;
  Idle idle_;
  bool healthy_ = true;
  std::optional<Score> white_score_;
};

absl::StatusOr<std::shared_ptr<Program>> Program::Find(const std::string& setting,
                                                       const std::vector<std::string>& options,
                                                       absl::Duration timeout) {
  const auto program = std::make_shared<Program>();
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(setting, absl::MaxSplits('=', 1));
  std::tie(program->name_, program->path_) = sides;
  program->timeout_ = timeout;
  if (program->path_.empty())
    return Invalid("--uci takes NAME=PATH, as in stockfish=/usr/games/stockfish, not ",
                   Quoted(setting));
  TABIYA_RETURN_IF_ERROR(CheckOutsideName(program->name_));
  TABIYA_ASSIGN_OR_RETURN(std::string contents, ReadWholeFile(program->path_, kLargestProgram));
  TABIYA_RETURN_IF_ERROR(program->WithEngineName(program->Start(program->handshake_).status()));
  for (const std::string& option : options) TABIYA_RETURN_IF_ERROR(program->SetForOwner(option));
  // A file counts by its contents, so that workers may keep it in different places.
  for (const auto& [option, value] : program->owners_) {
    const absl::StatusOr<std::string> file = ReadWholeFile(value, kLargestProgram);
    absl::StrAppend(&contents, "\n", option, "=", file.ok() ? ContentHash(*file) : value);
  }
  std::string title = program->handshake_.title().substr(0, kLongestTitle);
  std::ranges::replace_if(
      title, [](char c) { return !absl::ascii_isalnum(c) && c != '.' && c != '-'; }, '_');
  program->identity_ =
      absl::StrCat(program->name_, "@", title, "+", ContentHash(contents).substr(0, 8));
  return program;
}

absl::Status Program::SetForOwner(absl::string_view setting) {
  if (!absl::ConsumePrefix(&setting, name_ + ":")) return absl::OkStatus();
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(setting, absl::MaxSplits('=', 1));
  TABIYA_RETURN_IF_ERROR(WithEngineName(CheckIsFree(sides.first)));
  return WithEngineName(handshake_.SetAny(sides.first, sides.second, owners_));
}

absl::StatusOr<std::unique_ptr<Engine>> Program::Open(const JobOptions& job) {
  absl::StatusOr<Settings> settings = SettingsFor(job);
  absl::StatusOr<std::unique_ptr<Process>> process =
      settings.ok() ? Prepare(*settings, job.fresh) : settings.status();
  if (!process.ok()) return WithEngineName(process.status());
  return std::make_unique<Session>(*this, Idle{*std::move(settings), *std::move(process)});
}

absl::StatusOr<Settings> Program::SettingsFor(const JobOptions& job) const {
  Settings settings;
  for (const auto& [option, value] : job.options) {
    TABIYA_RETURN_IF_ERROR(CheckIsFree(option));
    TABIYA_RETURN_IF_ERROR(handshake_.Set(option, value, settings));
  }
  Settings usual = owners_;
  handshake_.SetIfSupported("Hash", static_cast<int64_t>(job.table_kibibytes / 1024), usual);
  handshake_.SetIfSupported("UCI_ShowWDL", 1, usual);
  handshake_.SetIfSupported("Threads", 1, usual);
  if (job.threads > 1)
    TABIYA_RETURN_IF_ERROR(handshake_.Set("Threads", absl::StrCat(job.threads), settings));
  if (job.lines > 1)
    TABIYA_RETURN_IF_ERROR(handshake_.Set("MultiPV", absl::StrCat(job.lines), settings));
  if (!handshake_.SetRules(job.rule_set, settings).ok())
    return Invalid("does not play ", job.rule_set.name());
  settings.merge(usual);
  return settings;
}

absl::StatusOr<std::unique_ptr<Process>> Program::Start(Handshake& handshake) const {
  TABIYA_ASSIGN_OR_RETURN(std::unique_ptr<Process> process, Process::Start(path_));
  process->Write("uci\n");
  TABIYA_RETURN_IF_ERROR(
      Await(*process, "uciok", timeout_, [&](const std::string& line) { handshake.Parse(line); }));
  return process;
}

absl::StatusOr<std::unique_ptr<Process>> Program::Prepare(const Settings& settings, bool fresh) {
  std::unique_ptr<Process> process;
  {
    // A new process takes the place of an idle one, so there are never more than were once at work.
    const absl::MutexLock lock(&mutex_);
    const auto match = std::ranges::find(idle_, settings, &Idle::settings);
    if (match != idle_.end()) process = std::move(match->process);
    if (!idle_.empty()) idle_.erase(process != nullptr ? match : idle_.begin());
  }
  if (process != nullptr && !fresh) return process;
  if (process == nullptr) {
    Handshake unwanted;
    TABIYA_ASSIGN_OR_RETURN(process, Start(unwanted));
    for (const auto& [option, value] : settings)
      process->Write(absl::StrCat("setoption name ", option, " value ", value, "\n"));
  }
  TABIYA_RETURN_IF_ERROR(Forget(*process));
  return process;
}

absl::Status Program::Forget(Process& process) const {
  process.Write("ucinewgame\nisready\n");
  return Await(process, "readyok", timeout_, [](const std::string&) {});
}

absl::Status Program::WithEngineName(const absl::Status& status) const {
  return status.ok() ? status : Invalid("the engine ", name_, " ", status.message());
}

}  // namespace tabiya::uci
