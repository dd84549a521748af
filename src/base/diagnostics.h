#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"

namespace lancer {

/// A count of bytes from the start of a source's text.
using SourceOffset = uint32_t;

/// A file being read, as UTF-8.
struct Source {
  std::filesystem::path path;
  std::string text;
};

enum class Severity : uint8_t { warning, error };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string message;
  std::filesystem::path path;
  size_t line = 0, column = 0;  ///< From 1; the column counts characters.
  std::string excerpt;          ///< The line, or the part of a long one around the column.
  size_t caret = 0;             ///< Characters of the excerpt before the column.
};

/// `file:line:column: error: message`, then the line and a caret.
std::string to_string(const Diagnostic& diagnostic);

/// Collects what is wrong with the input, so that one run shows several faults.
class Diagnostics {
 public:
  /// Throws `Error` once there are too many for more to be useful.
  void error(const Source& source, SourceOffset at, std::string message);
  /// Says nothing if there has already been a warning on this `topic`.
  void warn_once(const std::string& topic, const Source& source, SourceOffset at,
                 std::string message);
  bool would_warn(const std::string& topic) const;
  /// Takes over what was found in another file.
  void add_all(const Diagnostics& other);

  /// Throws `Error` if any error has been reported.
  void stop_on_errors(const Source& source) const;

  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  std::set<std::string> topics_;
  size_t errors_ = 0;
};

/// All of them, one after another.
std::string to_string(const Diagnostics& diagnostics);

}  // namespace lancer
