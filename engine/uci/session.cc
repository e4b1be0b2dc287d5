#include "engine/uci/session.h"

#include <condition_variable>
#include <deque>
#include <iostream>
#include <map>
#include <mutex>
#include <thread>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/uci/commands.h"

namespace tabiya {
namespace {

// The reading thread answers what cannot wait for a search. The rest is carried out in order on
// another, so an option that is set during a search holds from the next.
class Session {
 public:
  using Words = UciCommands::Words;

  Session(std::ostream& output, const RuleSet& rule_set)
      : output_(output), commands_(std::bind_front(&Session::Send, this), rule_set) {}

  ~Session() {
    EachGo(&GoControl::EndIfOpen);
    Queue({});
    thread_.join();
  }

  // False on `quit`. Words before the first known one are passed over, as the protocol asks.
  bool Handle(Words words) {
    while (!words.empty() && !Dispatch(words[0], words.subspan(1))) words = words.subspan(1);
    return words.empty() || words[0] != "quit";
  }

 private:
  struct Task {
    std::function<void()> run;  // Empty to end the thread.
    std::shared_ptr<GoControl> go;
  };

  // False if the command is unknown.
  bool Dispatch(const std::string& command, Words words) {
    using Handler = absl::Status (UciCommands::*)(Words);
    static const std::map<std::string, Handler> kHandlers = {
        {"uci", &UciCommands::Identify},
        {"setoption", &UciCommands::SetOption},
        {"ucinewgame", &UciCommands::NewGame},
        {"position", &UciCommands::SetPosition},
        {"d", &UciCommands::Draw}};
    const std::vector rest(words.begin(), words.end());
    if (command == "isready") {
      AwaitReady();
      Send("readyok");
    } else if (command == "stop" || command == "quit") {
      EachGo(&GoControl::Stop);
    } else if (command == "ponderhit") {
      EachGo([](GoControl& go) {
        go.ponderhit = true;
        go.EndIfOpen();
      });
    } else if (command == "go") {
      EachGo(&GoControl::EndIfOpen);
      const auto go = std::make_shared<GoControl>();
      Queue({[this, rest, go] { commands_.Think(rest, *go); }, go});
    } else if (const auto handler = kHandlers.find(command); handler != kHandlers.end()) {
      Queue({[this, rest, handler] {
        const absl::Status status = (commands_.*handler->second)(rest);
        if (!status.ok()) Send("info string error: " + MessageOf(status));
      }});
    } else {
      return false;
    }
    return true;
  }

  void Send(const std::string& line) {
    const std::lock_guard lock(output_mutex_);
    output_ << line << '\n' << std::flush;
  }

  void Queue(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    changed_.notify_all();
  }

  void EachGo(const std::function<void(GoControl&)>& action) {
    const std::lock_guard lock(mutex_);
    for (const Task& task : tasks_) {
      if (task.go != nullptr) action(*task.go);
    }
  }

  // Until all is done, but for a search that goes on and what waits for that.
  void AwaitReady() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
      return tasks_.empty() || (tasks_[0].go != nullptr && !tasks_[0].go->limited.stop);
    });
  }

  void Work() {
    for (std::unique_lock lock(mutex_);;) {
      changed_.wait(lock, [&] { return !tasks_.empty(); });
      const std::function<void()> run = tasks_[0].run;
      if (!run) return;
      lock.unlock();
      run();
      lock.lock();
      tasks_.pop_front();
      changed_.notify_all();
    }
  }

  std::ostream& output_;
  std::mutex output_mutex_;
  UciCommands commands_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> tasks_;  // The first is being carried out.
  std::thread thread_{&Session::Work, this};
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
