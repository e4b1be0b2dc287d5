// Names for all that decides a search's result. Stored results are found by them.
#pragma once

#include <string>

namespace tabiya {

// Stands for the search, the evaluation and the parameters of one variant, and changes only with
// them. EngineIdentity, in search.h, stands for those of all.
const std::string& EngineRevision(const std::string& variant);

}  // namespace tabiya
