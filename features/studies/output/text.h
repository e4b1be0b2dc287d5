// A study's figures in words and tables, for the terminal and the report alike.
#pragma once

#include <string>
#include <vector>

#include "features/studies/measures/names.h"
#include "report/render.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya::study {

using Cells = std::vector<const v1::StudyCell*>;
using Differences = const Figures& (v1::StudyCell::*)() const;

report::Templates StudyTemplates();

Cells CellsOf(const v1::StudyResults& results, v1::StudyBlock::Series kind);

// With a star if it is exploratory.
std::string NameOf(const v1::StudyCell& cell);

// "52.1% (50.6 to 53.6)". Points are hundredths of a score.
std::string FigureText(const v1::Estimate& estimate, Measure::Unit unit);

// The measures of a family, such as "ending.", that any of the cells has.
std::vector<std::string> MembersOf(const std::string& family, const Cells& cells);

// A row for each cell and a column for each measure, but for those that would be empty.
// `differences` picks the cells' comparisons or trends in place of their figures.
report::Table MeasureTable(const Cells& cells, const std::vector<std::string>& measures,
                           Differences differences = nullptr);

// Of self-play: the games played, distinct and cut short, and the independent ones that they are
// worth.
report::Table CountTable(const Cells& cells);

// Of self-play: White's score, the draws and the test of fairness.
report::Table ScoreTable(const v1::Study& study, const Cells& cells, bool with_counts);

// Of self-play: White's score after each listed opening, or else after the commonest first turns.
report::Table OpeningTable(const v1::Study& study, const Cells& cells, bool only_listed);

// The version, the nets, the engine, the seed and a hash of the study's file.
std::string Citation(const v1::RunSpec& spec);

// Every figure of the pies, duels and proposal matches.
report::Table ContestTable(const v1::StudyResults& results);

report::Table ClaimTable(const v1::Study& study, const v1::StudyResults& results);

// What a reader must know before trusting the tables, from templates/cautions.txt.
std::vector<std::string> Cautions(const v1::StudyResults& results);

}  // namespace tabiya::study
