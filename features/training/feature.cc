// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/training/command/commands.h"
#include "features/training/service.h"

namespace tabiya::features::training {

Feature Make() {
  return {.coordinator = NetsExtension(),
          .commands = {TrainCommand, SamplesCommand, NetsCommand, CalibrateCommand}};
}

}  // namespace tabiya::features::training
