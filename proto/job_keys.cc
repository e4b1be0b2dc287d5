#include "proto/job_keys.h"

#include <algorithm>

#include "engine/search/identity.h"
#include "proto/digest.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

const v1::VariantEngine* EngineIn(const v1::Job& job, const std::string& rule_set) {
  const auto found = std::ranges::find(job.variants(), rule_set.substr(0, rule_set.find(':')),
                                       &v1::VariantEngine::variant);
  return found != job.variants().end() ? &*found : nullptr;
}

template <typename Message>
void PutRevision(const std::string& revision, Message& message) {
  absl::StatusOr<EngineName> engine = EngineName::Parse(message.engine());
  if (message.engine().empty() || !engine.ok() || !engine->IsOwn()) return;
  engine->name = revision;
  message.set_engine(engine->Text());
}

}  // namespace

void DescribeEngine(v1::Job& job_template) {
  for (const Variant& variant : Variants()) {
    v1::VariantEngine& engine = *job_template.add_variants();
    engine.set_variant(variant.name);
    engine.set_revision(EngineRevision(variant.name));
    engine.set_calibration(Calibration::Shipped(RuleSet::Parse(variant.name).value()).Text());
  }
}

std::string KeyOf(const v1::Job& job) {
  const v1::VariantEngine* own =
      EngineIn(job, job.has_game() ? job.game().rule_set() : job.search().rule_set());
  if (own == nullptr) return Digest().Add(job).Finish();
  v1::Job keyed = job;
  keyed.clear_variants();
  if (keyed.has_game()) {
    v1::GameJob& game = *keyed.mutable_game();
    PutRevision(own->revision(), game);
    PutRevision(own->revision(), *game.mutable_settings()->mutable_white());
    PutRevision(own->revision(), *game.mutable_settings()->mutable_black());
  } else {
    PutRevision(own->revision(), *keyed.mutable_search());
  }
  return Digest().Add(keyed).Finish();
}

std::optional<Calibration> CalibrationOf(const v1::Job& job_template, const RuleSet& rule_set) {
  const v1::VariantEngine* own = EngineIn(job_template, rule_set.name());
  if (own == nullptr) return std::nullopt;
  return Calibration::Parse(own->calibration()).value();
}

void Calibrate(const v1::Job& job_template, const Position& position, v1::SearchResult& result) {
  const std::optional<Calibration> calibration = CalibrationOf(job_template, position.rule_set());
  // Our calibration says nothing of another engine's centipawns.
  if (!calibration || IsOutside(job_template.search().engine())) return;
  for (v1::Line& line : *result.mutable_lines()) {
    if (!line.has_chances())
      SetForecast((*calibration)(WhiteScoreOf(line, position), MaterialOf(position.board())), line);
  }
}

}  // namespace tabiya
