#include "base/version.h"

namespace tabiya {

const char* Version() { return TABIYA_VERSION; }

}  // namespace tabiya
