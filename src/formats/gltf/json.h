#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "base/error.h"

namespace lancer::gltf {

/// A value of the file's JSON, or a member that is absent or null. Asking for what it is not throws
/// a `Fault`.
class Json {
 public:
  Json() = default;
  explicit Json(const nlohmann::json& value) : value_(&value), place_(&value) {}

  explicit operator bool() const { return value_ != nullptr; }

  /// A member of what is absent is absent too. The name must outlive the result.
  Json operator[](std::string_view name) const;
  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
  /// None if it is absent.
  std::vector<Json> items() const;
  size_t size() const;
  Json item(size_t index) const;
  /// The item of `list` that this value is the index of.
  Json in(Json list) const { return list.item(index_under(list.size())); }

  double number() const;
  uint32_t whole() const;
  uint32_t index_under(size_t count) const;
  const std::string& text() const;

  double number_or(double otherwise) const { return *this ? number() : otherwise; }
  uint32_t whole_or(uint32_t otherwise) const { return *this ? whole() : otherwise; }
  std::string_view text_or(std::string_view otherwise) const { return *this ? text() : otherwise; }
  bool flag_or(bool otherwise) const;
  std::vector<double> numbers() const;

  template <size_t count>
  std::array<double, count> numbers_or(std::array<double, count> values) const {
    if (*this) require_size(count);
    for (size_t i = 0; *this && i < count; ++i) values[i] = item(i).number();
    return values;
  }

  /// `complaint` follows the value's name: "must be a number".
  [[noreturn]] void fail(const std::string& complaint) const;

  /// The value itself, or the nearest around it that is there.
  const nlohmann::json* place() const { return place_; }
  friend auto operator<=>(const Json& a, const Json& b) { return a.value_ <=> b.value_; }

 private:
  void require_size(size_t count) const;

  const nlohmann::json* value_ = nullptr;
  const nlohmann::json* place_ = nullptr;
  std::string_view missing_name_;
};

struct Fault : Error {
  Fault(const nlohmann::json* value, const std::string& complaint) : Error(complaint), at(value) {}
  const nlohmann::json* at;
};

struct Location {
  std::string path;  ///< Such as "nodes[2].scale".
  size_t offset = 0;
};

/// Where `value` is in the `text` that `root` was parsed from. It takes a search.
Location locate(const nlohmann::json& root, const nlohmann::json* value, std::string_view text);

}  // namespace lancer::gltf
