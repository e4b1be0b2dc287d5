// The files that are bundled into the program.
#pragma once

#include <string_view>

namespace tabiya::explorer {

extern const std::string_view kPage, kScript, kStyle;

}  // namespace tabiya::explorer
