#include "worker/engines.h"

#include "engine/status.h"
#include "proto/engine_name.h"

namespace tabiya {

absl::StatusOr<std::unique_ptr<Engine>> Engines::Open(const std::string& pinned, uci::Use use) {
  TABIYA_ASSIGN_OR_RETURN(const EngineName engine, EngineName::Parse(pinned));
  if (engine.name == EngineIdentity()) return std::make_unique<OwnEngine>(use.table_kibibytes);
  use.options = engine.options;
  for (const std::shared_ptr<uci::Program>& program : outside_) {
    if (program->identity() == engine.name) return program->Open(use);
  }
  return Invalid("the job needs the engine ", engine.name, ", which this worker does not have");
}

}  // namespace tabiya
