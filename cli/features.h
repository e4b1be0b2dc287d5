// The features that features.txt lists. Each has a file feature.cc, which defines
// features::NAME::Make().
#pragma once

#include "client/feature.h"

namespace tabiya {

const Features& AllFeatures();

}  // namespace tabiya
