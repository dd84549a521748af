#include "base/diagnostics.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"

namespace lancer {
namespace {

constexpr size_t max_errors = 20;
constexpr size_t max_warnings = 100;
constexpr size_t excerpt_reach = 100;

size_t count_characters(std::string_view text) {
  return std::ranges::count_if(printable(text), [](unsigned char c) { return c >> 6U != 2; });
}

/// Lines end in LF, CRLF or a lone CR.
size_t count_line_ends(std::string_view text) {
  size_t ends = 0;
  char previous = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++ends;
    previous = c;
  }
  return ends;
}

Diagnostic locate(Severity severity, const Source& source, size_t at, std::string message) {
  const std::string_view text = source.text;
  at = std::min(at, text.size());
  const std::string_view before = text.substr(0, at);
  const std::string_view line_before = before.substr(before.find_last_of("\r\n") + 1);
  const std::string_view lead =
      line_before.substr(line_before.size() - std::min(line_before.size(), excerpt_reach));
  std::string_view rest = text.substr(at, excerpt_reach);
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  return {.severity = severity,
          .message = std::move(message),
          .path = source.path,
          .line = count_line_ends(before) + 1,
          .column = count_characters(line_before) + 1,
          .excerpt = printable(lead) + printable(rest),
          .caret = count_characters(lead)};
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  const std::string place =
      diagnostic.excerpt.empty()
          ? ""
          : fmt::format("{}\n{:>{}}\n", diagnostic.excerpt, '^', diagnostic.caret + 1);
  return fmt::format("{}:{}:{}: {}: {}\n{}", printable(diagnostic.path.string()), diagnostic.line,
                     diagnostic.column,
                     diagnostic.severity == Severity::error ? "error" : "warning",
                     printable(diagnostic.message), place);
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += to_string(diagnostic);
  return text;
}

void Diagnostics::error(const Source& source, SourceOffset at, std::string message) {
  all_.push_back(locate(Severity::error, source, at, std::move(message)));
  if (++errors_ >= max_errors) {
    throw Error(fmt::format("gave up on {} after {} errors", source.path.string(), errors_));
  }
}

bool Diagnostics::would_warn(const std::string& topic) const {
  return topics_.size() < max_warnings && !topics_.contains(topic);
}

void Diagnostics::warn_once(const std::string& topic, const Source& source, SourceOffset at,
                            std::string message) {
  if (!would_warn(topic)) return;
  topics_.insert(topic);
  all_.push_back(locate(Severity::warning, source, at, std::move(message)));
}

void Diagnostics::add_all(const Diagnostics& other) {
  for (const Diagnostic& diagnostic : other.all_) {
    if (diagnostic.severity == Severity::error || would_warn(diagnostic.message))
      all_.push_back(diagnostic);
    if (diagnostic.severity == Severity::warning) topics_.insert(diagnostic.message);
  }
  errors_ += other.errors_;
}

void Diagnostics::stop_on_errors(const Source& source) const {
  if (errors_ == 0) return;
  throw Error(fmt::format("{} has {}", source.path.string(), counted(errors_, "error")));
}

}  // namespace lancer
