#pragma once

#include <bit>

#include <fmt/format.h>

#include "formats/mesh/lines.h"
#include "formats/mesh/ply_header.h"

// The two sources of a PLY file's numbers. `next` gives nothing after a fault that it has noted.

namespace lancer::ply {

inline std::string cut_short(const Element& element, uint64_t read) {
  return fmt::format("the file ends after {} of its {} '{}' elements; it may be cut short", read,
                     element.count, element.name);
}

/// A line for each element.
class TextValues {
 public:
  TextValues(const std::string& text, SourceOffset offset) : lines(text, offset) {}

  bool begin_item(const Element& /*element*/, uint64_t /*index*/) { return lines.next_line(); }

  /// Scanners write "nan" for a normal or a point that they could not find.
  std::optional<double> next(Type type, bool may_be_nan) {
    const bool has_word = lines.has_word();
    latest_ = lines.place();
    if (type < Type::float32) return lines.likely_whole_number();
    return has_word && may_be_nan ? lines.number_or_nan() : lines.number();
  }

  /// Of the latest value.
  void error(std::string message) { lines.error(latest_, std::move(message)); }

  Lines lines;

 private:
  const char* latest_ = nullptr;
};

/// With no line to point at, it throws `Error` for a fault.
class BinaryValues {
 public:
  BinaryValues(const Header& header, std::string_view file)
      : unread_(file.substr(std::min(header.size, file.size()))),
        is_swapped_((header.encoding == Encoding::big_endian) !=
                    (std::endian::native == std::endian::big)) {}

  bool begin_item(const Element& element, uint64_t index) {
    element_ = &element;
    index_ = index;
    return true;
  }

  std::optional<double> next(Type type, bool may_be_nan) {
    const double value = take(type);
    if (std::abs(value) <= limits::magnitude) return value;
    if (!may_be_nan) error("a value is infinite, huge or not a number");
    return std::nan("");
  }

  [[noreturn]] void error(const std::string& message) const {
    throw Error(fmt::format("in {} {}, {}", element_->name, index_, message));
  }

 private:
  template <class T>
  double take() {
    if (unread_.size() < sizeof(T)) throw Error(cut_short(*element_, index_));
    std::array<char, sizeof(T)> bytes;
    std::copy_n(unread_.begin(), sizeof(T), bytes.begin());
    unread_.remove_prefix(sizeof(T));
    if (is_swapped_) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
  }

  double take(Type type) {
    switch (type) {
      case Type::int8:
        return take<int8_t>();
      case Type::uint8:
        return take<uint8_t>();
      case Type::int16:
        return take<int16_t>();
      case Type::uint16:
        return take<uint16_t>();
      case Type::int32:
        return take<int32_t>();
      case Type::uint32:
        return take<uint32_t>();
      case Type::float32:
        return take<float>();
      case Type::float64:
        break;
    }
    return take<double>();
  }

  std::string_view unread_;
  bool is_swapped_;
  const Element* element_ = nullptr;
  uint64_t index_ = 0;
};

}  // namespace lancer::ply
