// The load for tests/benchmarks/books. Its searches are made up, so only the service is at work.
//   book_load make POSITIONS                          writes a Chess+ book file
//   book_load work ADDRESS WORKERS JOB_MS SECONDS     prints the busy share, and the longest wait
//   book_load keys                                    checks lines of a FEN, a tab and a Polyglot
//   key

#include <iostream>
#include <thread>

#include "absl/strings/str_split.h"
#include "engine/book/file.h"
#include "features/books/polyglot/format.h"
#include "features/books/polyglot/writer.h"
#include "proto/jobs.h"
#include "tests/benchmarks/simulated.h"
#include "tests/support/books.h"

namespace tabiya {
namespace {

v1::JobResult ResultOf(const v1::SearchJob& job) {
  const Position position = Must(PositionOf(job));
  const book::OutOfBook found = MadeUpSearch({position, Must(ExcludedOf(job, position))});
  v1::JobResult result;
  v1::Line& line = *result.mutable_search()->add_lines();
  SetScore(found.score, line);
  line.set_steps(found.line);
  return result;
}

struct Timing {
  Seconds busy{};
  Seconds longest_wait{};
};

// Takes one job at a time and holds none in reserve, so every call counts as idle. A job lasts from
// half to one and a half times `usual`; with no time at all, jobs are taken in batches.
Timing Work(const std::string& address, int number, Seconds usual, Clock::time_point end) {
  SimulatedWorker worker(address, "");
  Random random(number);
  Timing timing;
  while (Clock::now() < end) {
    const auto asked = Clock::now();
    const v1::LeaseResponse lease = worker.Lease(usual.count() > 0 ? 1 : 1024);
    timing.longest_wait = std::max<Seconds>(timing.longest_wait, Clock::now() - asked);
    const Seconds takes =
        lease.jobs_size() * usual * (0.5 + static_cast<double>(random.Below(1000)) / 1000);
    timing.busy += std::clamp<Seconds>(end - Clock::now(), {}, takes);
    std::this_thread::sleep_for(takes);
    worker.Report(lease, ResultOf);
  }
  return timing;
}

void Simulate(const std::string& address, int workers, Seconds usual, std::chrono::seconds span) {
  const auto end = Clock::now() + span;
  std::vector<Timing> timings(workers);
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < workers; ++i)
      threads.emplace_back([&, i] { timings[i] = Work(address, i, usual, end); });
  }
  Timing all;
  for (const Timing& timing : timings)
    all = {all.busy + timing.busy, std::max(all.longest_wait, timing.longest_wait)};
  std::cout << all.busy / span / workers << ' ' << all.longest_wait.count() << '\n';
}

// The first line is a heading.
bool KeysMatch() {
  int lines = 0;
  int right = 0;
  std::string line;
  for (std::getline(std::cin, line); std::getline(std::cin, line); ++lines) {
    const std::vector<std::string> cells = absl::StrSplit(line, '\t');
    const std::vector<std::string> fields = absl::StrSplit(cells[0], ' ');
    const std::optional<Square> skipped = ParseSquare(fields.at(3));
    right +=
        book::PolyglotKey(Must(Position::FromFen(RuleSet(), cells[0])).board(),
                          skipped ? Bit(*skipped) : 0) == std::stoull(cells.at(1), nullptr, 16);
  }
  std::cout << right << " of " << lines << " Polyglot keys match\n";
  return right == lines;
}

}  // namespace
}  // namespace tabiya

int main(int argc, char** argv) {
  using namespace tabiya;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.at(0) == "keys") return KeysMatch() ? 0 : 1;
  if (words.at(0) == "make") {
    const Position root = Must(Position::FromFen(Must(RuleSet::Parse("chessplus")), ""));
    std::cout << book::FormatFile(GrownBook(root, std::stoi(words.at(1)), 0, 4096));
  } else {
    Simulate(words.at(1), std::stoi(words.at(2)), std::chrono::milliseconds(std::stoi(words.at(3))),
             std::chrono::seconds(std::stoi(words.at(4))));
  }
}
