// Puts the parts of the feature together.
#include "client/feature.h"

#include "features/evaluate/parts.h"
#include "report/searches.h"

namespace tabiya::features::evaluate {

Feature Make() {
  return {
      .coordinator = {.kinds = {&EvaluateKind()}},
      .commands = {EvaluateCommand},
      .outputs = {{"evaluate", [](const v1::RunSpec& spec) { return BudgetOf(spec.evaluate()); },
                   PrintEvaluations}}};
}

}  // namespace tabiya::features::evaluate
