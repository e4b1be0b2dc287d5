// Entering theory as a report, from templates/theory.md. Every sentence that states a result is
// made from the figures.
#pragma once

#include "client/client.h"

namespace tabiya::theory {

// In json and csv the effects alone; in html, and otherwise in Markdown, the report, which names
// `command` as the way to repeat it.
absl::Status PrintTheory(const Client& client, const v1::Run& run, const std::string& format,
                         const std::string& command);

}  // namespace tabiya::theory
