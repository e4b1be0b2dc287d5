// Entering theory as a report. Every sentence that states a result is made from the figures.
#pragma once

#include "cli/theory/book_chapter.h"
#include "cli/theory/experiments.h"

namespace tabiya::theory {

struct Evidence {
  BookChapter book;
  std::vector<Game> games;  // Not empty.
  std::vector<Correlation> correlations;
  std::vector<Experiment> experiments;
  // Sentences on how each kind of game was played.
  std::string about_games;
  std::string about_experiments;
  std::vector<std::string> commands;
};

report::Document ReportOf(const Evidence& evidence);

}  // namespace tabiya::theory
