// The parts of the feature, a file each.
#pragma once

#include "client/client.h"
#include "client/command.h"
#include "coordinator/planning/run_kind.h"

namespace tabiya {

Command EvaluateCommand(Flags& program, Where& where);

// Searches each position of a run once, in the canonical form that it shares with its mirrored
// positions.
const RunKind& EvaluateKind();

// On standard output. `format` is table, json, csv, epd or pgn.
absl::Status PrintEvaluations(const Client& client, const v1::Run& run, const std::string& format);

}  // namespace tabiya
