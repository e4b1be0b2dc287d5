// All that entering theory rests on, from the records of its run.
#pragma once

#include <map>
#include <set>

#include "features/books/theory/experiments.h"
#include "features/books/theory/traits.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya::theory {

// How many of the book's best first entries have a page of their own.
inline constexpr int kEntriesListed = 10;

struct Evidence {
  // Takes the run's records in order.
  absl::Status Add(const v1::ExportResponse& records);
  // Call it after the last.
  void Finish();

  std::vector<v1::BookPage> pages;  // As in TheoryBlock.
  std::vector<v1::TheoryBlock::Trap> traps;
  std::vector<v1::TheoryBlock::Model> models;
  // The free games, without repeats, which are no more evidence; and how many there were with them.
  std::vector<Game> games;
  int64_t all_games = 0;
  std::vector<std::string> files;  // That the free games came from, if they are the user's.
  std::vector<Correlation> correlations;
  std::vector<Experiment> experiments;

 private:
  absl::Status AddHeld(const v1::TheoryBlock& block);

  std::set<std::pair<uint64_t, int>> seen_;
  // By habit, with their games' digests.
  std::map<std::string, std::pair<Arm, std::set<uint64_t>>> arms_;
};

v1::TheoryResults EffectsOf(const Evidence& evidence);

}  // namespace tabiya::theory
