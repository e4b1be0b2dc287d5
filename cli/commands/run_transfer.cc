#include "cli/commands/run_transfer.h"

#include <unistd.h>

#include <cstring>
#include <fstream>
#include <iostream>

#include "absl/random/random.h"
#include "base/whole_file.h"
#include "client/run_file.h"
#include "client/runs.h"
#include "client/verification.h"
#include "report/objects.h"
#include "report/text.h"

namespace tabiya {

void RunTransfer::Declare(Flags& flags) {
  flags.Text("--out", out, "FILE", "With export: the file to write; standard output unless given");
  flags.Switch("--reuse", reuse, "With import: trust its results, so that other runs reuse them");
  flags.Count("--sample", sample, 1, 1'000'000,
              "With verify: how many games, and how many searches, to do again");
  flags.Count("--seed", seed, 0, UINT64_MAX,
              "With verify: draws the sample; at random unless given");
}

absl::StatusOr<Exit> RunTransfer::Export(const Session& session, int64_t run) const {
  const auto write = [&](std::ostream& file) { return ExportRun(session.client(), run, file); };
  if (out.empty() && isatty(STDOUT_FILENO) != 0)
    return Invalid(
        "a run's file is not text; give --out FILE, or for its records use tabiya export ", run);
  TABIYA_RETURN_IF_ERROR(out.empty() ? write(std::cout) : ReplaceFile(out, write));
  return Exit::kDone;
}

absl::StatusOr<Exit> RunTransfer::Import(const Where& where, const std::string& path,
                                         const std::string& format) const {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if (!file) return Invalid(path, ": ", std::strerror(errno));
  TABIYA_ASSIGN_OR_RETURN(const auto session, Session::Open(where, IfAbsent::kCreate));
  const absl::StatusOr<v1::Run> run =
      ImportRun(session->client(), path == "-" ? std::cin : file, reuse);
  if (absl::IsInvalidArgument(run.status()) || absl::IsDataLoss(run.status()))
    return Invalid(path, ": ", run.status().message());
  TABIYA_RETURN_IF_ERROR(run.status());
  PrintRuns(where.features, {*run}, format);
  return Exit::kDone;
}

absl::StatusOr<Exit> RunTransfer::Verify(const Session& session, int64_t run, const WorkFlags& work,
                                         const std::string& format) const {
  const VerificationTerms terms{*sample, seed.value_or(absl::Uniform<uint32_t>(absl::BitGen())),
                                work.Threads()};
  TABIYA_ASSIGN_OR_RETURN(const Verification found, VerifyRun(session, run, terms));
  if (found.recomputed == 0) {
    return absl::FailedPreconditionError(
        absl::StrCat("no result of run ", run,
                     " can be recomputed here: it was made by another engine, on a clock or on "
                     "several threads"));
  }
  if (format != "table") {
    PrintObject(format, {{"run", run},
                         {"verified", found.differences.empty()},
                         {"results", found.results},
                         {"reproducible", found.reproducible},
                         {"recomputed", found.recomputed},
                         {"differences", found.differences},
                         {"seed", terms.seed}});
  } else {
    std::cout << "Run " << run << " has " << Grouped(found.results) << " results, of which "
              << Grouped(found.reproducible) << " can be recomputed here. Of "
              << Grouped(found.recomputed) << " drawn with seed " << terms.seed << ", "
              << Grouped(found.recomputed - std::ssize(found.differences))
              << " came out the same.\n";
    for (const std::string& difference : found.differences)
      std::cout << "Differs: " << Printable(difference) << '\n';
  }
  return found.differences.empty() ? Exit::kDone : Exit::kSomeRefused;
}

}  // namespace tabiya
