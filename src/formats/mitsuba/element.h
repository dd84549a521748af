#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/limits.h"
#include "formats/abandoned.h"

namespace lancer::mitsuba {

/// Of elements, includes and references. Scenes need a handful of levels, and reading recurses.
inline constexpr int max_nesting = limits::list_nesting;

/// What all the elements of a scene share.
struct Context {
  Diagnostics& diagnostics;
  const Source& main;
  std::vector<std::filesystem::path> folders;  ///< From `<path>`, the latest first.
  std::set<std::filesystem::path> found_files;
  std::set<std::pair<const Source*, SourceOffset>> faults;
  int nesting = 0;
};

/// An XML element, with its `$parameters` filled in.
struct Element {
  std::string tag;
  std::string name;  ///< In snake_case, whichever way the file writes it.
  std::map<std::string, std::string, std::less<>> attributes;
  std::vector<const Element*> children;
  const Element* target = nullptr;  ///< Of a `<ref>`.

  Context* context = nullptr;
  const Source* source = nullptr;
  SourceOffset offset = 0;
  SourceOffset main_offset = 0;  ///< Its own, or that of the `<include>` which led to it.
  bool is_legacy = false;        ///< Its file is for a Mitsuba before 2.0.
  mutable bool is_used = false;

  const Element& resolved() const { return target != nullptr ? *target : *this; }
  std::optional<std::string_view> attribute(std::string_view key) const;
  /// Stops with an error if it is absent.
  std::string_view required(std::string_view key) const;
  /// The file that an attribute names. Stops with an error if there is none.
  std::filesystem::path file(std::string_view key) const;

  /// Reports an error, once however often the element is referred to, and throws `Abandoned`.
  [[noreturn]] void fail(std::string message) const;
  /// The message is its own topic, so each is given once.
  void warn(const std::string& message) const;
};

/// Counts one level of a recursion while it lives, which also stops a cycle of references.
class Nesting {
 public:
  explicit Nesting(const Element& element);
  ~Nesting() { --context_.nesting; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;

 private:
  Context& context_;
};

}  // namespace lancer::mitsuba
