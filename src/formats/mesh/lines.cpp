#include "formats/mesh/lines.h"

#include <cstring>
#include <utility>

#include <fmt/format.h>

#include "formats/text.h"

namespace lancer {

void Lines::skip_odd_spaces() {
  while (at_ < end_) {
    if (*at_ == '\\' && is_line_end(at_[1])) {
      at_ += at_[1] == '\r' && at_[2] == '\n' ? 3 : 2;
    } else if (is_blank(*at_) && !is_line_end(*at_)) {
      ++at_;
    } else {
      return;
    }
  }
}

std::string_view Lines::rest() {
  const char* start = at_;
  // The search also stops at a zero byte.
  while (at_ < end_ && !is_line_end(*at_)) at_ += std::max<size_t>(1, std::strcspn(at_, "\r\n"));
  return trim({start, at_});
}

double Lines::oddly_spelt_number() { return parse_number(word()).value_or(std::nan("")); }

void Lines::reject_number(std::string_view word) {
  const char* at = std::to_address(word.begin());
  if (word.empty()) {
    error(at, is_unfinished_line() ? "a number is missing here; the file may be cut short"
                                   : "a number is missing here");
  } else {
    error(at, fmt::format("'{:.40}' is not a number between -1e15 and 1e15", word));
  }
}

bool Lines::is_unfinished_line() const { return std::none_of(at_, end_, is_line_end); }

void Lines::error(const char* at, std::string message) {
  constexpr size_t more_than_are_shown = 100;
  if (faults_.size() < more_than_are_shown) faults_.emplace_back(offset_of(at), std::move(message));
}

void Lines::report(const Source& source, Diagnostics& diagnostics) {
  for (auto& [at, message] : std::exchange(faults_, {}))
    diagnostics.error(source, at, std::move(message));
}

void fail_at(const Source& source, SourceOffset at, std::string message, Diagnostics& diagnostics) {
  diagnostics.error(source, at, std::move(message));
  throw Error("it cannot be read past that error");
}

}  // namespace lancer
