#pragma once

#include <string_view>

namespace lancer::cli {

/// Fills the place of a closed standard stream, which the next file opened would otherwise take.
/// Writing to it still fails.
void reserve_standard_streams();

/// Writes to standard output. A failure waits for `require_results_written`, so that it does not
/// cut an animation short.
void print_result(std::string_view text);
/// Throws `Error` if standard output was full or closed, whoever wrote to it.
void require_results_written();

/// A line on standard error. It never fails: a lost terminal must not end a render.
void tell(std::string_view line);
void warn(std::string_view line);

}  // namespace lancer::cli
