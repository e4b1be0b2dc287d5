// Searches in words: their budgets, scores and lines.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/rules/position.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// "1,000,000 nodes"
std::string BudgetOf(const v1::SearchSettings& settings);

std::string BudgetOf(const v1::Player& player);

// "+0.35", "#3" or "#-2", from White's side.
std::string ScoreText(const v1::Line& line);

// PGN's [%eval] for the position that the line is from, and for the one after `step`, which begins
// it. Empty once the game is won.
std::string EvalCommand(const v1::Line& line);
std::string EvalCommandAfter(Position position, Step step, v1::Line line);

// White's wins, draws and losses in percent, as in 31/52/17; empty if they are not known.
std::string ChancesText(const v1::Line& line);

// The first `most` of a line's steps from `position`, in SAN with move numbers.
absl::StatusOr<std::string> SanOf(const Position& position, const v1::Line& line, size_t most);

// "book.epd:12: Black is in check but White is to move", fit for a comment of EPD or PGN.
std::string Refusal(const v1::InputPosition& input);

}  // namespace tabiya
