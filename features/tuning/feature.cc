// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/tuning/command.h"
#include "features/tuning/kind.h"
#include "features/tuning/output.h"

namespace tabiya::features::tuning {

Feature Make() {
  return {.coordinator = {.kinds = {&TuneKind()}},
          .commands = {TuneCommand},
          .outputs = {{"tune", DescribeTune, PrintTuneRounds, PrintTuned}}};
}

}  // namespace tabiya::features::tuning
