// Pictures, each a whole SVG element.
#pragma once

#include "cli/report/document.h"

namespace tabiya::report {

// For HTML and SVG alike.
std::string EscapedMarkup(const std::string& text);

// With the hands above and below it.
std::string BoardSvg(const Board& board);
std::string ForestSvg(const Forest& forest);

}  // namespace tabiya::report
