// The log, on standard error.
#pragma once

#include <string>

#include "client/flags.h"

namespace tabiya {

// Warnings only, as text. gRPC's own errors go there too.
void StartLog();

// The flag of a command that serves until it is stopped.
struct LogFlags {
  std::string format = "text";

  void Declare(Flags& flags);
  // From here on the log also tells what goes well.
  void Apply() const;
};

// The error that ends the program.
void LogLastWords(const std::string& message);

}  // namespace tabiya
