#include "formats/mesh/ply_header.h"

#include <map>

#include "formats/mesh/lines.h"
#include "formats/text.h"

namespace lancer::ply {
namespace {

Role role_of(const std::string& name, bool is_list) {
  static const std::map<std::string_view, Role> roles{{"x", Role::x},
                                                      {"y", Role::y},
                                                      {"z", Role::z},
                                                      {"nx", Role::normal_x},
                                                      {"ny", Role::normal_y},
                                                      {"nz", Role::normal_z},
                                                      {"normal_x", Role::normal_x},
                                                      {"normal_y", Role::normal_y},
                                                      {"normal_z", Role::normal_z},
                                                      {"u", Role::u},
                                                      {"v", Role::v},
                                                      {"s", Role::u},
                                                      {"t", Role::v},
                                                      {"texture_u", Role::u},
                                                      {"texture_v", Role::v},
                                                      {"texture_s", Role::u},
                                                      {"texture_t", Role::v},
                                                      {"red", Role::red},
                                                      {"green", Role::green},
                                                      {"blue", Role::blue},
                                                      {"r", Role::red},
                                                      {"g", Role::green},
                                                      {"b", Role::blue},
                                                      {"diffuse_red", Role::red},
                                                      {"diffuse_green", Role::green},
                                                      {"diffuse_blue", Role::blue},
                                                      {"radius", Role::radius},
                                                      {"texnumber", Role::image},
                                                      {"vertex_indices", Role::vertex_indices},
                                                      {"vertex_index", Role::vertex_indices},
                                                      {"texcoord", Role::corner_uvs}};
  const auto found = roles.find(name);
  return found != roles.end() && is_list == (found->second > Role::unused) ? found->second
                                                                           : Role::unused;
}

class HeaderReader {
 public:
  HeaderReader(const Source& source, size_t file_bytes, Diagnostics& diagnostics)
      : source_(source), file_bytes_(file_bytes), diagnostics_(diagnostics), lines_(source.text) {}

  Header read() && {
    if (!lines_.next_line() || !equal_ignoring_case(lines_.word(), "ply"))
      fail(source_.text, "a PLY file starts with 'ply'");
    while (read_line()) {
    }
    if (!has_format_) fail(source_.text, "the header does not give the file's format");
    lines_.rest();
    lines_.skip('\r');
    lines_.skip('\n');
    header_.size = lines_.offset();
    std::erase_if(header_.elements, [](const Element& element) { return element.count == 0; });
    for (Element& element : header_.elements) classify(element);
    std::erase_if(header_.elements,
                  [](const Element& element) { return element.properties.empty(); });
    if (header_.vertex_count == 0) throw Error("it holds no vertex with an x and a y");
    return std::move(header_);
  }

 private:
  [[noreturn]] void fail(std::string_view at, std::string message) {
    fail_at(source_, lines_.offset_of(std::to_address(at.begin())), std::move(message),
            diagnostics_);
  }

  bool read_line() {
    if (!lines_.next_line())
      fail(lines_.word(), "the header has no end_header; the file may be cut short");
    const SourceOffset place = lines_.offset();
    const std::string keyword = lower_case(lines_.word());
    if (keyword == "format") read_format();
    if (keyword == "element") read_element();
    if (keyword == "property") read_property();
    if (keyword == "comment" && equal_ignoring_case(lines_.word(), "TextureFile"))
      header_.images.emplace_back(lines_.rest(), place);
    return keyword != "end_header";
  }

  size_t index_among(std::span<const std::string_view> names, std::string_view word,
                     const char* complaint) {
    const auto found = std::ranges::find(names, lower_case(word));
    if (found == names.end()) fail(word, complaint);
    return found - names.begin();
  }

  void read_format() {
    constexpr auto names =
        std::to_array<std::string_view>({"ascii", "binary_little_endian", "binary_big_endian"});
    header_.encoding = static_cast<Encoding>(
        index_among(names, lines_.word(),
                    "the format must be ascii, binary_little_endian or binary_big_endian"));
    has_format_ = true;
  }

  void read_element() {
    std::string name = lower_case(lines_.word());
    const std::string_view word = lines_.word();
    const double count = parse_number(word).value_or(-1);
    if (count < 0 || count != std::floor(count)) fail(word, "an element needs a name and a count");
    if (count > static_cast<double>(file_bytes_))
      fail(word, "the file is too small to hold this many; it may be cut short");
    std::vector<Element>& elements = header_.elements;
    if (std::ranges::count(elements, name, &Element::name) > 0 || elements.size() > 100)
      fail(word, "this element is declared twice, or there are over 100");
    elements.push_back({.name = std::move(name), .count = static_cast<uint64_t>(count)});
  }

  Type type_named(std::string_view word) {
    constexpr auto names = std::to_array<std::string_view>(
        {"char", "uchar", "short", "ushort", "int", "uint", "float", "double", "int8", "uint8",
         "int16", "uint16", "int32", "uint32", "float32", "float64"});
    return static_cast<Type>(index_among(names, word, "expected a type, such as float or uchar") %
                             (names.size() / 2));
  }

  void read_property() {
    std::string_view word = lines_.word();
    if (header_.elements.empty()) fail(word, "this property belongs to no element");
    Property property;
    if (equal_ignoring_case(word, "list")) {
      property.count_type = type_named(lines_.word());
      word = lines_.word();
    }
    property.type = type_named(word);
    const std::string_view name = lines_.word();
    if (name.empty()) fail(name, "this property has no name");
    Element& element = header_.elements.back();
    const Role role = role_of(lower_case(name), property.count_type.has_value());
    if (role != Role::unused && element.find(role) == nullptr) property.role = role;
    element.properties.push_back(property);
  }

  void classify(Element& element) {
    const bool has_indices = element.find(Role::vertex_indices) != nullptr;
    if (element.name == "vertex" && element.find(Role::x) != nullptr &&
        element.find(Role::y) != nullptr) {
      element.kind = Element::Kind::vertex;
      header_.vertex_count = element.count;
    } else if (has_indices && (element.name == "face" || element.name == "tristrips")) {
      element.kind = element.name == "face" ? Element::Kind::face : Element::Kind::strips;
      header_.has_faces = true;
    } else if (element.name == "face") {
      throw Error("its faces have no list called vertex_indices");
    } else {
      for (Property& property : element.properties) property.role = Role::unused;
    }
  }

  const Source& source_;
  size_t file_bytes_;
  Diagnostics& diagnostics_;
  Lines lines_;
  Header header_;
  bool has_format_ = false;
};

}  // namespace

const Property* Element::find(Role role) const {
  const auto found = std::ranges::find(properties, role, &Property::role);
  return found == properties.end() ? nullptr : &*found;
}

Header read_header(const Source& source, size_t file_bytes, Diagnostics& diagnostics) {
  return HeaderReader(source, file_bytes, diagnostics).read();
}

}  // namespace lancer::ply
