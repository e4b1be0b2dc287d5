// The books' kinds of run on standard output.
#pragma once

#include "client/client.h"

namespace tabiya {

// What a run was asked to do, in a line.
std::string DescribeGrow(const v1::RunSpec& spec);
std::string DescribeTheory(const v1::RunSpec& spec);

// In json and csv the effects alone; in html, and otherwise in Markdown, the report, which names
// `command` as the way to repeat it.
absl::Status PrintTheory(const Client& client, const v1::Run& run, const std::string& format,
                         const std::string& command);

}  // namespace tabiya
