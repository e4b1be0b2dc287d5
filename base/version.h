// The release that this program is.
#pragma once

namespace tabiya {

const char* Version();

}  // namespace tabiya
