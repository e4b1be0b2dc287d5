// TABIYA_FAULTS and TABIYA_FAULT_SEED set the number of faults and their order. TABIYA_SMALL_DISK
// names a small file system to spool on and to fill; without it, workers get a file size limit of
// 0.
#include <sys/resource.h>

#include <csignal>
#include <fstream>

#include "base/random.h"
#include "tests/cluster/cluster.h"
#include "tests/cluster/relay.h"

namespace tabiya {
namespace {

constexpr int kCoordinators = 2;
constexpr int kWorkers = 4;

std::string Setting(const char* name, const char* usual) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : usual;
}

class FaultTest : public ClusterTest {
 protected:
  using Mend = std::function<void()>;
  struct Fault {
    const char* name;
    Mend (FaultTest::*cause)(int target);
    int targets;
  };

  FaultTest() {
    for (int i = 0; i < kCoordinators; ++i) {
      relays_[i].emplace(Socket("front", i), Socket("back", i));
      Start(i);
    }
    for (int i = 0; i < kWorkers; ++i) Start(kCoordinators + i);
  }

  std::string Socket(const char* side, int number) const {
    return scratch_ / absl::StrCat(side, number);
  }

  // The coordinators come first.
  void Start(int number) {
    const Arguments coordinator = {"coordinator", "--listen", "unix:" + Socket("back", number),
                                   "--lease",     "1s",       "--audit",
                                   "0.1"};
    const Arguments worker = {"worker",
                              "--threads",
                              "1",
                              "--spool",
                              spool_,
                              "--coordinator",
                              "unix:" + Socket("front", 0) + ",unix:" + Socket("front", 1)};
    if (processes_[number]) log_ += processes_[number]->err();
    processes_[number].emplace(number < kCoordinators ? coordinator : worker, With(""));
  }

  Mend Kill(int number) {
    processes_[number]->Signal(SIGKILL);
    return [this, number] { Start(number); };
  }
  Mend Freeze(int number) {
    processes_[number]->Signal(SIGSTOP);
    return [this, number] { processes_[number]->Signal(SIGCONT); };
  }
  Mend KillWorker(int number) { return Kill(kCoordinators + number); }
  Mend FreezeWorker(int number) { return Freeze(kCoordinators + number); }

  Mend LoseReplies(int number) {
    relays_[number]->LoseReplies(true);
    return [this, number] { relays_[number]->LoseReplies(false); };
  }

  // SIGQUIT is what pg_ctl stop -m immediate sends. The coordinators start the server again.
  Mend StopDatabase(int /*only*/) {
    pid_t server = 0;
    std::ifstream(scratch_ / "data/postgres/postmaster.pid") >> server;
    EXPECT_GT(server, 0);
    if (server > 0) kill(server, SIGQUIT);
    return [] {};
  }

  Mend FillSpool(int number) {
    if (!disk_.empty()) {
      for (std::ofstream ballast(disk_ + "/ballast");
           ballast << std::string(4096, 'x') << std::flush;) {
      }
      return [this] { std::filesystem::remove(disk_ + "/ballast"); };
    }
    const auto limit = [this, number](rlim_t bytes) {
      const rlimit size{bytes, RLIM_INFINITY};
      prlimit(processes_[kCoordinators + number]->id(), RLIMIT_FSIZE, &size, nullptr);
    };
    limit(0);
    return [limit] { limit(RLIM_INFINITY); };
  }

  // -1 if the database cannot say.
  int Count(const std::string& sql) const {
    return database_->Transact([&](db::Connection& c) { return c.SelectOne<int>(sql); })
        .value_or(-1);
  }

  void AwaitDatabase() const {
    ASSERT_TRUE(Eventually([&] { return Count("SELECT 1") == 1; }));
  }

  static constexpr std::array kFaults = {
      Fault{"worker killed", &FaultTest::KillWorker, kWorkers},
      Fault{"worker frozen", &FaultTest::FreezeWorker, kWorkers},
      Fault{"coordinator killed", &FaultTest::Kill, kCoordinators},
      Fault{"coordinator frozen", &FaultTest::Freeze, kCoordinators},
      Fault{"replies lost", &FaultTest::LoseReplies, kCoordinators},
      Fault{"database stopped", &FaultTest::StopDatabase, 1},
      Fault{"spool full", &FaultTest::FillSpool, kWorkers}};

  const std::string disk_ = Setting("TABIYA_SMALL_DISK", "");
  const std::string spool_ = disk_.empty() ? scratch_ / "spool" : disk_ + "/spool";
  std::array<std::optional<Relay>, kCoordinators> relays_;
  std::array<std::optional<Process>, kCoordinators + kWorkers> processes_;
  std::string log_;
};

TEST_F(FaultTest, ResultsAreThoseOfAnUndisturbedRun) {
  const int wanted = std::stoi(Setting("TABIYA_FAULTS", "14"));
  Random random(std::stoi(Setting("TABIYA_FAULT_SEED", "1")));
  const auto pause = [&](int most) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100 + random.Below(most)));
  };
  std::vector<Arguments> commands;
  std::vector<Arguments> exports;
  std::vector<Fault> deck;
  std::map<std::string, int> faults;
  for (int caused = 0; caused < wanted;) {
    AwaitDatabase();
    // So that every fault meets work under way.
    if (Count(kUnfinished) < 3) {
      const std::vector<Arguments> more = EachKindOfRun(static_cast<int>(commands.size()), 1500);
      std::ranges::copy(more, std::back_inserter(commands));
      std::ranges::copy(Queue(more), std::back_inserter(exports));
    }
    pause(600);
    std::vector<Mend> mends;
    for (uint64_t at_once = 1 + random.Below(3); at_once > 0 && caused < wanted;
         --at_once, ++caused) {
      if (deck.empty()) deck.assign(kFaults.begin(), kFaults.end());
      std::swap(deck[random.Below(deck.size())], deck.back());
      const Fault fault = deck.back();
      deck.pop_back();
      ++faults[fault.name];
      mends.push_back((this->*fault.cause)(static_cast<int>(random.Below(fault.targets))));
    }
    pause(1600);
    for (const Mend& mend : mends) mend();
  }
  AwaitDatabase();
  ASSERT_TRUE(Eventually([&] { return Count(kUnfinished) == 0; }, std::chrono::minutes(4)));
  EXPECT_EQ(Sql("SELECT count(*) FROM runs WHERE state <> 'done' OR done <> total"), "0");
  EXPECT_EQ(Sql("SELECT count(*) FROM workers WHERE standing <> 'good'"), "0");
  for (auto& process : processes_) {
    EXPECT_FALSE(process->HasEnded()) << process->err();
    log_ += process->err();
  }
  const std::string results = Exported(exports);
  EXPECT_TRUE(results == Undisturbed(commands));
  for (const auto& [name, count] : faults) std::cout << name << ": " << count << '\n';
  for (const std::string sign : {"spooled results", "spool cannot be written"}) {
    const std::regex words(sign);
    std::cout << "logged '" << sign
              << "': " << std::distance(std::sregex_iterator(log_.begin(), log_.end(), words), {})
              << '\n';
  }
  std::cout << commands.size() << " runs, " << Sql("SELECT count(*) FROM stored_jobs") << " jobs, "
            << Sql("SELECT div(sum(passed), 2) FROM audit_counts") << " audits, " << results.size()
            << " bytes compared\n";
}

}  // namespace
}  // namespace tabiya
