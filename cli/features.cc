#include "cli/features.h"

namespace tabiya {

#define TABIYA_FEATURE(name) \
  namespace features::name { \
  Feature Make();            \
  }
#include "features.inc"
#undef TABIYA_FEATURE

const Features& AllFeatures() {
#define TABIYA_FEATURE(name) features::name::Make(),
  static const Features kFeatures = {
#include "features.inc"
  };
#undef TABIYA_FEATURE
  return kFeatures;
}

}  // namespace tabiya
