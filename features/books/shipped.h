// The Chess+ book and its entering theory, as they are compiled into the program.
#pragma once

#include <string_view>

namespace tabiya {

extern const std::string_view kShippedBook, kShippedTheory;

}  // namespace tabiya
