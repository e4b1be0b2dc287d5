// A study's figures for chess and Chess960, beside those that stronger engines have given.
#pragma once

#include "cli/output/study_text.h"

namespace tabiya::study {

// Nothing if the study has neither game.
std::vector<report::Block> PublishedChapter(const Cells& cells);

}  // namespace tabiya::study
