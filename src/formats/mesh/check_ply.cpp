#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "formats/mesh/checks.h"
#include "formats/mesh/lines.h"
#include "formats/text.h"

namespace lancer {
namespace {

struct Type {
  std::string_view name, other_name;
  size_t bytes;
  bool is_whole = true;
};

constexpr std::array<Type, 8> types{{{"char", "int8", 1},
                                     {"uchar", "uint8", 1},
                                     {"short", "int16", 2},
                                     {"ushort", "uint16", 2},
                                     {"int", "int32", 4},
                                     {"uint", "uint32", 4},
                                     {"float", "float32", 4, false},
                                     {"double", "float64", 8, false}}};

struct Property {
  const Type* type = nullptr;
  const Type* count_type = nullptr;  ///< Only a list has one.
  bool names_vertices = false, is_coordinate = false;
};

struct Element {
  std::string name;
  uint64_t count = 0;
  std::vector<Property> properties;
};

class PlyCheck {
 public:
  PlyCheck(const Source& source, Diagnostics& diagnostics)
      : text_(source.text), lines_(source, diagnostics) {}

  std::string run() {
    read_header();
    if (format_ == "ascii") {
      for (const Element& element : elements_) copy_text(element);
      return lines_.finish();
    }
    lines_.rest();
    const size_t line_end = text_.substr(lines_.position()).starts_with("\r\n") ? 2 : 1;
    const std::string_view body =
        text_.substr(std::min(lines_.position() + line_end, text_.size()));
    unread_ = body;
    for (const Element& element : elements_) check_binary(element);
    return lines_.finish().append(body);
  }

 private:
  std::string_view place() const { return text_.substr(lines_.position()); }

  std::string_view copy_keyword() {
    const std::string_view keyword = lines_.keyword();
    lines_.write(keyword);
    return keyword;
  }

  void read_header() {
    if (!lines_.next_line() || copy_keyword() != "ply")
      lines_.fail(text_, "a PLY file starts with 'ply'");
    while (true) {
      lines_.end_line();
      if (!lines_.next_line())
        lines_.fail(lines_.end(), "the header has no end_header; the file may be cut short");
      const std::string keyword(lines_.keyword());
      if (keyword == "end_header") break;
      if (keyword == "format") read_format();
      if (keyword == "element") read_element();
      if (keyword == "property") read_property();
      if (keyword == "comment" && lines_.keyword() == "texturefile")
        lines_.write(fmt::format("comment TextureFile {}", lines_.rest()));
    }
    if (format_.empty()) lines_.fail(text_, "the header does not give the file's format");
    const auto has_faces = [](const Element& element) {
      return element.count > 0 &&
             std::ranges::any_of(element.properties, &Property::names_vertices);
    };
    if (vertices_ == 0 || std::ranges::none_of(elements_, has_faces))
      throw Error("it holds no face; a cloud of points has no surface to render");
    lines_.write("end_header");
    lines_.end_line();
  }

  void read_format() {
    const std::string_view at = place();
    format_ = lines_.keyword();
    is_big_endian_ = format_ == "binary_big_endian";
    if (format_ != "ascii" && format_ != "binary_little_endian" && !is_big_endian_)
      lines_.fail(at, "the format must be ascii, binary_little_endian or binary_big_endian");
    lines_.write(fmt::format("format {} 1.0", format_));
  }

  void read_element() {
    std::string name(lines_.keyword());
    const std::string_view word = lines_.word();
    const double count = parse_number(word).value_or(-1);
    if (count < 0 || count != std::floor(count))
      lines_.fail(word, "an element needs a name and a count");
    if (count > static_cast<double>(text_.size()))
      lines_.fail(word, "the file is too small to hold this many; it may be cut short");
    if (std::ranges::count(elements_, name, &Element::name) > 0 || elements_.size() > 100)
      lines_.fail(word, "this element is declared twice, or there are over 100");
    elements_.push_back({std::move(name), static_cast<uint64_t>(count)});
    if (elements_.back().name == "vertex") vertices_ = elements_.back().count;
    lines_.write(fmt::format("element {} {}", elements_.back().name, elements_.back().count));
  }

  const Type& copy_type(std::string_view word) {
    const auto* type = std::ranges::find_if(types, [&](const Type& known) {
      return equal_ignoring_case(word, known.name) || equal_ignoring_case(word, known.other_name);
    });
    if (type == types.end()) lines_.fail(word, "expected a type, such as float or uchar");
    lines_.write(type->name);
    return *type;
  }

  void read_property() {
    std::string_view word = lines_.word();
    if (elements_.empty()) lines_.fail(word, "this property belongs to no element");
    lines_.write("property");
    Property property;
    if (equal_ignoring_case(word, "list")) {
      lines_.write("list");
      property.count_type = &copy_type(lines_.word());
      word = lines_.word();
    }
    property.type = &copy_type(word);
    const std::string_view name = copy_keyword();
    if (name.empty()) lines_.fail(place(), "this property has no name");
    property.names_vertices =
        property.count_type != nullptr && (name == "vertex_index" || name == "vertex_indices");
    property.is_coordinate = name == "x" || name == "y" || name == "z";
    elements_.back().properties.push_back(property);
  }

  /// A strip of triangles ends at -1.
  bool is_vertex(const Element& element, double index) const {
    return (index >= 0 && index < static_cast<double>(vertices_) && index == std::floor(index)) ||
           element.name == "tristrips";
  }

  std::string no_vertex(double index) const {
    return fmt::format("there is no vertex {}: the file has {}, numbered from 0", index, vertices_);
  }

  static std::string cut_short(const Element& element, uint64_t read) {
    return fmt::format("the file ends after {} of its {} '{}' elements; it may be cut short", read,
                       element.count, element.name);
  }

  void copy_text(const Element& element) {
    for (uint64_t i = 0; i < element.count; ++i) {
      if (!lines_.next_line()) lines_.fail(lines_.end(), cut_short(element, i));
      for (const Property& property : element.properties) {
        if (!copy_values(element, property)) break;
      }
      lines_.end_line();
    }
  }

  bool copy_values(const Element& element, const Property& property) {
    const auto copy = [&](bool is_index, bool must_be_finite) -> std::optional<double> {
      const std::string_view word = lines_.word();
      // Scanners write "nan" for a normal that they could not find.
      if (!must_be_finite && !word.empty()) {
        lines_.write_number(parse_number(word) ? word : "0");
        return 0;
      }
      const std::optional<double> value = lines_.number(word);
      if (value && is_index && !is_vertex(element, *value)) lines_.error(word, no_vertex(*value));
      lines_.write_number(word);
      return value;
    };
    const std::optional<double> count = property.count_type == nullptr ? 1 : copy(false, true);
    if (count < 0) {
      if (count) lines_.error(place(), "a list cannot have a negative length");
      return false;
    }
    for (auto left = static_cast<int64_t>(count.value_or(0)); left > 0; --left) {
      if (!copy(property.names_vertices, property.is_coordinate || property.type->is_whole))
        return false;
    }
    return true;
  }

  /// A negative number comes out as a huge one.
  uint64_t whole_number(std::string_view bytes) const {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i)
      value = 256 * value +
              static_cast<unsigned char>(bytes[is_big_endian_ ? i : bytes.size() - 1 - i]);
    return value;
  }

  void check_binary(const Element& element) {
    for (uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
      const auto take = [&](const Type& type, uint64_t count) {
        if (count > unread_.size() || count * type.bytes > unread_.size())
          throw Error(cut_short(element, i));
        const std::string_view taken = unread_.substr(0, count * type.bytes);
        unread_.remove_prefix(taken.size());
        return taken;
      };
      for (const auto& [type, count_type, names_vertices, is_coordinate] : element.properties) {
        std::string_view values =
            take(*type, count_type == nullptr ? 1 : whole_number(take(*count_type, 1)));
        for (; names_vertices && type->is_whole && !values.empty();
             values.remove_prefix(type->bytes)) {
          const auto index = static_cast<double>(whole_number(values.substr(0, type->bytes)));
          if (!is_vertex(element, index))
            throw Error(fmt::format("in face {}, {}", i, no_vertex(index)));
        }
      }
    }
  }

  std::string_view text_, unread_;
  Lines lines_;
  std::string format_;
  bool is_big_endian_ = false;
  std::vector<Element> elements_;
  uint64_t vertices_ = 0;
};

}  // namespace

std::optional<std::string> checked_ply(const std::filesystem::path& path,
                                       Diagnostics& diagnostics) {
  return PlyCheck(read_text_file(path), diagnostics).run();
}

}  // namespace lancer
