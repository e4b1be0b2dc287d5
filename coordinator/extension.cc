#include "coordinator/extension.h"

#include "base/status.h"
#include "proto/rpc.h"

namespace tabiya {
namespace {

absl::StatusOr<const RunKind*> KindNamed(const std::vector<Extension>& all,
                                         const std::string& name) {
  for (const Extension& extension : all) {
    for (const RunKind* kind : extension.kinds) {
      if (kind->name() == name) return kind;
    }
  }
  return Invalid("the run is of no kind that this coordinator knows");
}

}  // namespace

absl::StatusOr<const RunKind*> Extensions::KindOf(const v1::RunSpec& spec) const {
  return KindNamed(all, KindNameOf(spec));
}

absl::StatusOr<const RunKind*> Extensions::KindOf(const db::Run& run) const {
  return KindNamed(all, run.kind);
}

std::string Extensions::Tables() const {
  std::string tables;
  for (const Extension& extension : all) {
    for (const std::string& table : extension.tables) tables += ", " + table;
  }
  return tables;
}

}  // namespace tabiya
