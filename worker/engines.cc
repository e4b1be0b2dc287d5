#include "worker/engines.h"

#include "engine/content_hash.h"
#include "engine/net/net.h"
#include "engine/status.h"
#include "proto/engine_name.h"

namespace tabiya {

absl::StatusOr<std::unique_ptr<Engine>> Engines::Open(const std::string& pinned, uci::Use use) {
  TABIYA_ASSIGN_OR_RETURN(const EngineName engine, EngineName::Parse(pinned));
  if (engine.name == EngineIdentity()) {
    TABIYA_ASSIGN_OR_RETURN(NetChoice net, NetOf(engine.Net()));
    return std::make_unique<OwnEngine>(use.table_kibibytes, std::move(net));
  }
  use.options = engine.options;
  for (const std::shared_ptr<uci::Program>& program : outside_) {
    if (program->identity() == engine.name) return program->Open(use);
  }
  return Invalid("the job needs the engine ", engine.name, ", which this worker does not have");
}

absl::StatusOr<NetChoice> Engines::NetOf(const std::string& id) {
  constexpr size_t kMostKept = 16;
  if (id == kShippedNet) return NetChoice();
  if (id == kClassicalNet) return NetChoice(nullptr);
  const absl::MutexLock lock(&mutex_);
  for (const auto& [hash, net] : nets_) {
    if (hash == id) return NetChoice(net);
  }
  TABIYA_ASSIGN_OR_RETURN(const std::string file, fetch_(id));
  if (ContentHash(file) != id) return Invalid("the net ", id, " came with other contents");
  TABIYA_ASSIGN_OR_RETURN(std::shared_ptr<const Net> net, Net::Parse(file));
  if (nets_.size() == kMostKept) nets_.erase(nets_.begin());
  return NetChoice(nets_.emplace_back(id, std::move(net)).second);
}

}  // namespace tabiya
