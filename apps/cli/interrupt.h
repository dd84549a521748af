#pragma once

namespace lancer::cli {

/// Makes Ctrl+C and SIGTERM end the program at once, with `exit_interrupted`.
void exit_on_interrupt();

/// While one exists, an interrupt is only noted, so that a file is never left half written.
class InterruptsDeferred {
 public:
  InterruptsDeferred();
  InterruptsDeferred(const InterruptsDeferred&) = delete;
  InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
  ~InterruptsDeferred();
};

bool was_interrupted();

}  // namespace lancer::cli
