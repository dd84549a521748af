#include "formats/openscad/script.h"

#include <fmt/ranges.h>

#include "base/overloaded.h"
#include "base/text.h"
#include "formats/openscad/extrude.h"

namespace lancer::openscad {
namespace {

std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    if (c > 0 && c < ' ') {
      result += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else if (c != 0) {
      result += c;
    }
  }
  return result + '"';
}

std::string literal(double number) {
  if (std::isnan(number)) return "0/0";
  if (std::isinf(number)) return number > 0 ? "1/0" : "-1/0";
  return fmt::format("{}", number);
}

std::string literal_of(const Value& value) {
  return std::visit(Overloaded{[](std::monostate) -> std::string { return "undef"; },
                               [](bool truth) -> std::string { return truth ? "true" : "false"; },
                               [](double number) { return literal(number); },
                               [](const std::string& text) { return literal(text); },
                               [](const std::vector<Value>& items) {
                                 std::string list = "[";
                                 for (const Value& item : items)
                                   list += (list.size() > 1 ? "," : "") + literal_of(item);
                                 return list + ']';
                               }},
                    value.content);
}

/// The radius that `$fs` is measured against, or else one at which only `$fa` counts.
double radius_of(const Node& node) {
  const double radius =
      std::max(std::abs(node.number("r", 0)), std::max(node.number("r1", 0), node.number("r2", 0)));
  return radius > 0 ? radius : infinity;
}

std::string polyhedron_of(const scene::Mesh& mesh) {
  std::vector<std::string> points, faces;
  points.reserve(mesh.positions.size());
  faces.reserve(mesh.triangles.size());
  for (const auto [x, y, z] : mesh.positions) points.push_back(fmt::format("[{},{},{}]", x, y, z));
  for (const auto [a, b, c] : mesh.triangles) faces.push_back(fmt::format("[{},{},{}]", c, b, a));
  return fmt::format("polyhedron([{}],[{}]);\n", fmt::join(points, ","), fmt::join(faces, ","));
}

std::string polygon_of(const Region& region) {
  std::vector<std::string> points;
  std::vector<std::vector<size_t>> paths;
  for (const Patch& patch : region) {
    for (const Ring& ring : patch) {
      std::vector<size_t>& path = paths.emplace_back();
      for (const auto [x, y] : ring) {
        path.push_back(points.size());
        points.push_back(fmt::format("[{},{}]", x, y));
      }
    }
  }
  return fmt::format("polygon([{}],{});\n", fmt::join(points, ","), paths);
}

bool is_whole_turn(const Node& node) {
  return node.kind == Kind::rotate_extrude && !(std::abs(node.number("angle", 360)) < 360);
}

/// The transform that stands for an extrusion's `v` or `start`.
std::string placement_of(const Node& node) {
  if (node.kind == Kind::rotate_extrude && node.has("start")) {
    // With no `angle`, every version starts at -x.
    const double start = node.number("start", 0) - (is_whole_turn(node) ? 180 : 0);
    return fmt::format("rotate({})", literal(start));
  }
  if (node.kind != Kind::linear_extrude || !node.has("v")) return {};
  const Extrusion extrusion = Extrusion::of(node);
  if (extrusion.is_empty()) return "scale(0)";
  const auto [x, y, z] = extrusion.rise / node.number("height", 100);
  return fmt::format("multmatrix([[1,0,{},0],[0,1,{},0],[0,0,{},0]])", x, y, z);
}

/// Whether an argument is left out: some version would refuse it, or take it to mean another thing.
bool is_withheld(const Node& node, std::string_view name, const Value& value) {
  constexpr auto always = std::to_array<std::string_view>(
      {"timestamp", "filename", "v", "start", "segments", "style", "$fe"});
  const auto* text = std::get_if<std::string>(&value.content);
  if (name == "layer") return text != nullptr && text->empty();
  if (name == "halign" || name == "valign") return text != nullptr && *text == "default";
  if (name == "angle") return is_whole_turn(node);
  if (name == "center") return node.name == "import" && node.file_extension() != ".svg";
  return std::ranges::find(always, name) != always.end();
}

class ScriptWriter {
 public:
  ScriptWriter(Facets facets, const Evaluator& evaluator, const ImportedFiles& imports)
      : facets_(facets), evaluator_(evaluator), imports_(imports) {}

  void write(const Node& node, int min_sides) {
    if (node.dimension == Dimension::solid) min_sides = exported_sides;
    has_text |= node.kind == Kind::text;
    if (!node.string("file").empty() && !imports_.contains(node.string("file"))) {
      script.text += "group();\n";
      return;
    }
    script.text += fmt::format("{}{}({}) {{\n", placement_of(node), node.name,
                               fmt::join(arguments_of(node, min_sides), ","));
    for (const Node* child : node.children) {
      if (!is_recent(*child)) {
        write(*child, min_sides);
      } else if (child->dimension == Dimension::flat) {
        script.text += polygon_of(evaluator_.region(*child));
      } else {
        script.text += polyhedron_of(evaluator_.mesh(*child));
      }
    }
    script.text += "}\n";
  }

  Script script;
  bool has_text = false;

 private:
  /// Whether only the versions after 2021.01 can make it.
  bool is_recent(const Node& node) const {
    return node.kind == Kind::roof || node.kind == Kind::fill || needs_centring(node) ||
           (node.name == "import" && node.file_extension() == ".obj") ||
           (node.kind == Kind::linear_extrude && node.has("segments") && !facets_.smooths(node));
  }

  /// 0 leaves the count to OpenSCAD.
  int sides_of(const Node& node, int min_sides) const {
    // Letters and drawings have no one radius, and OpenSCAD gives them few facets.
    const double radius = radius_of(node);
    const int printed = printed_sides(node, is_leaf(node.kind) && radius == infinity ? 1 : radius);
    if (facets_.smooths(node) && printed < min_sides) return min_sides;
    return node.number("$fe", 0) > 0 && radius < infinity ? printed : 0;
  }

  std::vector<std::string> arguments_of(const Node& node, int min_sides) {
    std::vector<std::string> arguments;
    const int sides = sides_of(node, min_sides);
    if (sides > 0) arguments.push_back(fmt::format("$fn={}", sides));
    for (const auto& [written_name, value] : node.arguments) {
      const std::string name = lower_case(written_name);
      if (name == "file") {
        const auto file = imports_.find(node.string("file"));
        if (file == imports_.end()) continue;
        script.files.push_back(file->second);
        arguments.push_back("file=" + literal(file->second.string()));
      } else if (!is_withheld(node, name, value) && (name != "$fn" || sides == 0)) {
        arguments.push_back(name + (name.empty() ? "" : "=") + literal_of(value));
      }
    }
    // 2021.01 would draw every layer of a later version's SVG in silence, but complains of an id.
    if (node.precedes("dpi", "center") && !node.string("layer").empty() && !node.has("id"))
      arguments.emplace_back("id=undef");
    return arguments;
  }

  Facets facets_;
  const Evaluator& evaluator_;
  const ImportedFiles& imports_;
};

}  // namespace

bool needs_centring(const Node& node) {
  return node.name == "import" && node.flag("center") && node.file_extension() != ".svg";
}

Script write_script(const Node& node, Facets facets, const Evaluator& evaluator,
                    const ImportedFiles& imports, std::span<const std::filesystem::path> fonts) {
  ScriptWriter writer(facets, evaluator, imports);
  writer.write(node, facets.fine);
  for (const std::filesystem::path& font : fonts) {
    if (!writer.has_text || font.string().find_first_of(">\r\n\t") != std::string::npos) continue;
    writer.script.text += fmt::format("use <{}>\n", font.string());
    writer.script.files.push_back(font);
  }
  return std::move(writer.script);
}

}  // namespace lancer::openscad
