#include "formats/scn/element.h"

#include <fmt/ranges.h>

#include "formats/text.h"

namespace lancer::scn {
namespace {

bool is_within(double value, const Range& range) {
  return value >= range.low && value <= range.high;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> known) {
  if (known.empty()) return "";
  return fmt::format("; the nearest known name here is '{}'", nearest_word(name, known));
}

}  // namespace

bool Element::Names::contains(std::string_view name) const {
  return std::ranges::any_of(
      all(), [&](std::string_view known) { return equal_ignoring_case(name, known); });
}

std::optional<std::string_view> Element::text(std::string_view name) {
  attribute_names_.add(name);
  std::optional<std::string_view> value;
  for (const XmlTree::Attribute& attribute : tree_.attributes(node_)) {
    if (!equal_ignoring_case(tree_[attribute.name], name)) continue;
    if (value) error(name, fmt::format("'{}' is given twice; keep one", name));
    value = trim(tree_[attribute.value]);
  }
  return value;
}

std::optional<std::string_view> Element::required_text(std::string_view name) {
  const auto value = text(name);
  if (value && !value->empty()) return value;
  error(fmt::format("{} needs a '{}' attribute", tag(), name));
  return std::nullopt;
}

std::optional<double> Element::number(std::string_view name, const Range& range) {
  const auto written = text(name);
  if (!written) return std::nullopt;
  const auto value = parse_number(*written);
  if (value && is_within(*value, range)) return value;
  reject(name, *written, value ? range.wording : "a finite number, such as 0.5");
  return std::nullopt;
}

std::optional<int> Element::integer(std::string_view name, int low, int high) {
  const auto written = text(name);
  if (!written) return std::nullopt;
  // "1,080" is far more likely a thousand and eighty than a whole number with a decimal comma.
  const auto value =
      written->find(',') == std::string_view::npos ? parse_number(*written) : std::nullopt;
  if (value && *value == std::floor(*value) && *value >= low && *value <= high) {
    return static_cast<int>(*value);
  }
  reject(name, *written, fmt::format("a whole number from {} to {}", low, high));
  return std::nullopt;
}

std::optional<double> Element::angle(std::string_view name, const Range& range) {
  const auto written = text(name);
  if (!written) return std::nullopt;
  const std::string spelt = lower_case(as_utf8(*written));
  const std::string_view suffix = spelt.ends_with("°") ? "°" : "deg";
  const bool in_degrees = spelt.ends_with(suffix);
  const auto value =
      parse_number(trim(spelt.substr(0, spelt.size() - (in_degrees ? suffix.size() : 0))));
  if (!value) {
    reject(name, *written, "an angle, such as 0.7854 or 45deg");
    return std::nullopt;
  }
  const double result = in_degrees ? radians(*value) : *value;
  const auto advice = [&] { return fmt::format("; for degrees write \"{}deg\"", *written); };
  if (!is_within(result, range)) {
    const bool meant_degrees = !in_degrees && is_within(radians(*value), range);
    error(name, fmt::format("{}=\"{}\" is impossible: the angle must be {}{}", name, *written,
                            range.wording, meant_degrees ? advice() : ""));
    return std::nullopt;
  }
  if (!in_degrees && std::abs(result) >= 10 && result == std::floor(result)) {
    warn_once("radians", fmt::format("{}=\"{}\" is read as radians{}", name, *written, advice()));
  }
  return result;
}

std::optional<bool> Element::flag(std::string_view name) {
  return choice(name, std::array<Choice<bool>, 4>{
                          {{"true", true}, {"false", false}, {"1", true}, {"0", false}}});
}

std::optional<size_t> Element::index_of_word(std::string_view name,
                                             std::span<const std::string_view> words) {
  const auto written = text(name);
  if (!written) return std::nullopt;
  for (size_t i = 0; i < words.size(); ++i) {
    if (equal_ignoring_case(words[i], *written)) return i;
  }
  reject(name, *written, fmt::format("one of {}", fmt::join(words, ", ")));
  return std::nullopt;
}

Vec3 Element::vector(double missing) {
  return {number("x").value_or(missing), number("y").value_or(missing),
          number("z").value_or(missing)};
}

Vec3 Element::direction() {
  const size_t reported = tree_.diagnostics.all().size();
  const Vec3 written = vector();
  if (length(written) > 0) return normalize(written);
  if (reported == tree_.diagnostics.all().size()) {
    error(fmt::format("{} has no direction, since x, y and z are all 0", tag()));
  }
  return {0, 0, 1};
}

Rgb Element::color(const Range& range) {
  const auto channel = [&](std::string_view name) {
    return static_cast<float>(number(name, range).value_or(0));
  };
  return {channel("red"), channel("green"), channel("blue")};
}

Rgb Element::color_or(Rgb otherwise, const Range& range) {
  const Rgb written = color(range);
  return has_attribute("red") || has_attribute("green") || has_attribute("blue") ? written
                                                                                 : otherwise;
}

bool Element::has_attribute(std::string_view name) const {
  return std::ranges::any_of(tree_.attributes(node_), [&](const XmlTree::Attribute& attribute) {
    return equal_ignoring_case(tree_[attribute.name], name);
  });
}

void Element::error(std::string message) const {
  tree_.diagnostics.error(tree_.source, offset(), std::move(message));
}

void Element::error(std::string_view attribute, std::string message) const {
  const XmlTree::Attribute* last = nullptr;
  for (const XmlTree::Attribute& candidate : tree_.attributes(node_)) {
    if (equal_ignoring_case(tree_[candidate.name], attribute)) last = &candidate;
  }
  const SourceOffset at = last == nullptr ? offset() : tree_.places_of(node_, *last).value;
  tree_.diagnostics.error(tree_.source, at, std::move(message));
}

void Element::reject(std::string_view name, std::string_view value,
                     std::string_view requirement) const {
  error(name, fmt::format("'{}' must be {}, not \"{:.40}\"", name, requirement, value));
}

void Element::warn_once(const std::string& topic, std::string message) const {
  tree_.diagnostics.warn_once(topic, tree_.source, offset(), std::move(message));
}

void Element::warn_repeated() const {
  warn_once("repeated " + lower_case(tag()),
            fmt::format("there is more than one {} here; the last is used", tag()));
}

void Element::warn_unknown(std::span<const std::string_view> known) const {
  const std::string topic = "element " + lower_case(tag());
  if (!tree_.diagnostics.would_warn(topic)) return;
  warn_once(topic,
            fmt::format("unknown element '{}' in {} is skipped{}", tag(),
                        node_ == 0 ? tree_.container : tree_[tree_[tree_[node_].parent].name],
                        suggestion(tag(), known)));
}

void Element::finish_attributes() {
  attribute_names_.add("name");
  for (const XmlTree::Attribute& attribute : tree_.attributes(node_)) {
    const std::string_view name = tree_[attribute.name];
    if (attribute_names_.contains(name)) continue;
    const std::string topic = "attribute " + lower_case(name);
    if (!tree_.diagnostics.would_warn(topic)) continue;
    tree_.diagnostics.warn_once(topic, tree_.source, tree_.places_of(node_, attribute).name,
                                fmt::format("unknown attribute '{}' of {} is skipped{}", name,
                                            tag(), suggestion(name, attribute_names_.all())));
  }
}

void Element::finish() {
  finish_attributes();
  for (uint32_t node = node_ + 1; node < tree_[node_].end; node = tree_[node].end) {
    if (!child_names_.contains(tree_[tree_[node].name]))
      Element(tree_, node).warn_unknown(child_names_.all());
  }
  if (tree_[node_].has_digits_in_text) {
    warn_once("text in " + lower_case(tag()),
              fmt::format("the text inside {} is skipped; values go in attributes", tag()));
  }
}

}  // namespace lancer::scn
