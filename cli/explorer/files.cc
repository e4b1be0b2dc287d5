#include "cli/explorer/files.h"

#include "base/bundle.h"

namespace tabiya::explorer {

TABIYA_BUNDLE(kPage, TABIYA_ROOT "/web/index.html");
TABIYA_BUNDLE(kScript, TABIYA_BUNDLED "/main.js");
TABIYA_BUNDLE(kStyle, TABIYA_BUNDLED "/main.css");

}  // namespace tabiya::explorer
