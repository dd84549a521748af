#include "formats/openscad/node.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/openscad/report.h"

namespace lancer::openscad {
namespace {

[[noreturn]] void fail(const Node& node, std::string_view argument, std::string_view need) {
  throw Fault(node.source, fmt::format("'{}' of {} must be {}", argument, node.name, need));
}

double checked_number(const Node& node, std::string_view argument, const Value& value) {
  if (std::holds_alternative<std::string>(value.content) ||
      std::holds_alternative<std::vector<Value>>(value.content)) {
    fail(node, argument, "a number");
  }
  const double number = value.number();
  if (std::isfinite(number) && std::abs(number) > limits::magnitude)
    fail(node, argument, fmt::format("at most {:g}", limits::magnitude));
  return number;
}

}  // namespace

double Value::number() const {
  if (const auto* truth = std::get_if<bool>(&content)) return *truth ? 1 : 0;
  const auto* number = std::get_if<double>(&content);
  return number != nullptr ? *number : std::nan("");
}

std::span<const Value> Value::items() const {
  const auto* list = std::get_if<std::vector<Value>>(&content);
  return list != nullptr ? *list : std::span<const Value>{};
}

const Value& Node::operator[](std::string_view argument) const {
  static const Value undefined;
  const auto found = std::ranges::find_if(
      arguments, [&](const Argument& given) { return equal_ignoring_case(given.name, argument); });
  return found == arguments.end() ? undefined : found->value;
}

bool Node::has(std::string_view argument) const {
  return !std::holds_alternative<std::monostate>((*this)[argument].content);
}

bool Node::precedes(std::string_view first, std::string_view second) const {
  const auto place = [&](std::string_view argument) {
    return std::ranges::find(arguments, argument, &Argument::name);
  };
  return place(first) < place(second) && place(second) != arguments.end();
}

double Node::number(std::string_view argument, double otherwise) const {
  return has(argument) ? checked_number(*this, argument, (*this)[argument]) : otherwise;
}

std::string Node::string(std::string_view argument) const {
  if (!has(argument)) return {};
  const auto* text = std::get_if<std::string>(&(*this)[argument].content);
  if (text == nullptr) fail(*this, argument, "a string");
  return *text;
}

std::string Node::file_extension() const {
  return lower_case(std::filesystem::path(string("file")).extension().string());
}

Vec3 Node::vector(std::string_view argument, Vec3 otherwise) const {
  const std::span<const Value> items = (*this)[argument].items();
  if (items.empty()) return has(argument) ? splat(number(argument, 0)) : otherwise;
  for (int axis = 0; axis < 3 && axis < std::ssize(items); ++axis)
    otherwise.set(axis, checked_number(*this, argument, items[axis]));
  return otherwise;
}

Affine matrix_of(const Node& node) {
  const std::span<const Value> rows = node[node.has("m") ? "m" : ""].items();
  if (rows.size() < 3 ||
      std::ranges::any_of(rows, [](const Value& row) { return row.items().size() != 4; })) {
    throw Fault(node.source, "multmatrix needs three or four rows of four numbers");
  }
  const auto column = [&](size_t index) {
    const auto at = [&](size_t row) { return checked_number(node, "m", rows[row].items()[index]); };
    return Vec3{at(0), at(1), at(2)};
  };
  Affine matrix{column(0), column(1), column(2), column(3)};
  if (node.dimension == Dimension::flat) {
    matrix.x.z = matrix.y.z = matrix.origin.z = 0;
    matrix.z = {0, 0, 1};
  }
  return matrix;
}

bool is_finite(const Affine& frame) {
  return is_finite(frame.x + frame.y + frame.z + frame.origin);
}

}  // namespace lancer::openscad
