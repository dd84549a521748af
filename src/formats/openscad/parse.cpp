#include "formats/openscad/parse.h"

#include <array>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/openscad/report.h"
#include "formats/openscad/scanner.h"

namespace lancer::openscad {
namespace {

struct Statement {
  std::string_view name;
  Kind kind;
};

constexpr auto statements = std::to_array<Statement>({
    {"group", Kind::group},
    {"union", Kind::group},
    {"render", Kind::group},
    {"color", Kind::color},
    {"multmatrix", Kind::multmatrix},
    {"resize", Kind::resize},
    {"difference", Kind::difference},
    {"intersection", Kind::intersection},
    {"hull", Kind::hull},
    {"minkowski", Kind::minkowski},
    {"offset", Kind::offset},
    {"fill", Kind::fill},
    {"projection", Kind::projection},
    {"linear_extrude", Kind::linear_extrude},
    {"rotate_extrude", Kind::rotate_extrude},
    {"roof", Kind::roof},
    {"cube", Kind::cube},
    {"sphere", Kind::sphere},
    {"cylinder", Kind::cylinder},
    {"polyhedron", Kind::polyhedron},
    {"surface", Kind::surface},
    {"square", Kind::square},
    {"circle", Kind::circle},
    {"polygon", Kind::polygon},
    {"text", Kind::text},
    {"import", Kind::import},
});

struct Modifiers {
  bool is_root = false, is_background = false, is_disabled = false;
};

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), scanner_(text) {}

  Tree parse() && {
    Node& top = tree_.nodes.emplace_back();
    open_.push_back({.node = &top});
    while (!scanner_.at_end()) {
      if (open_.size() > 1 && open_.back().has_braces && scanner_.accept('}')) {
        open_.pop_back();
        close_unbraced();
      } else if (!scanner_.accept(';')) {
        read_statement();
      }
    }
    if (open_.size() > 1) {
      const Node& node = *open_.back().node;
      throw Fault(node.source, fmt::format("the file ends before this {} is closed", node.name));
    }
    if (tree_.root == nullptr) tree_.root = &top;
    return std::move(tree_);
  }

 private:
  /// A statement whose children are being read.
  struct Level {
    Node* node;
    bool has_braces = true;
    bool is_disabled = false;
  };

  Modifiers read_modifiers() {
    Modifiers modifiers;
    while (true) {
      if (scanner_.accept('!')) {
        modifiers.is_root = true;
      } else if (scanner_.accept('%')) {
        modifiers.is_background = true;
      } else if (scanner_.accept('*')) {
        modifiers.is_disabled = true;
      } else if (!scanner_.accept('#')) {
        return modifiers;
      }
    }
  }

  void read_statement() {
    const Modifiers modifiers = read_modifiers();
    Node& node = tree_.nodes.emplace_back();
    read_head(node);
    const bool is_disabled = modifiers.is_disabled || open_.back().is_disabled;
    if (modifiers.is_root && !is_disabled && tree_.root == nullptr) tree_.root = &node;
    if (!modifiers.is_background && !is_disabled) open_.back().node->children.push_back(&node);

    if (scanner_.accept(';')) {
      close_unbraced();
      return;
    }
    if (open_.size() > limits::nesting)
      throw Fault(node.source, fmt::format("statements nest over {} deep", limits::nesting));
    open_.push_back({&node, scanner_.accept('{'), is_disabled});
  }

  void read_head(Node& node) {
    node.source = scanner_.offset();
    node.name = scanner_.word();
    if (node.name.empty()) scanner_.fail_expecting("a statement");
    const auto* statement = std::ranges::find(statements, lower_case(node.name), &Statement::name);
    if (statement == statements.end()) {
      throw Fault(node.source,
                  fmt::format("'{}' is not a statement of .csg files; if this file is written in "
                              "OpenSCAD's full language, its name must end in .scad",
                              node.name));
    }
    node.kind = statement->kind;
    node.name = statement->name;
    scanner_.expect('(');
    while (!scanner_.accept(')')) {
      if (!node.arguments.empty() && !scanner_.accept(',')) scanner_.fail_expecting("',' or ')'");
      const std::string_view label = scanner_.label();
      const bool may_be_bare =
          node.arguments.empty() && (node.kind == Kind::color || node.kind == Kind::multmatrix);
      if (label.empty() && !may_be_bare) scanner_.fail_expecting("an argument's name and '='");
      node.arguments.push_back({label, read_value(node, label)});
    }
    node.head = text_.substr(node.source, scanner_.offset() - node.source);
  }

  /// OpenSCAD escapes the names of files, but prints a text and its font as they are. Its fixed
  /// layout shows where they end, and tells its own statements from those that were typed.
  Value read_value(const Node& node, std::string_view label) {
    constexpr std::string_view opening = "text(text = \"";
    if ((label != "text" && label != "font") || !text_.substr(node.source).starts_with(opening))
      return scanner_.value();
    const Scanner before = scanner_;
    const bool is_text = label == "text";
    std::optional<std::string> verbatim =
        scanner_.verbatim_string(is_text ? ", size = " : ", direction = \"", opening);
    if (verbatim && (!is_text || has_spacing_after_size(scanner_))) return {std::move(*verbatim)};
    scanner_ = before;
    return scanner_.value();
  }

  static bool has_spacing_after_size(Scanner ahead) {
    ahead.accept(',');
    ahead.label();
    ahead.value();
    return ahead.accept(',') && ahead.label() == "spacing";
  }

  void close_unbraced() {
    while (!open_.back().has_braces) open_.pop_back();
  }

  std::string_view text_;
  Scanner scanner_;
  Tree tree_;
  std::vector<Level> open_;
};

}  // namespace

Tree parse(std::string_view text) { return Parser(text).parse(); }

}  // namespace lancer::openscad
