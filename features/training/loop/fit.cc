#include "features/training/loop/fit.h"

#include <oneapi/tbb/task_arena.h>
#include <unistd.h>

#include <fstream>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "base/content_hash.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "engine/net/shipped.h"
#include "engine/search/search.h"
#include "features/training/service.h"
#include "proto/engine_name.h"
#include "report/text.h"

namespace tabiya {
namespace {

constexpr size_t kLargestCheckpoint = 64 << 20;

// Null for a start from scratch.
absl::StatusOr<std::shared_ptr<const Net>> ParentOf(const Client& client,
                                                    const FitRequest& request) {
  if (request.from == kScratchNet) return nullptr;
  if (request.from == kShippedNet || request.from == kClassicalNet) {
    const std::shared_ptr<const Net> own = ShippedNet(request.rule_set);
    return own != nullptr ? own : ShippedNet(RuleSet());
  }
  TABIYA_ASSIGN_OR_RETURN(const v1::Net stored, client.Call(rpc::kGetNet, IdOfNet(request.from)));
  return Net::Parse(stored.contents());
}

std::string NoteOf(const FitRequest& request) {
  const TrainingSettings& settings = request.settings;
  return absl::StrFormat("--epochs %d --rate %g --decay %g --board-share %g --horizon %g "
                         "--hold-out %d --seed %d",
                         settings.epochs, settings.rate, settings.decay, settings.board_share,
                         request.sampling.horizon, request.sampling.hold_out, settings.seed) +
         (request.samples.training.size() == 0
              ? ""
              : absl::StrFormat(", with %d positions of sample files",
                                request.samples.training.size()));
}

// Those of the runs go into a file beside the checkpoints, which has no name once it is open.
absl::StatusOr<Split<SampleSet>> AllSamples(const Client& client, const FitRequest& request) {
  Split<SampleSet> samples = request.samples;
  if (!request.sampling.runs.empty()) {
    const std::filesystem::path path = request.checkpoints / absl::StrCat(getpid(), ".samples");
    auto file = std::make_unique<std::fstream>(
        path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    if (!*file)
      return Invalid(request.checkpoints.string(),
                     " cannot be written to; choose another with --checkpoints");
    std::filesystem::remove(path);
    TABIYA_RETURN_IF_ERROR(WriteSamples(client, request.sampling, *file).status());
    TABIYA_RETURN_IF_ERROR(SampleSet::Index(path, std::move(file), samples).status());
  }
  if (samples.training.size() == 0 || samples.held_out.size() == 0)
    return Invalid("there are too few quiet positions to train on some and hold out others");
  return samples;
}

absl::Status RunEpochs(Trainer& trainer, const Split<SampleSet>& samples, int epochs,
                       const std::filesystem::path& checkpoint, Fit& fit) {
  TABIYA_ASSIGN_OR_RETURN(fit.held_out_loss_before, trainer.Loss(samples.held_out));
  std::cerr << absl::StrFormat("Training on %s positions, with %s held out. Their loss is %.6f.\n",
                               Grouped(fit.positions), Grouped(fit.held_out_positions),
                               fit.held_out_loss_before);
  if (const absl::StatusOr<std::string> saved = ReadWholeFile(checkpoint, kLargestCheckpoint);
      saved.ok()) {
    if (!trainer.Restore(*saved).ok() || trainer.epochs_done() >= epochs)
      return Invalid(checkpoint.string(), " is damaged; delete it to start again");
    std::cerr << "Going on after epoch " << trainer.epochs_done() << ".\n";
  }
  while (trainer.epochs_done() < epochs) {
    const absl::Time start = absl::Now();
    TABIYA_ASSIGN_OR_RETURN(fit.loss, trainer.RunEpoch());
    TABIYA_ASSIGN_OR_RETURN(fit.held_out_loss, trainer.Loss(samples.held_out));
    if (trainer.epochs_done() < epochs)
      TABIYA_RETURN_IF_ERROR(ReplaceFile(checkpoint, trainer.Checkpoint()));
    std::cerr << absl::StrFormat("Epoch %d of %d: loss %.6f, held out %.6f, %.1f s\n",
                                 trainer.epochs_done(), epochs, fit.loss, fit.held_out_loss,
                                 absl::ToDoubleSeconds(absl::Now() - start));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Fit> FitNet(const Client& client, const FitRequest& request) {
  std::error_code error;
  std::filesystem::create_directories(request.checkpoints, error);
  if (error)
    return Invalid(request.checkpoints.string(), ": ", error.message(),
                   "; choose another with --checkpoints");
  TABIYA_ASSIGN_OR_RETURN(const std::shared_ptr<const Net> parent, ParentOf(client, request));
  TABIYA_ASSIGN_OR_RETURN(const Split<SampleSet> samples, AllSamples(client, request));
  Fit fit{.positions = samples.training.size(), .held_out_positions = samples.held_out.size()};
  v1::NetInfo& info = *fit.net.mutable_info();
  if (parent != nullptr) info.set_parent(ContentHash(parent->File()));
  info.mutable_runs()->Assign(request.sampling.runs.begin(), request.sampling.runs.end());
  info.set_note(NoteOf(request));

  const std::string all = absl::StrCat(EngineIdentity(), info.note(), info.parent(), " ",
                                       request.tiles, " ", samples.training.hash());
  const std::filesystem::path checkpoint =
      request.checkpoints / (ContentHash(all).substr(0, 16) + ".checkpoint");
  Trainer trainer(
      samples.training,
      parent != nullptr ? Model(*parent) : Model::Untrained(request.tiles, request.settings.seed),
      request.settings);
  TABIYA_RETURN_IF_ERROR(tbb::task_arena(request.threads).execute([&] {
    return RunEpochs(trainer, samples, request.settings.epochs, checkpoint, fit);
  }));
  fit.net.set_contents(trainer.model().Quantized().File());
  TABIYA_ASSIGN_OR_RETURN(info, client.Call(rpc::kPutNet, fit.net));
  std::filesystem::remove(checkpoint, error);
  return fit;
}

}  // namespace tabiya
