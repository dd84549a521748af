#include "formats/openscad/script.h"

#include <fmt/format.h>

#include "base/overloaded.h"
#include "base/text.h"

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

class ScriptWriter {
 public:
  ScriptWriter(Facets facets, const ImportedFiles& imports) : facets_(facets), imports_(imports) {}

  void write(const Node& node, int least_sides) {
    if (node.dimension == Dimension::solid) least_sides = exported_sides;
    has_text |= node.kind == Kind::text;
    script.has_roof |= node.kind == Kind::roof;
    // Letters and drawings have no one radius, and OpenSCAD gives them few facets.
    const bool is_drawing = is_leaf(node.kind) && radius_of(node) == infinity;
    const bool refines = facets_.smooths(node) &&
                         printed_sides(node, is_drawing ? 1 : radius_of(node)) < least_sides;

    std::string arguments = refines ? fmt::format("$fn={},", least_sides) : "";
    for (const auto& [written_name, value] : node.arguments) {
      const std::string name = lower_case(written_name);
      if (name == "file") {
        const auto file = imports_.find(node.string("file"));
        if (file == imports_.end()) continue;
        script.files.push_back(file->second);
        arguments += fmt::format("file={},", literal(file->second.string()));
      } else if (name != "timestamp" && name != "filename" && (name != "$fn" || !refines)) {
        arguments += fmt::format("{}{}{},", name, name.empty() ? "" : "=", literal_of(value));
      }
    }
    if (!arguments.empty()) arguments.pop_back();
    if (!node.string("file").empty() && !imports_.contains(node.string("file"))) {
      script.text += "group();\n";
      return;
    }
    script.text += fmt::format("{}({}) {{\n", node.name, arguments);
    for (const Node* child : node.children) write(*child, least_sides);
    script.text += "}\n";
  }

  Script script;
  bool has_text = false;

 private:
  Facets facets_;
  const ImportedFiles& imports_;
};

}  // namespace

Script write_script(const Node& node, Facets facets, const ImportedFiles& imports,
                    std::span<const std::filesystem::path> fonts) {
  ScriptWriter writer(facets, imports);
  writer.write(node, facets.fine);
  for (const std::filesystem::path& font : fonts) {
    if (!writer.has_text || font.string().find_first_of(">\r\n\t") != std::string::npos) continue;
    writer.script.text += fmt::format("use <{}>\n", font.string());
    writer.script.files.push_back(font);
  }
  return std::move(writer.script);
}

}  // namespace lancer::openscad
