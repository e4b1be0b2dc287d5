// Maximising a function of a few whole numbers, which has no derivatives.
#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <utility>

namespace tabiya {

struct BoundedParameter {
  int& value;
  int least;
  int most;
};

// Tries a step each way along each parameter in turn, and halves the step when none gains. The
// parameters, which `objective` reads, are left at a local maximum.
inline void CompassSearch(std::initializer_list<BoundedParameter> parameters, int step,
                          const std::function<double()>& objective) {
  for (double best = objective(); step > 0;) {
    const double before = best;
    for (const auto& [value, least, most] : parameters) {
      for (const int change : {step, -step}) {
        const int was = std::exchange(value, std::clamp(value + change, least, most));
        const double tried = objective();
        if (tried <= best) value = was;
        best = std::max(best, tried);
      }
    }
    if (best == before) step /= 2;
  }
}

}  // namespace tabiya
