#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "formats/3mf/tag.h"

namespace lancer::three_mf {

/// A ZIP archive of parts, whose names match in any letter case. Threads may read it side by side.
/// Every failure is an `Error`.
class Package {
 public:
  explicit Package(std::filesystem::path path);

  /// The form in which two names of one part are equal.
  static std::string normal_name(std::string_view name);

  bool has(std::string_view name) const { return entries_.contains(normal_name(name)); }
  std::string read(std::string_view name) const;

  /// Streams an XML part. `start` is also given the name of the tag's parent. An `Error` from it
  /// gains the line of the tag.
  using Start = std::function<void(const Tag& tag, std::string_view parent)>;
  void parse(std::string_view name, const Start& start) const;

 private:
  struct Entry {
    uint64_t directory_offset, number, size;
  };

  class Stream;

  const Entry& entry(std::string_view name) const;

  std::filesystem::path path_;
  std::map<std::string, Entry> entries_;
};

}  // namespace lancer::three_mf
