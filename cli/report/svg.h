// Pictures, each a whole SVG element.
#pragma once

#include "cli/report/document.h"

namespace tabiya::report {

// For HTML and SVG alike.
std::string EscapedMarkup(const std::string& text);

// Its text is centred unless it says otherwise.
std::string Svg(int width, int height, const std::string& label, const std::string& body);

// With the hands above and below it.
std::string BoardSvg(const Board& board);

}  // namespace tabiya::report
