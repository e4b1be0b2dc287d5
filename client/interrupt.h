// Ctrl-C and SIGTERM, for commands that have something to put away first.
#pragma once

namespace tabiya {

// From here on the first such signal is only noted. A second ends the process at once.
void CatchInterrupts();
void ReleaseInterrupts();
bool WasInterrupted();
void AwaitInterrupt();

}  // namespace tabiya
