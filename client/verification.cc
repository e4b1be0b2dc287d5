#include "client/verification.h"

#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

#include "base/random.h"
#include "client/recompute.h"
#include "engine/search/search.h"
#include "proto/engine_name.h"
#include "proto/job_keys.h"
#include "worker/runner.h"

namespace tabiya {
namespace {

struct Check {
  int64_t ordinal = 0;
  v1::Job job;
  v1::JobResult stored;
  v1::JobResult again;
};

template <typename Message>
void TakeOver(Message& message) {
  absl::StatusOr<EngineName> engine = EngineName::Parse(message.engine());
  if (message.engine().empty() || !engine.ok() || !engine->IsOwn()) return;
  engine->name = EngineIdentity();
  message.set_engine(engine->Text());
}

// The same job for this program's engine, if that is the same in the job's variant.
std::optional<v1::Job> AsOurs(const v1::Job& job) {
  if (job.nonce() != 0) return std::nullopt;
  v1::Job ours = job;
  ours.clear_variants();
  DescribeEngine(ours);
  if (ours.has_game()) {
    TakeOver(*ours.mutable_game());
    TakeOver(*ours.mutable_game()->mutable_settings()->mutable_white());
    TakeOver(*ours.mutable_game()->mutable_settings()->mutable_black());
  } else {
    TakeOver(*ours.mutable_search());
  }
  return KeyOf(ours) == KeyOf(job) ? std::optional(ours) : std::nullopt;
}

v1::JobResult DoAgain(const Session& session, const v1::Job& job) {
  StopToken never;
  if (session.is_own()) return Recompute(*session.database(), job, never);
  const auto fetch_net = [&](const std::string& hash) -> absl::StatusOr<std::string> {
    v1::NetId id;
    id.set_net(hash);
    TABIYA_ASSIGN_OR_RETURN(const v1::Net net, session.client().Call(rpc::kGetNet, id));
    return net.contents();
  };
  Engines engines({}, fetch_net, [](const std::string& /*hash*/) -> absl::StatusOr<std::string> {
    return Invalid("a coordinator gives books to workers alone; verify it with --database");
  });
  return RunJob(job, engines, never);
}

std::string Describe(const Check& check) {
  const v1::Job& job = check.job;
  return absl::StrCat("record ", check.ordinal + 1, ": ",
                      job.has_game() ? absl::StrCat("the game of ", job.game().rule_set(),
                                                    " with seed ", job.game().seed())
                                     : absl::StrCat("the search of ", job.search().fen()));
}

}  // namespace

absl::StatusOr<Verification> VerifyRun(const Session& session, int64_t run,
                                       const VerificationTerms& terms) {
  Verification verification;
  // A reservoir sample of the searches, and one of the games.
  std::array<std::vector<Check>, 2> samples;
  std::array<uint64_t, 2> seen{};
  Random random(terms.seed);
  v1::Job job_template;
  TABIYA_RETURN_IF_ERROR(
      session.client().Stream(rpc::kDump, IdOfRun(run), [&](const v1::RunPart& part) {
        if (part.has_job_template()) job_template = part.job_template();
        if (!part.has_result()) return true;
        ++verification.results;
        v1::Job job = job_template;
        job.MergeFrom(part.result().input());
        const std::optional<v1::Job> ours = AsOurs(job);
        if (!ours) return true;
        ++verification.reproducible;
        std::vector<Check>& sample = samples.at(job.has_game() ? 1 : 0);
        const uint64_t place = random.Below(++seen.at(job.has_game() ? 1 : 0));
        Check check{part.result().ordinal(), *ours, part.result().result()};
        if (sample.size() < terms.sample) {
          sample.push_back(std::move(check));
        } else if (place < terms.sample) {
          sample[place] = std::move(check);
        }
        return true;
      }));
  for (std::vector<Check>& sample : samples) {
    tbb::task_arena(terms.threads).execute([&] {
      tbb::parallel_for_each(sample,
                             [&](Check& check) { check.again = DoAgain(session, check.job); });
    });
    for (const Check& check : sample) {
      if (check.again.has_error())
        return absl::FailedPreconditionError(
            absl::StrCat(Describe(check), " cannot be done here: ", check.again.error()));
      ++verification.recomputed;
      if (check.again.SerializeAsString() != check.stored.SerializeAsString())
        verification.differences.push_back(Describe(check));
    }
  }
  return verification;
}

}  // namespace tabiya
