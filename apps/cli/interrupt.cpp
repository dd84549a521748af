#include "interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "commands.h"

namespace lancer::cli {
namespace {

std::atomic<bool> deferred = false;
std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) {
  if (!deferred) std::_Exit(exit_interrupted);
  interrupted = true;
}

}  // namespace

void exit_on_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  // A file-size limit then fails the write, which is reported, and does not kill the program.
  std::signal(SIGXFSZ, SIG_IGN);
}

InterruptsDeferred::InterruptsDeferred() { deferred = true; }
InterruptsDeferred::~InterruptsDeferred() { deferred = false; }

bool was_interrupted() { return interrupted; }

}  // namespace lancer::cli
