#include "streams.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

namespace lancer::cli {
namespace {

int output_failure = 0;

}  // namespace

void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDOUT_FILENO ? O_RDONLY : O_RDWR);
  }
}

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    output_failure = errno;
}

void require_results_written() {
  print_result("");
  if (std::ferror(stdout) == 0) return;
  throw Error("cannot write to standard output" +
              (output_failure == 0 ? "" : ": " + std::generic_category().message(output_failure)));
}

void tell(std::string_view line) { std::fprintf(stderr, "%s\n", printable(line).c_str()); }

void warn(std::string_view line) { tell("lancer: warning: " + std::string(line)); }

}  // namespace lancer::cli
