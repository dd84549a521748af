#include <cstdio>

#include "arguments.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "interrupt.h"

int main(int count, char** arguments) try {
  namespace cli = lancer::cli;
  cli::exit_on_interrupt();
  return std::visit(lancer::Overloaded{[](cli::Exit exit) { return exit.code; },
                                       [](const auto& command) { return cli::run(command); }},
                    cli::parse_arguments(count, arguments));
} catch (const std::bad_alloc&) {
  std::fputs("lancer: error: there is not enough memory\n", stderr);
  return lancer::cli::exit_failed;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lancer: error: %s\n", lancer::printable(failure.what()).c_str());
  return lancer::cli::exit_failed;
}
