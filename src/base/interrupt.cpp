#include "base/interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace lancer {
namespace {

std::atomic<int> exit_code = EXIT_FAILURE;
std::atomic<int> deferrals = 0;
std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) {
  interrupted = true;
  if (deferrals == 0) std::_Exit(exit_code);
}

}  // namespace

void exit_on_interrupt(int code) {
  exit_code = code;
  for (const int signal : {SIGINT, SIGTERM, SIGXCPU}) std::signal(signal, on_interrupt);
  // `nohup` has asked for the program to go on.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, on_interrupt);
  // A file-size limit then fails the write, which is reported, and does not kill the program.
  std::signal(SIGXFSZ, SIG_IGN);
}

InterruptsDeferred::InterruptsDeferred() { ++deferrals; }
InterruptsDeferred::~InterruptsDeferred() { --deferrals; }

bool was_interrupted() { return interrupted; }

void exit_if_interrupted() {
  if (interrupted && deferrals == 0) std::_Exit(exit_code);
}

}  // namespace lancer
