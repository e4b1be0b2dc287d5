#include "coordinator/transfer/load.h"

#include "base/status.h"
#include "coordinator/input_positions.h"
#include "coordinator/planning/jobs.h"
#include "coordinator/result_checks.h"
#include "db/inquiries.h"
#include "db/transfer.h"
#include "db/workers.h"
#include "proto/digest.h"

namespace tabiya {
namespace {

constexpr size_t kRowsAtOnce = 256;

class Loader {
 public:
  Loader(db::Connection& connection, const RunKind& kind, std::string scope)
      : connection_(connection), kind_(kind), scope_(std::move(scope)) {}

  absl::Status Begin(const std::string& owner, const v1::RunPart::Heading& heading) {
    TABIYA_RETURN_IF_ERROR(kind_.CheckPortable());
    TABIYA_ASSIGN_OR_RETURN(db::Setup setup, SetupFor(heading.job_template()));
    setup.needs.assign(heading.needs().begin(), heading.needs().end());
    run_ = {.owner = owner,
            .kind = kind_.name(),
            .spec = heading.spec().SerializeAsString(),
            .fingerprint = setup.key,
            .job_template = setup.job_template,
            .ordinals = heading.ordinals(),
            .total = heading.total(),
            .refused = heading.refused()};
    TABIYA_ASSIGN_OR_RETURN(run_.id, db::CreateRun(connection_, run_, setup));
    TABIYA_ASSIGN_OR_RETURN(worker_,
                            db::AddWorker(connection_, {.name = "imported", .party = owner}));
    return db::SeeWorkerOff(connection_, worker_);
  }

  absl::Status Add(const v1::RunPart& part) {
    if (part.has_position()) return Add(part.position());
    if (part.has_result()) return Add(part.result());
    if (part.has_answer()) return Add(part.answer());
    if (!part.has_job_template()) return Invalid("it has a part that this release does not know");
    TABIYA_ASSIGN_OR_RETURN(const db::Setup setup, SetupFor(part.job_template()));
    TABIYA_ASSIGN_OR_RETURN(setup_id_, db::KeepSetup(connection_, setup));
    job_template_ = setup.job_template;
    return absl::OkStatus();
  }

  absl::StatusOr<int64_t> Finish() {
    TABIYA_RETURN_IF_ERROR(Flush());
    TABIYA_RETURN_IF_ERROR(NoteUses());
    TABIYA_ASSIGN_OR_RETURN(const bool whole, db::SealRun(connection_, run_.id));
    if (!whole) return Invalid("its records do not add up to its total");
    return run_.id;
  }

 private:
  absl::StatusOr<db::Setup> SetupFor(v1::Job job_template) const {
    for (const v1::VariantEngine& variant : job_template.variants())
      TABIYA_RETURN_IF_ERROR(Calibration::Parse(variant.calibration()).status());
    job_template.set_scope(scope_);
    return SetupOf(job_template);
  }

  absl::Status CheckOrdinal(int64_t ordinal) const {
    return ordinal >= 0 && ordinal < run_.ordinals ? absl::OkStatus()
                                                   : Invalid("it has no record ", ordinal);
  }

  absl::Status Add(const v1::InputPosition& position) {
    TABIYA_ASSIGN_OR_RETURN(
        positions_.emplace_back(),
        ToCheckedRow(position, next_position_++, [](const Position&) { return absl::OkStatus(); }));
    return positions_.size() < kRowsAtOnce ? absl::OkStatus() : Flush();
  }

  absl::Status Add(const v1::RunPart::Result& sent) {
    TABIYA_RETURN_IF_ERROR(CheckOrdinal(sent.ordinal()));
    v1::Job job;
    job.ParseFromString(job_template_ + sent.input().SerializeAsString());
    if (job.scope() != scope_) return Invalid("a result has no job");
    const std::string key = KeyOf(job);
    TABIYA_RETURN_IF_ERROR(
        job.has_game() ? Keep(CheckedRow(job.game(), sent.result().game()), key, games_)
                       : Keep(CheckedRow(job.search(), sent.result().search()), key, searches_));
    if (sent.has_symmetry()) {
      links_.push_back({sent.ordinal(), key, static_cast<int>(sent.symmetry() & 3)});
    } else {
      if (sent.ordinal() != ordinal_of_uses_) TABIYA_RETURN_IF_ERROR(NoteUses());
      ordinal_of_uses_ = sent.ordinal();
      uses_.push_back(key);
    }
    return games_.size() + searches_.size() < kRowsAtOnce ? absl::OkStatus() : Flush();
  }

  // A record's uses go into one row, which keeps their order.
  absl::Status NoteUses() {
    return db::NoteUses(connection_, run_.id, ordinal_of_uses_, std::exchange(uses_, {}));
  }

  template <typename Row>
  absl::Status Keep(absl::StatusOr<Row> row, const std::string& key, std::vector<Row>& rows) const {
    if (!row.ok()) return Invalid("a result is wrong: ", row.status().message());
    row->key = key;
    row->worker = worker_;
    row->setup_id = setup_id_;
    rows.push_back(*std::move(row));
    return absl::OkStatus();
  }

  absl::Status Add(const v1::RunPart::Answer& answer) {
    TABIYA_RETURN_IF_ERROR(CheckOrdinal(answer.ordinal()));
    TABIYA_RETURN_IF_ERROR(Flush());
    TABIYA_RETURN_IF_ERROR(NoteUses());
    TABIYA_RETURN_IF_ERROR(kind_.Adopt(connection_, run_, answer.ordinal(), answer.record()));
    TABIYA_RETURN_IF_ERROR(db::OpenInquiry(connection_, run_.id, answer.ordinal()));
    return db::CloseInquiry(connection_, run_.id, answer.ordinal(),
                            {{answer.record().SerializeAsString()}, answer.counts()});
  }

  absl::Status Flush() {
    TABIYA_RETURN_IF_ERROR(db::StorePositions(connection_, run_.id, std::exchange(positions_, {})));
    TABIYA_RETURN_IF_ERROR(db::StoreGames(connection_, std::exchange(games_, {})).status());
    TABIYA_RETURN_IF_ERROR(
        db::StoreEvaluations(connection_, std::exchange(searches_, {})).status());
    return db::LinkJobs(connection_, run_.id, std::exchange(links_, {}));
  }

  db::Connection& connection_;
  const RunKind& kind_;
  const std::string scope_;
  db::Run run_;
  int64_t worker_ = 0;
  int64_t next_position_ = 0;
  int64_t setup_id_ = 0;
  std::string job_template_;

  // Not yet stored.
  std::vector<db::RunPosition> positions_;
  std::vector<db::Game> games_;
  std::vector<db::Evaluation> searches_;
  std::vector<db::PlannedJob> links_;
  int64_t ordinal_of_uses_ = 0;
  std::vector<std::string> uses_;
};

}  // namespace

absl::StatusOr<int64_t> LoadRun(db::Connection& connection, const Extensions& extensions,
                                const std::string& owner, bool reuse,
                                const std::function<bool(v1::RunPart&)>& read) {
  TABIYA_RETURN_IF_ERROR(db::AllowPauses(connection));
  v1::RunPart part;
  if (!read(part) || !part.has_heading()) return Invalid("it does not begin with a run's heading");
  TABIYA_ASSIGN_OR_RETURN(const RunKind* kind, extensions.KindOf(part.heading().spec()));
  Loader loader(connection, *kind,
                reuse ? BareJob(owner).scope() : absl::StrCat("import-", FreshNonce()));
  TABIYA_RETURN_IF_ERROR(loader.Begin(owner, part.heading()));
  Digest digest;
  for (digest.Add(part); read(part); digest.Add(part)) {
    if (part.has_end())
      return part.end() == digest.Finish() ? loader.Finish()
                                           : Invalid("it has been changed or damaged");
    TABIYA_RETURN_IF_ERROR(loader.Add(part));
  }
  return Invalid("it stops before its end");
}

}  // namespace tabiya
