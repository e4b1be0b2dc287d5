// Runs on standard output.
#pragma once

#include <string>
#include <vector>

#include "tabiya/v1/runs.pb.h"

namespace tabiya {

// Any format but json and csv is a table.
void PrintRuns(const std::vector<v1::Run>& runs, const std::string& format);

void PrintDeletion(int64_t run, const v1::Deletion& deletion, const std::string& format);

// "1,200 of 5,000"
std::string DoneOfTotal(const v1::Run& run);

// What the run was asked to do, in a line.
std::string SettingsOf(const v1::Run& run);

// "1,000,000 nodes"
std::string BudgetOf(const v1::SearchSettings& settings);
std::string BudgetOf(const v1::Player& player);

}  // namespace tabiya
