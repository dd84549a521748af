#pragma once

#include <cstdint>
#include <vector>

#include "formats/xml.h"

namespace lancer::three_mf {

/// An element's name and attributes, without their prefixes, which each file chooses freely.
class Tag {
 public:
  explicit Tag(const XmlTag& tag) : tag_(tag), name_(local_name(tag.name)) {}

  std::string_view name() const { return name_; }
  size_t attribute_count() const;
  /// Empty if it is absent.
  std::string_view text(std::string_view name) const;
  /// The value of the attribute that has this whole name, prefix and all.
  std::string_view exact_text(std::string_view name) const;

  // These throw `Error` for a value that is not one, or that is absent with no `otherwise`.
  double number(std::string_view name, std::optional<double> otherwise = {}) const;
  uint32_t index(std::string_view name, std::optional<uint32_t> otherwise = {}) const;
  std::vector<double> numbers(std::string_view name) const;
  std::vector<uint32_t> indices(std::string_view name) const;

 private:
  static std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
  }
  [[noreturn]] void reject(std::string_view name, std::string_view requirement) const;

  const XmlTag& tag_;
  std::string_view name_;
};

}  // namespace lancer::three_mf
