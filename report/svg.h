// Pictures, each a whole SVG element.
#pragma once

#include <string>

#include "engine/rules/position.h"

namespace tabiya::report {

// Text, as an element or an attribute may hold it.
std::string EscapedMarkup(const std::string& text);

// Its text is centred unless it says otherwise.
std::string Svg(int width, int height, const std::string& label, const std::string& body);

// With the hands above and below it.
std::string BoardSvg(const Board& board);

}  // namespace tabiya::report
