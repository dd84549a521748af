#include <cstdio>

#include <malloc.h>
#include <sys/resource.h>

#include "arguments.h"
#include "base/interrupt.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "streams.h"

namespace {

/// glibc reserves 64 MB of addresses for each thread, which `ulimit -v` counts as if they were
/// used.
void spare_address_space() {
#ifdef M_ARENA_MAX
  if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace

int main(int count, char** arguments) try {
  namespace cli = lancer::cli;
  spare_address_space();
  cli::reserve_standard_streams();
  lancer::exit_on_interrupt(cli::exit_interrupted);
  const int code =
      std::visit(lancer::Overloaded{[](cli::Exit exit) { return exit.code; },
                                    [](const auto& command) { return cli::run(command); }},
                 cli::parse_arguments(count, arguments));
  cli::require_results_written();
  return code;
} catch (const std::bad_alloc&) {
  std::fputs("lancer: error: there is not enough memory\n", stderr);
  return lancer::cli::exit_failed;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lancer: error: %s\n", lancer::printable(failure.what()).c_str());
  return lancer::cli::exit_failed;
}
