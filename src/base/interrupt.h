#pragma once

namespace lancer {

/// Makes Ctrl+C, SIGTERM, SIGHUP and the end of a CPU-time limit exit at once with `code`.
void exit_on_interrupt(int code);

/// While any exists, an interrupt is only noted, so that work can be saved and files tidied first.
class InterruptsDeferred {
 public:
  InterruptsDeferred();
  InterruptsDeferred(const InterruptsDeferred&) = delete;
  InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
  ~InterruptsDeferred();
};

bool was_interrupted();

/// Acts on an interrupt that was noted, unless they are still deferred.
void exit_if_interrupted();

}  // namespace lancer
