#include "base/process.h"

#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "tests/support/eventually.h"
#include "tests/support/scratch.h"
#include "tests/support/status.h"

namespace tabiya {
namespace {

constexpr int kNull = ProcessSpec::kDevNull;
constexpr std::chrono::seconds kSoon(20);

std::vector<std::string> Shell(const std::string& script) { return {"/bin/sh", "-c", script}; }

// A zombie counts as gone: not every container has an init that reaps.
bool EndsSoon(pid_t process) {
  const auto is_gone = [&] {
    const std::string state = ReadFile(absl::StrCat("/proc/", process, "/stat"));
    return state.empty() || state.find(") Z ") != std::string::npos;
  };
  return Eventually(is_gone, kSoon);
}

class ChildProcessTest : public testing::Test {
 protected:
  // What the child has written to `out_`, once that ends with a line end.
  std::string Output() const {
    EXPECT_TRUE(Eventually([&] { return ReadFile(scratch_ / "out").ends_with('\n'); }, kSoon));
    return ReadFile(scratch_ / "out");
  }
  Descriptor Open(const std::string& name) const {
    return Must(Descriptor::Open(scratch_ / name, O_RDWR | O_CREAT));
  }

  const ScratchDirectory scratch_;
  const Descriptor out_ = Open("out");
  const std::vector<int> streams_ = {kNull, out_.number(), kNull};
};

TEST_F(ChildProcessTest, AStatusIsAsAShellGivesItAndTellsASignalFromAnExit) {
  const ExitStatus exited = Must(ChildProcess::Start({.arguments = Shell("exit 143")}))->Wait();
  const ExitStatus killed = Must(ChildProcess::Start({.arguments = Shell("kill $$")}))->Wait();
  EXPECT_EQ(std::pair(exited.code, exited.signal), std::pair(143, 0));
  EXPECT_EQ(std::pair(killed.code, killed.signal), std::pair(143, SIGTERM));
}

TEST_F(ChildProcessTest, AProgramThatCannotStartIsAnErrorWithItsReason) {
  EXPECT_EQ(RunProcess({.arguments = {"true"}, .descriptors = streams_}).message(),
            "true failed: No such file or directory");
  EXPECT_TRUE(RunProcess({.arguments = {"true"}, .search_path = true}).ok());
  EXPECT_EQ(RunProcess({.arguments = {"/bin/false"}}).message(), "false failed");
}

TEST_F(ChildProcessTest, AChildThatIsGivenDescriptorsHasNoOthers) {
  const Descriptor inheritable(fcntl(out_.number(), F_DUPFD, 50));
  const auto has_it = Shell(absl::StrCat("test -e /proc/self/fd/", inheritable.number()));
  EXPECT_TRUE(RunProcess({.arguments = has_it}).ok());
  Must(RunProcess({.arguments = {"/bin/ls", "/proc/self/fd"}, .descriptors = streams_}));
  EXPECT_EQ(Output(), "0\n1\n2\n3\n");  // The last is the directory that ls reads.
}

TEST_F(ChildProcessTest, ADescriptorMayGoWhereAnotherStood) {
  std::vector<int> descriptors(out_.number() + 2, kNull);
  descriptors.back() = out_.number();
  Must(
      RunProcess({.arguments = Shell(absl::StrCat("echo moved >/proc/self/fd/", out_.number() + 1)),
                  .descriptors = descriptors}));
  EXPECT_EQ(Output(), "moved\n");
}

TEST_F(ChildProcessTest, AVariableReplacesTheInheritedOneOfItsNameAlone) {
  setenv("SECRET", "old", 1);
  setenv("SECRETS", "kept", 1);
  Must(RunProcess({.arguments = {"/usr/bin/printenv", "SECRET", "SECRETS"},
                   .environment = {"SECRET=new"},
                   .descriptors = streams_}));
  EXPECT_EQ(Output(), "new\nkept\n");
  EXPECT_TRUE(
      RunProcess({.arguments = Shell("test -z $SECRET"), .inherit_environment = false}).ok());
}

TEST_F(ChildProcessTest, DestroyingAChildWithItsOwnGroupEndsItsChildren) {
  auto child = Must(ChildProcess::Start({.arguments = Shell("sleep 60 & echo $!; wait"),
                                         .descriptors = streams_,
                                         .own_group = true}));
  const pid_t grandchild = std::stoi(Output());
  child.reset();
  EXPECT_TRUE(EndsSoon(grandchild));
}

TEST_F(ChildProcessTest, TheParentDeathSignalComesUnderAnotherAccountToo) {
  ProcessSpec spec{.arguments = {"/bin/sleep", "20"}, .parent_death_signal = SIGINT};
  if (geteuid() == 0) spec.account = Account{65534, 65534};
  std::unique_ptr<ChildProcess> child;
  std::thread([&] { child = Must(ChildProcess::Start(spec)); }).join();
  EXPECT_EQ(child->Wait().signal, SIGINT);
}

// A child must not wait for a thread that was being started in its parent.
TEST_F(ChildProcessTest, ProgramsStartWhileThreadsComeAndGo) {
  ProcessSpec spec{.arguments = {"/bin/true"}, .descriptors = streams_};
  if (geteuid() == 0) spec.account = Account{65534, 65534};
  const std::jthread churn([](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::thread([] {}).join();
  });
  for (int i = 0; i < 300; ++i) ASSERT_TRUE(RunProcess(spec).ok());
}

TEST_F(ChildProcessTest, AKeeperEndsItsProgramOnceTheLockIsFree) {
  const Descriptor user = Open("lock");
  ASSERT_TRUE((FileLock{user.number(), 0}.Try(LockMode::kShared)));
  Must(StartUnderKeeper({.arguments = Shell("sleep 0.1; echo $$; exec sleep 60"),
                         .descriptors = streams_,
                         .parent_death_signal = SIGTERM},
                        {Open("lock").number(), 0}));
  const pid_t program = std::stoi(Output());
  EXPECT_NE(getsid(program), getsid(0));
  FileLock{user.number(), 0}.Try(LockMode::kFree);
  EXPECT_TRUE(EndsSoon(program));
}

}  // namespace
}  // namespace tabiya
