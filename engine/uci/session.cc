#include "engine/uci/session.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>
#include <random>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/book/file.h"
#include "engine/book/player.h"
#include "engine/eval/calibration.h"
#include "engine/notation/diagram.h"
#include "engine/rules/perft.h"
#include "engine/search/net_choice.h"
#include "engine/uci/go.h"

namespace tabiya {
namespace {

using Words = std::span<const std::string>;

struct Spin {
  const char* name;
  int value;
  int most;
  int least = 1;
};

class Session {
 public:
  Session(std::ostream& output, const RuleSet& rule_set)
      : output_(output), rule_set_(rule_set), position_(Position::FromFen(rule_set, "")) {}
  ~Session() { AwaitSearch(); }

  // False on `quit`. Words before the first known one are passed over, as the protocol asks.
  bool Handle(Words words) {
    for (; !words.empty(); words = words.subspan(1)) {
      const std::string& command = words[0];
      if (command == "isready") {
        Send("readyok");
      } else if (command == "stop" || command == "ponderhit" || command == "quit") {
        Stop();
        AwaitSearch();
      } else if (const std::optional<absl::Status> status =
                     HandleWhenIdle(command, words.subspan(1))) {
        if (!status->ok()) Send("info string error: " + MessageOf(*status));
      } else {
        continue;
      }
      return command != "quit";
    }
    return true;
  }

 private:
  // Nothing if the command is unknown.
  std::optional<absl::Status> HandleWhenIdle(const std::string& command, Words rest) {
    using Handler = absl::Status (Session::*)(Words);
    static const std::map<std::string, Handler> kHandlers = {
        {"uci", &Session::Identify},       {"setoption", &Session::SetOption},
        {"ucinewgame", &Session::NewGame}, {"position", &Session::SetPosition},
        {"go", &Session::StartSearch},     {"d", &Session::Draw}};
    const auto handler = kHandlers.find(command);
    if (handler == kHandlers.end()) return std::nullopt;
    AwaitSearch();
    return (this->*handler->second)(rest);
  }

  void Send(const std::string& line) {
    const std::lock_guard lock(output_mutex_);
    output_ << line << '\n' << std::flush;
  }

  void Stop() {
    stop_token_.stop = true;
    stop_token_.stop.notify_all();
  }

  void AwaitSearch() {
    if (until_stopped_) Stop();
    if (search_.joinable()) search_.join();
  }

  absl::Status Identify(Words /*rest*/) {
    Send("id name Tabiya " + EngineIdentity());
    Send("id author the Tabiya project");
    for (const Spin* spin : {&hash_, &threads_, &lines_, &book_diversity_}) {
      Send(absl::StrCat("option name ", spin->name, " type spin default ", spin->value, " min ",
                        spin->least, " max ", spin->most));
    }
    Send("option name EvalFile type string default shipped");
    Send("option name OwnBook type check default false");
    Send("option name BookFile type string default <empty>");
    Send("option name UCI_ShowWDL type check default false");
    Send("option name UCI_Chess960 type check default false");
    std::string variants = "option name UCI_Variant type combo default " + rule_set_.variant().name;
    for (const Variant& variant : Variants()) variants += " var " + variant.name;
    Send(variants);
    Send("uciok");
    return absl::OkStatus();
  }

  absl::Status SetOption(Words rest) {
    if (rest.empty() || rest[0] != "name") return Invalid("setoption needs a name");
    const auto value_word = std::ranges::find(rest, "value");
    const std::string name =
        absl::AsciiStrToLower(absl::StrJoin(rest.begin() + 1, value_word, " "));
    const std::string value =
        value_word == rest.end() ? "" : absl::StrJoin(value_word + 1, rest.end(), " ");
    for (Spin* spin : {&hash_, &threads_, &lines_, &book_diversity_}) {
      if (name != absl::AsciiStrToLower(spin->name)) continue;
      int number = 0;
      if (!absl::SimpleAtoi(value, &number) || number < spin->least || number > spin->most) {
        return Invalid(spin->name, " is from ", spin->least, " to ", spin->most);
      }
      spin->value = number;
      return spin == &hash_ ? NewGame({}) : absl::OkStatus();
    }
    if (name == "evalfile") {
      TABIYA_ASSIGN_OR_RETURN(net_, ReadNetChoice(value));
      return NewGame({});
    }
    if (name == "bookfile") {
      book_.reset();
      if (value.empty() || value == "<empty>") return absl::OkStatus();
      TABIYA_ASSIGN_OR_RETURN(book_, book::ReadFile(value));
      return absl::OkStatus();
    }
    if (name == "ownbook") {
      own_book_ = absl::AsciiStrToLower(value) == "true";
      return absl::OkStatus();
    }
    if (name == "uci_showwdl") {
      show_chances_ = absl::AsciiStrToLower(value) == "true";
      return absl::OkStatus();
    }
    if (name == "uci_chess960") {
      chess960_ = absl::AsciiStrToLower(value) == "true";
    } else if (name == "uci_variant") {
      TABIYA_ASSIGN_OR_RETURN(rule_set_, RuleSet::Parse(value));
    } else {
      return Invalid("there is no option ", Quoted(name));
    }
    position_ = Position::FromFen(Rules(), "");
    return NewGame({});
  }

  RuleSet Rules() const {
    return chess960_ && rule_set_.name() == "chess" ? RuleSet::Parse("chess960").value()
                                                    : rule_set_;
  }

  absl::Status NewGame(Words /*rest*/) {
    searcher_.reset();
    return absl::OkStatus();
  }

  // A position that is wrong stays wrong until the next: searching some other one would mislead.
  absl::Status SetPosition(Words rest) {
    const auto moves = std::ranges::find(rest, "moves");
    const bool has_fen = !rest.empty() && rest[0] == "fen";
    Warnings warnings;
    position_ = Position::FromSteps(
        Rules(), absl::StrJoin(rest.begin() + (has_fen ? 1 : 0), moves, " "),
        moves == rest.end() ? "" : absl::StrJoin(moves + 1, rest.end(), " "), &warnings);
    for (const std::string& warning : warnings) Send("info string warning: " + warning);
    return position_.status();
  }

  absl::Status Draw(Words /*rest*/) {
    if (position_.ok()) Send(Diagram(*position_) + "Fen: " + position_->Fen());
    return position_.status();
  }

  absl::Status StartSearch(Words rest) {
    absl::StatusOr<Go> go = position_.ok() ? ParseGo(*position_, rest) : position_.status();
    if (!go.ok()) {
      Send("info string error: " + MessageOf(go.status()));
      Send("bestmove 0000");
    } else if (go->perft_depth > 0) {
      Count(go->perft_depth);
    } else if (go->until_stopped || !PlayFromBook(go->request)) {
      if (searcher_ == nullptr)
        searcher_ = std::make_unique<Searcher>(uint64_t{1024} * hash_.value, net_);
      stop_token_.stop = false;
      until_stopped_ = go->until_stopped;
      search_ = std::thread([this, request = std::move(go->request)] { Search(request); });
    }
    return absl::OkStatus();
  }

  bool PlayFromBook(SearchRequest request) {
    if (!own_book_ || !book_) return false;
    if (book_->header().rule_set != Rules())
      Send("info string warning: the book is of " + book_->header().rule_set.name());
    request.diversity = book_diversity_.value;
    request.seed = request.diversity == 0 ? 0 : std::random_device()();
    const std::optional<SearchResult> result = book::Probe(*book_, *position_, request);
    if (!result) return false;
    Send("info string book");
    Report(*result, std::chrono::steady_clock::now());
    Send("bestmove " + position_->Text(result->lines[0].steps[0]));
    return true;
  }

  void Count(int depth) {
    uint64_t total = 0;
    for (const auto& [step, count] : PerftByStep(*position_, depth)) {
      Send(absl::StrCat(step, ": ", count));
      total += count;
    }
    Send(absl::StrCat("\nNodes searched: ", total));
  }

  void Search(SearchRequest request) {
    const auto start = std::chrono::steady_clock::now();
    request.tether = &stop_token_;
    request.play_on = true;  // A draw by rule is for the GUI to claim.
    request.lines = lines_.value;
    request.threads = threads_.value;
    request.on_iteration = [&](const SearchResult& so_far) { Report(so_far, start); };
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads_.value);
    const SearchResult result = tbb::task_arena(threads_.value).execute([&] {
      return searcher_->Search(*position_, request);
    });
    Report(result, start);
    if (until_stopped_) stop_token_.stop.wait(false);
    const std::vector<Step>& steps = result.lines[0].steps;
    Send("bestmove " + (steps.empty() ? "0000" : position_->Text(steps[0])));
  }

  // The model is the same for both colours, so the actor can stand in for White.
  std::string ChancesText(Score score) const {
    const Forecast forecast = Calibration::Shipped(Rules())(score, MaterialOf(position_->board()));
    return absl::StrCat(" wdl ", forecast.white_wins, " ", forecast.draw, " ", forecast.black_wins);
  }

  void Report(const SearchResult& result, std::chrono::steady_clock::time_point start) {
    const int64_t microseconds =
        (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1) + 1;
    for (size_t i = 0; i < result.lines.size(); ++i) {
      const Line& line = result.lines[i];
      const std::optional<int> mate = MateIn(line.score);
      Send(absl::StrCat(
          "info depth ", result.depth, " multipv ", i + 1, " score ", mate ? "mate " : "cp ",
          mate.value_or(line.score), show_chances_ ? ChancesText(line.score) : "", " nodes ",
          result.nodes, " nps ", result.nodes * 1'000'000 / microseconds, " time ",
          microseconds / 1000, line.steps.empty() ? "" : " pv ", position_->Text(line.steps)));
    }
  }

  std::ostream& output_;
  std::mutex output_mutex_;
  // The search thread reads what follows; nothing changes it until that thread is joined.
  Spin hash_{"Hash", 16, 16384};
  Spin threads_{"Threads", 1, 1024};
  Spin lines_{"MultiPV", 1, 256};
  Spin book_diversity_{"BookDiversity", 0, 1000, 0};
  bool own_book_ = false;
  std::optional<book::Graph> book_;
  bool chess960_ = false;
  bool show_chances_ = false;
  NetChoice net_;
  RuleSet rule_set_;
  absl::StatusOr<Position> position_;
  std::unique_ptr<Searcher> searcher_;
  bool until_stopped_ = false;
  StopToken stop_token_;
  std::thread search_;
};

}  // namespace

void RunUci(std::istream& input, std::ostream& output, const RuleSet& rule_set) {
  input.tie(nullptr);  // Or reading would flush the output, while the search writes to it.
  Session session(output, rule_set);
  for (std::string line; std::getline(input, line);) {
    const std::vector<std::string> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    if (!session.Handle(words)) return;
  }
}

}  // namespace tabiya
